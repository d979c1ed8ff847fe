/* lcms2 evaluates parametric tone curves with libm's pow, whose last bit depends on the CPU. This
 * plug-in replaces the five ICC curve types with versions that use ng_pow. */
#include "image/icc_context.h"

#include <lcms2_plugin.h>

#include "nightglass.h"

/* y = (a x + b)^g + e if x >= d, and c x + f otherwise. Every type is a case of this one. */
typedef struct {
    double g, a, b, c, d, e, f;
} Curve;

static Curve generalize_curve(int type, const double p[]) {
    switch (type) {
    case 1:
        return (Curve){.g = p[0], .a = 1};
    case 2:
        return (Curve){.g = p[0], .a = p[1], .b = p[2]};
    case 3:
        return (Curve){.g = p[0], .a = p[1], .b = p[2], .e = p[3], .f = p[3]};
    case 4:
        return (Curve){.g = p[0], .a = p[1], .b = p[2], .c = p[3], .d = p[4]};
    default:
        return (Curve){p[0], p[1], p[2], p[3], p[4], p[5], p[6]};
    }
}

static double raise_positive(double base, double exponent) {
    return base > 0 ? ng_pow(base, exponent) : 0;
}

static double evaluate_power_segment(Curve curve, double x) {
    return raise_positive(curve.a * x + curve.b, curve.g) + curve.e;
}

/* A negative type selects the inverse function. */
static double evaluate_curve(cmsInt32Number type, const double parameters[10], double value) {
    Curve curve = generalize_curve(type < 0 ? -type : type, parameters);
    if (type > 0)
        return value >= curve.d ? evaluate_power_segment(curve, value) : curve.c * value + curve.f;
    if (value < evaluate_power_segment(curve, curve.d))
        return curve.c != 0 ? (value - curve.f) / curve.c : 0;
    if (curve.a == 0 || curve.g == 0)
        return 0;
    return (raise_positive(value - curve.e, 1 / curve.g) - curve.b) / curve.a;
}

cmsContext icc_context_create(void) {
    cmsPluginParametricCurves plugin = {
        .base = {cmsPluginMagicNumber, LCMS_VERSION, cmsPluginParametricCurveSig, nullptr},
        .nFunctions = 5,
        .FunctionTypes = {1, 2, 3, 4, 5},
        .ParameterCount = {1, 3, 4, 5, 7},
        .Evaluator = evaluate_curve,
    };
    return cmsCreateContext(&plugin, nullptr);
}
