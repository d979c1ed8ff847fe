/* Opcodes of the shader IR and of the interpreter, with their traits. All operate on scalars. */
#pragma once

#include <stdint.h>

/* A value's rate: the inputs that it varies with. With RATE_FLOAT it is a float, else a double. */
enum : uint8_t {
    RATE_FRAME = 1 << 0,
    RATE_FLOAT = 1 << 1,
    RATE_X = 1 << 2,
    RATE_Y = 1 << 3,
    RATE_PIXEL = RATE_FLOAT | RATE_X | RATE_Y,
};

/* An opcode's traits also include its minimum rate. */
enum : uint8_t {
    UNBOUNDED = 1 << 4,            /* the result's magnitude grows with the operands' */
    DISCRETE = 1 << 5,             /* the result is piecewise constant */
    IS_KEY = 1 << 6 | RATE_FRAME,  /* the result is a 32-bit hash key, not a number */
    IS_COLOR = 1 << 7 | RATE_FLOAT /* the result is red; CHANNEL extracts green and blue */
};

/* X(name, operands, traits) */
// clang-format off
#define FOR_EACH_OPERATION(X) \
    X(CONSTANT, 0, 0) \
    X(PARAM, 0, RATE_FRAME)  /* immediate: 3 * index + component */ \
    X(FILE, 0, RATE_FRAME)   /* immediate: 3 * index */ \
    X(TIME, 0, RATE_FRAME) \
    X(DELTA, 0, RATE_FRAME) \
    X(SIZE, 0, RATE_FRAME)   /* immediate: axis */ \
    X(SEED, 0, IS_KEY) \
    X(U, 0, RATE_FLOAT | RATE_X) \
    X(V, 0, RATE_FLOAT | RATE_Y) \
    X(ADD, 2, UNBOUNDED) X(SUB, 2, UNBOUNDED) X(MUL, 2, UNBOUNDED) X(DIV, 2, UNBOUNDED) \
    X(MIN, 2, UNBOUNDED) X(MAX, 2, UNBOUNDED) X(MOD, 2, UNBOUNDED) X(FMOD, 2, UNBOUNDED) \
    X(POW, 2, UNBOUNDED) X(ATAN, 2, 0) \
    X(LT, 2, DISCRETE) X(LE, 2, DISCRETE) X(EQ, 2, DISCRETE) \
    X(SELECT, 3, UNBOUNDED) X(MIX, 3, UNBOUNDED) \
    X(ABS, 1, UNBOUNDED) X(FLOOR, 1, UNBOUNDED | DISCRETE) X(FRACT, 1, 0) X(SQRT, 1, UNBOUNDED) \
    X(SIN, 1, 0) X(COS, 1, 0) X(TANH, 1, 0) X(EXP2, 1, 0) X(LOG2, 1, 0) X(SMOOTH, 1, 0) \
    /* See extended_precision.c. */ \
    X(SPLIT, 3, RATE_FLOAT) X(FLOAT_ERROR, 1, 0) \
    X(SUM_ERROR, 2, RATE_FLOAT) X(PRODUCT_ERROR, 2, RATE_FLOAT) \
    /* See noise.c. */ \
    X(TO_KEY, 1, IS_KEY)        /* immediate: axis */ \
    X(KEY_ADD, 2, IS_KEY) X(HASH, 1, 0) X(LATTICE, 1, 0) X(NOISE, 3, RATE_FLOAT) \
    /* Sampling. The immediate is the axis for a coordinate, else the ng_source. */ \
    X(PIXEL_COORD, 1, RATE_FLOAT) X(TEXEL_COORD, 2, RATE_FLOAT) X(TEXTURE, 3, IS_COLOR) \
    X(SAMPLE, 2, IS_COLOR) X(SAMPLE_CURRENT, 0, IS_COLOR | RATE_PIXEL) \
    X(PLANE, 2, RATE_FLOAT) X(PLANE_CURRENT, 0, RATE_PIXEL) \
    X(CHANNEL, 1, RATE_FLOAT) /* immediate: 1 for green, 2 for blue */ \
    X(STORE, 3, RATE_PIXEL) \
    /* See instruction_fusion.c. */ \
    X(MUL_ADD, 3, 0) X(MUL_SUB, 3, 0) X(NEG_MUL_ADD, 3, 0) X(MUL_MUL, 3, 0) \
    X(ADD_ADD, 3, 0) X(ADD_MUL, 3, 0) X(SUB_ADD, 3, 0) X(SUB_MUL, 3, 0) \
    X(MUL_ADD_ADD, 4, 0) X(MUL_ADD_MUL, 4, 0) X(MIX_MUL, 4, 0) X(MUL_DIV, 3, 0) \
    X(DIV_BY_MUL_ADD, 4, 0) X(MUL_ADD_SIN, 3, 0) X(MUL_ADD_COS, 3, 0) \
    X(DOT, 4, 0) X(CROSS, 4, 0) X(LENGTH, 4, 0) X(CLAMP, 3, 0) X(ABS_DIFF, 2, 0) \
    X(SMOOTHSTEP, 3, 0) X(SELECT_LT, 4, 0) X(ADD_SIN, 2, 0) X(ADD_COS, 2, 0) \
    X(ADD_FRACT, 2, 0) X(MUL_FRACT, 2, 0) X(MUL_EXP2, 2, 0) X(HASH_SUM, 2, 0) \
    X(SAMPLE_UV, 2, IS_COLOR)
// clang-format on

#define OPERATION_NAME(name, operands, traits) OP_##name,
typedef enum : uint8_t { FOR_EACH_OPERATION(OPERATION_NAME) OP_COUNT } ng_op;

constexpr int MAX_OPERANDS = 4;

typedef enum { SOURCE_SCENE, SOURCE_PREVIOUS, SOURCE_DEPTH, SOURCE_HEAT } ng_source;

#define OPERATION_INFO(name, operands, traits) {operands, traits},
static const struct {
    uint8_t operand_count, traits;
} ng_op_info[] = {FOR_EACH_OPERATION(OPERATION_INFO)};

static inline bool ng_op_has_trait(ng_op op, int trait) {
    return (ng_op_info[op].traits & trait) == trait;
}

/* The key increment for a step of 1 along `axis`. */
static inline uint32_t ng_get_key_stride(int axis) {
    static const uint32_t strides[] = {0x9E3779B1U, 0x6C8E9CF5U, 0xB5297A4DU, 0x1B56C4E9U};
    return strides[axis];
}

/* The key increment for a step of 2^-24, as a multiple of the axis's stride. */
constexpr uint32_t KEY_FRACTION_STRIDE = 0x2C1B3C6DU;

constexpr uint32_t HASH_FIRST_FACTOR = 0x7FEB352DU;
constexpr uint32_t HASH_SECOND_FACTOR = 0x846CA68BU;
/* Slightly less than 2^-32, so that no hash rounds up to 1. */
constexpr float HASH_SCALE = 0x1.FFFFFCp-33F;

/* Evaluates `op` in double precision, for operands that are uniform over the frame. */
double ng_op_evaluate(ng_op op, int immediate, double a, double b, double c);
