/* Grayscale conversion by luma. */
#include "passes/shared/color_matrix.h"

enum { AMOUNT };
static const ng_param params[] = {
    [AMOUNT] = NUMBER("amount", 1, 0, 1, "How much of the color goes"),
};

static void process_row(const ng_job *job, const ng_row *row) {
    static const color_matrix gray = {{{0.30, 0.59, 0.11}, {0.30, 0.59, 0.11}, {0.30, 0.59, 0.11}}};
    color_matrix_apply(&gray, ng_get_number(job, AMOUNT), row->in, row->out, job->width);
}

EFFECT(grayscale, "Brightness without color", params, .is_identity = ng_is_zero_strength);
