/* Linear and power-curve slider mappings, with decimal step sizes. */
#include "ui/panel/slider.h"

#include <glib.h>
#include <math.h>

/* A wider range is treated as unbounded, and the slider covers an interval around the default. */
constexpr double MAX_RANGE = 1e5;
/* The slider is nonlinear if the default lies in this initial fraction of the range. */
constexpr double NONLINEAR_THRESHOLD = 0.15;
constexpr int MIN_STEPS = 50;
constexpr int MIN_DRAG_STEPS = 200;

static double floor_to_power_of_ten(double limit) {
    int exponent = 6;
    while (exponent > -9 && ng_pow(10, exponent) > limit * 1.001)
        exponent--;
    return exponent < 0 ? 1 / round(ng_pow(10, -exponent)) : round(ng_pow(10, exponent));
}

Slider slider_from_param(const ng_param *param, int component) {
    double initial = param->initial[component];
    Slider slider = {.min = param->min, .max = param->max, .is_integer = param->type == NG_INTEGER};
    if (slider.max - slider.min > MAX_RANGE) {
        double radius = MAX(slider.is_integer ? MIN_STEPS : 1, 2 * fabs(initial));
        slider.min = MAX(slider.min, initial - radius);
        slider.max = MIN(slider.max, initial + radius);
    }
    double range = slider.max - slider.min, offset = initial - slider.min;
    slider.is_nonlinear =
        param->type != NG_COLOR && offset > 0 && offset < range * NONLINEAR_THRESHOLD;
    slider.step = floor_to_power_of_ten(
        (slider.is_nonlinear ? offset / NONLINEAR_THRESHOLD : range) / MIN_STEPS);
    if (slider.is_integer)
        slider.step = MAX(slider.step, 1);
    return slider;
}

/* A nonlinear slider is quartic for the widest ranges, and otherwise quadratic. */
static bool is_quartic(const Slider *slider) {
    return (slider->max - slider->min) / slider->step > 100 * MIN_STEPS;
}

double slider_get_position(const Slider *slider, double value) {
    if (slider->max <= slider->min)
        return 0;
    double fraction = CLAMP((value - slider->min) / (slider->max - slider->min), 0, 1);
    return !slider->is_nonlinear ? fraction
           : is_quartic(slider)  ? sqrt(sqrt(fraction))
                                 : sqrt(fraction);
}

/* Division by an integer gives the same double as parsing the decimal text. */
static double round_to_unit(double value, double unit) {
    double units = round(value / unit);
    return (unit < 1 ? units / round(1 / unit) : units * unit) + 0.0;
}

static double get_min_unit(const Slider *slider) {
    return slider->is_integer ? MAX(slider->step / 10, 1) : slider->step / 10;
}

double slider_get_value(const Slider *slider, double position) {
    if (position <= 0 || position >= 1)
        return position <= 0 ? slider->min : slider->max;
    double range = slider->max - slider->min, square = position * position;
    double fraction = !slider->is_nonlinear ? position
                      : is_quartic(slider)  ? square * square
                                            : square;
    double unit = range / slider->step < MIN_DRAG_STEPS ? get_min_unit(slider) : slider->step;
    return CLAMP(round_to_unit(slider->min + fraction * range, unit), slider->min, slider->max);
}

double slider_step_value(const Slider *slider, double value, double steps) {
    double unit = get_min_unit(slider);
    return round_to_unit(value + copysign(MAX(fabs(steps) * slider->step, unit), steps), unit);
}
