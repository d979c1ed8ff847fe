/* Draws the session's frame and the overlays above it, and presents them in the window. */
#pragma once

#include "commands/play/frame_statistics.h"
#include "commands/play/tools.h"

typedef struct {
    Session *session;
    Window *window;
    Tools *tools;
    const Settings *settings;
    int requested_height; /* from --size, or 0 */

    Theme theme;
    FrameStatistics statistics;
    ng_image window_frame;
    ng_image session_frame; /* used when the session's size is not the window frame's */
} Presenter;

void presenter_clear(Presenter *presenter);
/* Follows the window's size. */
bool presenter_resize(Presenter *presenter, GError **error);
bool presenter_present_frame(Presenter *presenter, double start_time, GError **error);
