/* Scalar evaluation of opcodes in double precision, for constants and per-frame uniforms. */
#include "shader/operations.h"

#include "simd/scalar_math.h"

static double floor_mod(double a, double b) {
    double remainder = fmod(a, b);
    return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
}

static double compute_exp2(double x) {
    return x == floor(x) ? ng_pow(2, x) : ng_exp(x * M_LN2);
}

/* Exact for a power of two. */
static double compute_log2(double x) {
    int exponent = 0;
    double mantissa = isfinite(x) ? 2 * frexp(x, &exponent) : x;
    return (exponent - 1) + ng_log(mantissa) * M_LOG2E;
}

static uint32_t make_key(double x, int axis) {
    if (!isfinite(x))
        return 0;
    uint32_t integer = (uint32_t)floor_mod(floor(x), 0x1p32);
    uint32_t fraction = (uint32_t)(ng_fract(x) * 0x1p24);
    return (integer + fraction * KEY_FRACTION_STRIDE) * ng_get_key_stride(axis);
}

/* In single precision, so that a point has the same hash whether it is uniform or varying. */
static float map_to_unit(uint32_t random) {
    return (float)(int32_t)random * HASH_SCALE + 0.5F;
}

static float hash_key(uint32_t key) {
    key = (key ^ key >> 16) * HASH_FIRST_FACTOR;
    return map_to_unit((key ^ key >> 15) * HASH_SECOND_FACTOR);
}

static float hash_lattice(uint32_t key) {
    return map_to_unit((key ^ key >> 15) * key);
}

double ng_op_evaluate(ng_op op, int immediate, double a, double b, double c) {
    // clang-format off
    switch (op) {
    case OP_ADD: return a + b;
    case OP_SUB: return a - b;
    case OP_MUL: return a * b;
    case OP_DIV: return a / b;
    case OP_MIN: return a < b ? a : b;
    case OP_MAX: return a > b ? a : b;
    case OP_MOD: return floor_mod(a, b);
    case OP_FMOD: return fmod(a, b);
    case OP_POW: return ng_pow(a, b);
    case OP_ATAN: return ng_atan2(a + 0.0, b + 0.0);
    case OP_LT: return a < b;
    case OP_LE: return a <= b;
    case OP_EQ: return a == b;
    case OP_SELECT: return a != 0 ? b : c;
    case OP_MIX: return a + (b - a) * c;
    case OP_ABS: return fabs(a);
    case OP_FLOOR: return floor(a);
    case OP_FRACT: return ng_fract(a);
    case OP_SQRT: return sqrt(a);
    case OP_SIN: return ng_sin(a);
    case OP_COS: return ng_cos(a);
    case OP_TANH: return ng_tanh(a);
    case OP_EXP2: return compute_exp2(a);
    case OP_LOG2: return compute_log2(a);
    case OP_SMOOTH: return ng_smoothstep(a);
    case OP_FLOAT_ERROR: return a - (float)a;
    case OP_TO_KEY: return make_key(a, immediate);
    case OP_KEY_ADD: return (uint32_t)a + (uint32_t)b;
    case OP_HASH: return hash_key((uint32_t)a);
    case OP_LATTICE: return hash_lattice((uint32_t)a);
    default: return 0;
    }
    // clang-format on
}
