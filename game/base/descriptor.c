/* Wrappers for the isatty and fcntl system calls. */
#include "base/descriptor.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/files.h"

bool descriptor_is_terminal(int descriptor) {
    return isatty(descriptor);
}

void descriptor_grow_pipe_buffer(int descriptor) {
    fcntl(descriptor, F_SETPIPE_SZ, (int)MEBIBYTE);
}
