/* Maps a parameter's range to slider positions in [0, 1], and rounds values to steps. */
#pragma once

#include "nightglass.h"

typedef struct {
    double min, max;
    double step;       /* per arrow key press; a power of ten */
    bool is_nonlinear; /* expands the low end of the range, which contains the default */
    bool is_integer;
} Slider;

Slider slider_from_param(const ng_param *param, int component);
double slider_get_position(const Slider *slider, double value);
/* The rounded value at `position`. */
double slider_get_value(const Slider *slider, double position);
/* `value` plus `steps` steps, rounded. The minimum change is a tenth of a step. */
double slider_step_value(const Slider *slider, double value, double steps);
