/* The interpreter's arithmetic instructions. A fused one rounds exactly as its two parts would. */
#include "shader/interpreter.h"

typedef vf vector_operation(vf a, vf b, vf c, vf d, int immediate);

INLINE void run_loop(const interpreter *vm, const ng_instruction *instruction,
                     vector_operation *operation, int operand_count, int scalar_mask, int unroll) {
    /* Unused operands are marked as scalars, so that the loop does not load them. */
    scalar_mask |= 15 << operand_count;
    const operand a = get_operand(vm, instruction, 0, scalar_mask),
                  b = get_operand(vm, instruction, 1, scalar_mask),
                  c = get_operand(vm, instruction, 2, scalar_mask),
                  d = get_operand(vm, instruction, 3, scalar_mask);
    float *out = get_address(vm, instruction->out[0]);
    const int immediate = instruction->immediate;
    for (ptrdiff_t offset = 0, length = vm->length; offset < length; offset += unroll * LANES) {
        vf results[UNROLL];
#pragma GCC unroll 4
        for (int vector = 0; vector < unroll; vector++) {
            ptrdiff_t i = offset + vector * LANES;
            results[vector] = operation(load_operand(&a, i), load_operand(&b, i),
                                        load_operand(&c, i), load_operand(&d, i), immediate);
        }
#pragma GCC unroll 4
        for (int vector = 0; vector < unroll; vector++)
            vf_store(out + offset + vector * LANES, results[vector]);
    }
}

#define DEFINE_OPERATION(name, result)                                                             \
    INLINE vf compute_##name([[maybe_unused]] vf a, [[maybe_unused]] vf b, [[maybe_unused]] vf c,  \
                             [[maybe_unused]] vf d, [[maybe_unused]] int immediate) {              \
        return (vf)(result);                                                                       \
    }

/* A handler has an unrolled loop for each common scalar_mask. For other masks it has a generic
 * loop, which tests the mask on each iteration. */
