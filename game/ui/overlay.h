/* Diagnostic overlays: the script error banner and the frame time counter. */
#pragma once

#include "ui/theme.h"

void overlay_draw_error_banner(const Canvas *canvas, const Theme *theme, const char *message);
void overlay_draw_frame_time(const Canvas *canvas, const Theme *theme, double milliseconds,
                             double frames_per_second);
