/* A compiled shader: instructions, grouped into stages by execution frequency.
 *
 *   frame    once per frame, in double precision
 *   row      once per frame, along y, for values that do not depend on x
 *   column   once per frame, along x, for values that do not depend on y
 *   band     along x, on each row whose key differs from the previous row's
 *   pixel    along x, on every row */
#pragma once

#include "nightglass_shader.h"
#include "shader/operations.h"

typedef enum {
    STORAGE_UNIFORM,  /* one float */
    STORAGE_COLUMN,   /* a table indexed by x */
    STORAGE_ROW,      /* a table indexed by y */
    STORAGE_BAND,     /* a table indexed by x, per worker */
    STORAGE_REGISTER, /* one span, per worker; for a value that only its own stage reads */
    STORAGE_CLASS_COUNT
} ng_storage_class;

typedef struct {
    uint32_t storage : 3, index : 29;
} ng_slot;

typedef struct {
    ng_op op;
    uint8_t scalar_mask; /* bit i: in[i] has one value for the whole span */
    uint8_t result_mask; /* bit i: out[i] is read */
    int32_t immediate;
    ng_slot in[MAX_OPERANDS], out[3];
} ng_instruction;

constexpr int MAX_BANDS = 32;
enum { FRAME_STAGE, ROW_STAGE, COLUMN_STAGE, BAND_STAGES, PIXEL_STAGE = BAND_STAGES + MAX_BANDS };

typedef struct {
    const ng_instruction *begin, *end;
    int key; /* for a band stage, the index of the row table that holds its key */
} ng_stage;

typedef struct {
    ng_instruction *instructions;
    double *constants; /* indexed by frame stage instruction */
    ng_stage stages[PIXEL_STAGE + 1];
    int band_count;
    int slot_counts[STORAGE_CLASS_COUNT];
    bool reads_frame, reads_previous;
} ng_program;

/* Fails if `color` uses a parameter that `effect` does not declare. */
[[nodiscard]] bool ng_program_compile(ng_program *program, ng_graph *graph, const ng_expr *color,
                                      const ng_effect *effect, ng_error *error);
void ng_program_destroy(ng_program *program);