#define TRY_SPECIALIZED_LOOP(name, mask)                                                           \
    if ((mask) < (1 << operand_count) - 1 && instruction->scalar_mask == (mask)) {                 \
        run_loop(vm, instruction, compute_##name, operand_count, mask, UNROLL);                    \
        return;                                                                                    \
    }
#define DEFINE_HANDLER(name, result)                                                               \
    DEFINE_OPERATION(name, result)                                                                 \
    static void execute_##name(const interpreter *vm, const ng_instruction *instruction) {         \
        const int operand_count = ng_op_info[OP_##name].operand_count;                             \
        FOR_EACH_COMMON_MASK(TRY_SPECIALIZED_LOOP, name)                                           \
        run_loop(vm, instruction, compute_##name, operand_count, instruction->scalar_mask, 1);     \
    }
// clang-format off
#define FOR_EACH_COMMON_MASK(X, name) \
    X(name, 0) X(name, 1) X(name, 2) X(name, 3) X(name, 4) X(name, 5) X(name, 6) X(name, 8) \
    X(name, 10) X(name, 12) X(name, 14)
// clang-format on

INLINE vf mask_to_float(vi mask) {
    return (vf)(mask & (vi)vf_splat(1));
}

INLINE vf fast_sin(vf radians) {
    return vf_fast_cos_turns(radians * (float)(0.5 / NG_PI) - 0.25F);
}

INLINE vf fast_cos(vf radians) {
    return vf_fast_cos_turns(radians * (float)(0.5 / NG_PI));
}

/* Returns the integer-valued float modulo 2^32. */
INLINE vu wrap_to_u32(vf integer) {
    vf centered = integer - 0x1p32F * vf_floor(integer * 0x1p-32F + 0.5F);
    return (vu)vi_truncate(vf_clamp(centered, -0x1p31F, 0x1.FFFFFEp30F));
}

INLINE vu make_key(vf x, int axis) {
    vf integer = vf_floor(x);
    vu fraction = (vu)vi_truncate(vf_max(x - integer, vf_splat(0)) * 0x1p24F);
    return (wrap_to_u32(integer) + fraction * KEY_FRACTION_STRIDE) * ng_get_key_stride(axis);
}

/* Maps [-2^31, 2^31] to [0, 1). */
INLINE vf map_to_unit(vf random) {
    return random * HASH_SCALE + 0.5F;
}

/* Only the high bits reach the result, so the final xorshift is omitted. */
INLINE vf hash_key(vu key) {
    key = (key ^ key >> 16) * HASH_FIRST_FACTOR;
    return map_to_unit(vf_from((vi)((key ^ key >> 15) * HASH_SECOND_FACTOR)));
}

/* A cheaper hash, which is sufficient for value noise. */
INLINE vf hash_lattice(vu key) {
    return vf_from((vi)((key ^ key >> 15) * key));
}

/* Valid while floats have fraction bits, beyond which noise cannot be smooth
 * anyway. */
INLINE vu make_cell_key(vf cell, int axis) {
    const vf rounding_bias = vf_splat(0x1.8p23F);
    return ((vu)(cell + rounding_bias) - (vu)rounding_bias) * ng_get_key_stride(axis);
}

INLINE vf hermite(vf t) {
    return t * t * (3 - (t + t));
}

INLINE vf value_noise(vf x, vf y, vu key) {
    vu top = key + make_cell_key(vf_floor(x), 0) + make_cell_key(vf_floor(y), 1);
    vu bottom = top + ng_get_key_stride(1);
    vf x_weight = hermite(vf_fract(x));
    return map_to_unit(vf_lerp(
        vf_lerp(hash_lattice(top), hash_lattice(top + ng_get_key_stride(0)), x_weight),
        vf_lerp(hash_lattice(bottom), hash_lattice(bottom + ng_get_key_stride(0)), x_weight),
        hermite(vf_fract(y))));
}

// clang-format off
#define FOR_EACH_ARITHMETIC_OP(X) \
    X(ADD, a + b) \
    X(SUB, a - b) \
    X(MUL, a * b) \
    X(MIN, vf_min(a, b)) \
    X(MAX, vf_max(a, b)) \
    X(LT, mask_to_float(a < b)) \
    X(LE, mask_to_float(a <= b)) \
    X(EQ, mask_to_float(a == b)) \
    X(SELECT, vf_select(a != 0, b, c)) \
    X(MIX, vf_lerp(a, b, c)) \
    X(ABS, vf_abs(a)) \
    X(FLOOR, vf_floor(a)) \
    X(FRACT, vf_fract(a)) \
    X(SMOOTH, vf_smoothstep(a)) \
    X(KEY_ADD, (vu)a + (vu)b) \
    X(DIV, a / b) \
    X(MOD, a - b * vf_floor(a / b)) \
    X(FMOD, a - b * vf_trunc(a / b)) \
    X(POW, vf_pow(a, b)) \
    X(ATAN, vf_atan2(a, b)) \
    X(SQRT, vf_sqrt(a)) \
    X(SIN, fast_sin(a)) \
    X(COS, fast_cos(a)) \
    X(TANH, vf_tanh(a)) \
    X(EXP2, vf_exp2(a)) \
    X(LOG2, vf_log2(a)) \
    X(SUM_ERROR, vf_sum_error(a, b)) \
    X(PRODUCT_ERROR, vf_product_error(a, b)) \
    X(TO_KEY, make_key(a, immediate)) \
    X(HASH, hash_key((vu)a)) \
    X(LATTICE, map_to_unit(hash_lattice((vu)a))) \
    X(NOISE, value_noise(a, b, (vu)c)) \
    X(MUL_ADD, a * b + c) \
    X(MUL_SUB, a * b - c) \
    X(NEG_MUL_ADD, c - a * b) \
    X(MUL_MUL, a * b * c) \
    X(ADD_ADD, a + b + c) \
    X(ADD_MUL, (a + b) * c) \
    X(SUB_ADD, a - b + c) \
    X(SUB_MUL, (a - b) * c) \
    X(MUL_ADD_ADD, a * b + c + d) \
    X(MUL_ADD_MUL, (a * b + c) * d) \
    X(MIX_MUL, vf_lerp(a, b, c) * d) \
    X(MUL_DIV, a * b / c) \
    X(DIV_BY_MUL_ADD, d / (a * b + c)) \
    X(MUL_ADD_SIN, fast_sin(a * b + c)) \
    X(MUL_ADD_COS, fast_cos(a * b + c)) \
    X(DOT, a * b + c * d) \
    X(CROSS, c * d - a * b) \
    X(CLAMP, vf_min(vf_max(a, b), c)) \
    X(ABS_DIFF, vf_abs(a - b)) \
    X(SMOOTHSTEP, vf_smoothstep((a - b) * c)) \
    X(SELECT_LT, vf_select(a < b, c, d)) \
    X(ADD_FRACT, vf_fract(a + b)) \
    X(MUL_FRACT, vf_fract(a * b)) \
    X(LENGTH, vf_sqrt(a * b + c * d)) \
    X(ADD_SIN, fast_sin(a + b)) \
    X(ADD_COS, fast_cos(a + b)) \
    X(MUL_EXP2, vf_exp2(a * b)) \
    X(HASH_SUM, hash_key((vu)a + (vu)b))
// clang-format on

FOR_EACH_ARITHMETIC_OP(DEFINE_HANDLER)

#define TABLE_ENTRY(name, result) [OP_##name] = execute_##name,
instruction_handler *const arithmetic_handlers[OP_COUNT] = {FOR_EACH_ARITHMETIC_OP(TABLE_ENTRY)};
