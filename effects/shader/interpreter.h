/* The shader interpreter's state. Each instruction processes a span, which amortizes dispatch. */
#pragma once

#include "passes/shared/effect.h"
#include "shader/effect.h"
#include "simd/transcendental.h"

/* Arithmetic loops process UNROLL vectors per iteration, so storage is padded to a whole BLOCK. */
constexpr int UNROLL = 4;
constexpr int BLOCK = UNROLL * NG_MAX_LANES;
constexpr int MAX_SPAN = 10 * BLOCK;

typedef struct {
    float *bases[STORAGE_CLASS_COUNT];      /* slot 0, at the span's start */
    ptrdiff_t strides[STORAGE_CLASS_COUNT]; /* floats per slot */
    int start, length;                      /* the span; along y in the row stage */

    const ng_job *job;
    const ng_row *row;        /* nullptr in the column and row stages */
    const ng_image *textures; /* by parameter index, with a one-texel wrapped border */
    ng_image previous;
} interpreter;

typedef void instruction_handler(const interpreter *vm, const ng_instruction *instruction);

/* Dispatch tables, indexed by opcode. An opcode is null in the table that does not handle it. */
extern instruction_handler *const arithmetic_handlers[OP_COUNT] NG_PER_ISA(ng_arithmetic_handlers);
extern instruction_handler *const sampling_handlers[OP_COUNT] NG_PER_ISA(ng_sampling_handlers);

INLINE int count_vectors(const interpreter *vm) {
    return (vm->length + LANES - 1) / LANES;
}

INLINE float *get_address(const interpreter *vm, ng_slot slot) {
    return vm->bases[slot.storage] + slot.index * vm->strides[slot.storage];
}

/* An operand: an array of floats, or one scalar for the whole span. */
typedef struct {
    const float *values;
    vf scalar;
    bool is_scalar;
} operand;

/* If scalar_mask is a compile-time constant, load_operand has no branch. */
INLINE operand get_operand(const interpreter *vm, const ng_instruction *instruction, int index,
                           int scalar_mask) {
    const float *values = get_address(vm, instruction->in[index]);
    bool is_scalar = scalar_mask >> index & 1;
    return (operand){values, is_scalar ? (vf)vu_splat(load32(values)) : vf_splat(0), is_scalar};
}

INLINE vf load_operand(const operand *source, ptrdiff_t i) {
    return source->is_scalar ? source->scalar : vf_load(source->values + i);
}
