/* Deterministic elementary functions and random numbers. Each function is a power series after an
 * exact range reduction, uses only correctly rounded operations, and is accurate to a few ulp. */
#include "simd/scalar_math.h"

/* Cody-Waite constants: integer multiples of each high part are exact. */
constexpr double HALF_PI_HIGH = 0x1.921FB544p0;
constexpr double HALF_PI_LOW = 0x1.0B4611A626331p-34;
constexpr double LN2_HIGH = 0x1.62E42FEEp-1;
constexpr double LN2_LOW = 0x1.A39EF35793C76p-33;

/* 1 / n!, for n from 0. */
// clang-format off
constexpr double INVERSE_FACTORIAL[] = {
    1, 1, 1. / 2, 1. / 6, 1. / 24, 1. / 120, 1. / 720, 1. / 5040, 1. / 40320, 1. / 362880,
    1. / 3628800, 1. / 39916800, 1. / 479001600, 1. / 6227020800, 1. / 87178291200,
    1. / 1307674368000, 1. / 20922789888000};
// clang-format on

/* The sum of x^i / (first + stride * i)!. */
static double sum_factorial_series(double x, int first, int stride) {
    double sum = 0;
    for (int i = (NG_COUNT(INVERSE_FACTORIAL) - 1 - first) / stride; i >= 0; i--)
        sum = sum * x + INVERSE_FACTORIAL[first + stride * i];
    return sum;
}

/* The sum of x^i / (2i + 1), for x within 0.04 of 0. */
static double sum_odd_series(double x) {
    double sum = 0;
    for (int i = 11; i >= 0; i--)
        sum = sum * x + 1.0 / (2 * i + 1);
    return sum;
}

static double compute_shifted_sine(double x, int quadrant) {
    if (!isfinite(x))
        return NAN;
    if (fabs(x) > 1e6)
        x = fmod(x, 2 * NG_PI);
    int multiple = ng_round(x * (2 / NG_PI));
    x = x - multiple * HALF_PI_HIGH - multiple * HALF_PI_LOW;
    quadrant += multiple;
    double value =
        quadrant & 1 ? sum_factorial_series(-x * x, 0, 2) : x * sum_factorial_series(-x * x, 1, 2);
    return quadrant & 2 ? -value : value;
}

double ng_sin(double x) {
    return compute_shifted_sine(x, 0);
}

double ng_cos(double x) {
    return compute_shifted_sine(x, 1);
}

double ng_tan(double x) {
    return ng_sin(x) / ng_cos(x);
}

/* atan(x) for x from 0 to 1. Halving the angle twice shortens the series. */
static double compute_arctangent(double x) {
    if (x == 1)
        return NG_PI / 4;
    for (int i = 0; i < 2; i++)
        x /= 1 + sqrt(1 + x * x);
    return 4 * x * sum_odd_series(-x * x);
}

double ng_atan2(double y, double x) {
    if (isnan(x) || isnan(y))
        return NAN;
    double abs_y = fabs(y), abs_x = fabs(x);
    double angle = abs_y == 0       ? 0
                   : abs_y == abs_x ? NG_PI / 4
                   : abs_y < abs_x  ? compute_arctangent(abs_y / abs_x)
                                    : NG_PI / 2 - compute_arctangent(abs_x / abs_y);
    return copysign(signbit(x) ? NG_PI - angle : angle, y);
}

double ng_exp(double x) {
    if (isnan(x))
        return NAN;
    x = ng_clamp_double(x, -800, 800);
    int exponent = ng_round(x / LN2_HIGH);
    return ldexp(sum_factorial_series(x - exponent * LN2_HIGH - exponent * LN2_LOW, 0, 1),
                 exponent);
}

double ng_log(double x) {
    if (!(x > 0) || isinf(x))
        return x == 0 ? -INFINITY : x > 0 ? INFINITY : NAN;
    int exponent;
    double mantissa = frexp(x, &exponent);
    if (mantissa < M_SQRT1_2) {
        mantissa *= 2;
        exponent--;
    }
    double ratio = (mantissa - 1) / (mantissa + 1);
    return exponent * LN2_HIGH + (2 * ratio * sum_odd_series(ratio * ratio) + exponent * LN2_LOW);
}

/* Exponentiation by squaring, so that 2^10 and 10^3 are exact. */
static double raise_to_integer(double base, int exponent) {
    double product = 1;
    for (int bits = exponent < 0 ? -exponent : exponent; bits; bits >>= 1) {
        if (bits & 1)
            product *= base;
        base *= base;
    }
    return exponent < 0 ? 1 / product : product;
}

/* Whether `root`, the rounded square root of `square`, is exact. */
static bool is_exact_root(double root, double square) {
    int exponent = 0;
    double mantissa = frexp(root, &exponent);
    /* The square of a number with more significant bits than these would not fit in a double. */
    double digits = ldexp(mantissa, 27);
    return digits == floor(digits) &&
           (uint64_t)digits * (uint64_t)digits == (uint64_t)ldexp(square, 54 - 2 * exponent);
}

double ng_pow(double base, double exponent) {
    /* A fractional power is representable only where the base is a perfect square: 4^1.5 is 2^3. */
    while (base > 0 && base != 1 && isfinite(base) && isfinite(exponent) &&
           exponent != floor(exponent) && is_exact_root(sqrt(base), base)) {
        base = sqrt(base);
        exponent *= 2;
    }
    bool is_integer = exponent == floor(exponent);
    int binary_exponent = 0;
    /* Powers of two reach the subnormal numbers, whose reciprocals overflow. */
    if (is_integer && fabs(exponent) <= 1074 && fabs(frexp(base, &binary_exponent)) == 0.5)
        return ldexp(raise_to_integer(copysign(1, base), (int)exponent),
                     (binary_exponent - 1) * (int)exponent);
    if (is_integer && fabs(exponent) <= 1023)
        return raise_to_integer(base, (int)exponent);
    if (base == 1 || (base == -1 && isinf(exponent)))
        return 1;
    if (base < 0 && is_integer)
        return (fabs(fmod(exponent, 2)) == 1 ? -1 : 1) * ng_exp(exponent * ng_log(-base));
    return exponent == 0.5 && base >= 0 ? sqrt(base) : ng_exp(exponent * ng_log(base));
}

double ng_tanh(double x) {
    if (fabs(x) < 0.5)
        return x * sum_factorial_series(x * x, 1, 2) / sum_factorial_series(x * x, 0, 2);
    return copysign(1 - 2 / (ng_exp(2 * fabs(x)) + 1), x);
}

static uint64_t mix_bits(uint64_t x) {
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9U;
    x = (x ^ x >> 27) * 0x94D049BB133111EBU;
    return x ^ x >> 31;
}

/* SplitMix64 (Steele, Lea and Flood), with random access by `index`. */
uint64_t ng_random(uint64_t seed, uint64_t index) {
    return mix_bits(mix_bits(seed) + (index + 1) * 0x9E3779B97F4A7C15U);
}

double ng_random_unit(uint64_t seed, uint64_t index) {
    return (double)(ng_random(seed, index) >> 11) * 0x1p-53;
}
