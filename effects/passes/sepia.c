/* Sepia toning with a color matrix. */
#include "passes/shared/color_matrix.h"

enum { AMOUNT };
static const ng_param params[] = {
    [AMOUNT] = NUMBER("amount", 1, 0, 1, "How far towards brown"),
};

static void process_row(const ng_job *job, const ng_row *row) {
    static const color_matrix sepia = {
        {{0.393, 0.769, 0.189}, {0.349, 0.686, 0.168}, {0.272, 0.534, 0.131}}};
    color_matrix_apply(&sepia, ng_get_number(job, AMOUNT), row->in, row->out, job->width);
}

EFFECT(sepia, "The brown of an old print", params, .is_identity = ng_is_zero_strength);
