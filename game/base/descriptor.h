/* Terminal and pipe operations on file descriptors. */
#pragma once

bool descriptor_is_terminal(int descriptor);
/* The default pipe buffer holds only a few image rows. Does nothing to other file types. */
void descriptor_grow_pipe_buffer(int descriptor);
