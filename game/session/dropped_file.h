/* Files that are dropped on the window. */
#pragma once

#include "session/session.h"

/* Uses a dropped file: an image as the scene, a LUT as a pass, or a .lua as one more script, whose
 * preset it selects. A failure changes nothing. */
bool session_use_file(Session *session, const char *path, GError **error);
