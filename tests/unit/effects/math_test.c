/* Tests the deterministic math functions against libm. */
#include <glib.h>
#include <math.h>

#include "nightglass.h"
#include "support/suite.h"

static const struct {
    double (*actual)(double), (*expected)(double), low, high, tolerance;
} functions[] = {
    {ng_sin, sin, -1e5, 1e5, 1e-15}, {ng_cos, cos, -10, 10, 1e-15},   {ng_sin, sin, 1e8, 2e8, 1e-8},
    {ng_tan, tan, -1.5, 1.5, 2e-15}, {ng_exp, exp, -700, 700, 1e-15}, {ng_log, log, 0, 3, 1e-15},
    {ng_log, log, 0, 1e300, 1e-15},  {ng_tanh, tanh, -3, 3, 1e-15},
};

static double get_relative_error(double actual, double expected) {
    return actual == expected || (isnan(actual) && isnan(expected)) ? 0
           : isfinite(actual - expected) ? fabs(actual - expected) / fmax(fabs(expected), 1)
                                         : INFINITY;
}

TEST_EACH(a_function_agrees_with_libm, G_N_ELEMENTS(functions)) {
    const double special_values[] = {0, -1, 1, INFINITY, -INFINITY, NAN};
    double max_error = 0;
    for (int i = 0; i < 5000; i++) {
        double x =
            functions[_i].low + (functions[_i].high - functions[_i].low) * ng_random_unit(_i, i);
        x = i < (int)G_N_ELEMENTS(special_values) ? special_values[i] : x;
        max_error =
            fmax(max_error, get_relative_error(functions[_i].actual(x), functions[_i].expected(x)));
    }
    ck_assert_double_le(max_error, functions[_i].tolerance);
}

TEST(pow_and_atan2_agree_with_libm) {
    const double values[] = {0, 1, -1, 2, -2, 3, 0.5, -0.3, 7.25, 10, 1025, INFINITY, NAN};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(values); j++) {
            double a = values[i], b = values[j];
            ck_assert_msg(get_relative_error(ng_atan2(a, b), atan2(a, b)) < 1e-15, "atan2(%g, %g)",
                          a, b);
            ck_assert_msg(get_relative_error(ng_pow(a, b), pow(a, b)) < 1e-13, "pow(%g, %g)", a, b);
        }
    }
    ck_assert_double_eq(ng_pow(10, 15), 1e15);
}

TEST(pow_is_exact_where_the_result_is_representable) {
    int mismatch_count = 0;
    for (int i = 0; i < 2000; i++) {
        double root = ldexp(ng_random(1, i) % 62 + 2, (int)(ng_random(2, i) % 41) - 20);
        double powers[9] = {1};
        for (int n = 1; n < 9; n++)
            powers[n] = powers[n - 1] * root;
        int denominator = 2 << ng_random(3, i) % 3;
        int numerator = (int)(ng_random(4, i) % 9);
        mismatch_count +=
            ng_pow(powers[denominator], (double)numerator / denominator) != powers[numerator];
    }
    for (int exponent = -1074; exponent <= 1023; exponent++) {
        mismatch_count += ng_pow(2, exponent) != ldexp(1, exponent);
        mismatch_count += ng_pow(0.25, -exponent / 2.0) != ldexp(1, exponent);
    }
    ck_assert_int_eq(mismatch_count, 0);
    ck_assert_double_eq(ng_pow(-2, -1025), -0x1p-1025);
}
