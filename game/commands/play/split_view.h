/* The divider between the frame without effects and the frame with them. */
#pragma once

#include "ui/theme.h"

typedef struct {
    double position; /* a fraction of the window's width */
    bool is_dragged;
} SplitView;

/* The fraction of a letterboxed frame that is left of the divider. Aspects are width / height. */
double split_view_get_fraction(const SplitView *view, double frame_aspect, double window_aspect);
void split_view_draw(const SplitView *view, const Canvas *canvas, const Theme *theme);
