/* Color grading: per-channel tone curves, followed by a hue and saturation matrix. */
#include "passes/shared/color_matrix.h"
#include "passes/shared/tone_curves.h"

#define CHANNELS(label, v, low, high, text) RANGED(NG_COLOR, label, low, high, text, v, v, v)

/* In order of application. */
enum { EXPOSURE, TEMPERATURE, CONTRAST, LIFT, GAIN, GAMMA, HUE, SATURATION };
static const ng_param params[] = {
    [EXPOSURE] = NUMBER("exposure", 0, -5, 5, "Stops: each doubles the stored values"),
    [TEMPERATURE] = NUMBER("temperature", 0, -1, 1, "From cool to warm"),
    [CONTRAST] = NUMBER("contrast", 1, 0, 4, "Slope about mid-gray"),
    [LIFT] = CHANNELS("lift", 0, -1, 1, "What black becomes"),
    [GAIN] = CHANNELS("gain", 1, 0, 4, "What white becomes"),
    [GAMMA] = CHANNELS("gamma", 1, 0.1, 4, "Above 1 brightens the mid-tones"),
    [HUE] =
        NUMBER("hue", 0, -180, 180, "Degrees round the color wheel; 120 turns red towards green"),
    [SATURATION] = NUMBER("saturation", 1, 0, 4, "0 is gray"),
};

typedef struct {
    tone_curves tone;
    color_matrix chroma;
    bool has_tone, has_chroma;
} state;

static bool differs_from_default(const ng_value *values, int first, int last) {
    for (int i = first; i <= last; i++) {
        for (int c = 0; c < ng_type_components(params[i].type); c++) {
            if (values[i].v[c] != params[i].initial[c])
                return true;
        }
    }
    return false;
}

static void build_tone_curves(const ng_job *job, tone_curves *tone) {
    for (int c = 0; c < 3; c++) {
        double exposure = ng_pow(2, ng_get_number(job, EXPOSURE) +
                                        0.4 * ng_get_number(job, TEMPERATURE) * (1 - c));
        double lift = ng_get_vector(job, LIFT)[c], gain = ng_get_vector(job, GAIN)[c];
        for (int level = 0; level < 256; level++) {
            double value = 0.5 + (level / 255.0 * exposure - 0.5) * ng_get_number(job, CONTRAST);
            value = ng_clamp_double(lift + (gain - lift) * fmax(value, 0), 0, 1);
            tone_curves_set(tone, c, level, ng_pow(value, 1 / ng_get_vector(job, GAMMA)[c]));
        }
    }
}

/* Rotates colors about the gray axis and scales their chroma, preserving the input luma. */
static void build_chroma_matrix(const ng_job *job, color_matrix *chroma) {
    const double luma[] = {LUMA_RED / 100.0, LUMA_GREEN / 100.0, LUMA_BLUE / 100.0};
    double angle = ng_get_number(job, HUE) * NG_PI / 180, rotated[3];
    for (int column = 0; column < 3; column++) {
        double rotated_luma = 0;
        for (int row = 0; row < 3; row++) {
            rotated[row] = (1 + 2 * ng_cos(angle - (row - column) * 2 * NG_PI / 3)) / 3;
            rotated_luma += luma[row] * rotated[row];
        }
        for (int row = 0; row < 3; row++)
            chroma->weights[row][column] =
                luma[column] + (rotated[row] - rotated_luma) * ng_get_number(job, SATURATION);
    }
}

static void apply_params(const ng_job *job) {
    state *grade = job->state;
    grade->has_tone = differs_from_default(job->values, EXPOSURE, GAMMA);
    grade->has_chroma = differs_from_default(job->values, HUE, SATURATION);
    build_tone_curves(job, &grade->tone);
    build_chroma_matrix(job, &grade->chroma);
}

static void process_row(const ng_job *job, const ng_row *row) {
    const state *grade = job->state;
    if (grade->has_tone)
        tone_curves_apply(&grade->tone, row->in, row->out, job->width);
    if (grade->has_chroma)
        color_matrix_apply(&grade->chroma, 1, grade->has_tone ? row->out : row->in, row->out,
                           job->width);
}

static bool is_identity(const ng_value *values) {
    return !differs_from_default(values, EXPOSURE, SATURATION);
}

EFFECT(color_grade, "Exposure, contrast and color; neutral until a value changes", params,
       .state_size = sizeof(state), .is_identity = is_identity, .apply_params = apply_params);
