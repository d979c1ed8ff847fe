/* VHS simulation: chroma bleed, line jitter, tape noise and a tracking band. */
#include "passes/shared/effect.h"

enum { AMOUNT, BLEED, WOBBLE, NOISE, TRACKING };
static const ng_param params[] = {
    [AMOUNT] = NUMBER("amount", 1, 0, 1, "Scales all of the others"),
    [BLEED] = NUMBER("bleed", 24, 0, 128, "Pixels that color smears to the right"),
    [WOBBLE] = NUMBER("wobble", 3, 0, 64, "Pixels that lines wander sideways"),
    [NOISE] = NUMBER("noise", 0.06, 0, 1, "Streaky tape noise"),
    [TRACKING] = NUMBER("tracking", 0.5, 0, 1, "Strength of the band that rolls down the image"),
};

constexpr int TAPE_LINES = 360;
constexpr int FIELDS_PER_SECOND = 30;
constexpr int STREAK_PIXELS = 9;
constexpr int DROPOUT_CELLS = 8;
constexpr double ROLL_SECONDS = 7;
constexpr double BAND_HEIGHT = 0.035;
constexpr double HEAD_SWITCH = 0.98;

typedef struct {
    int shift;
    double damage; /* from 0 to 1 */
    uint32_t key;
} tape_line;

static tape_line get_tape_line(const ng_job *job, int y) {
    double amount = ng_get_number(job, AMOUNT), v = get_v(y, job->height);
    uint64_t field = get_time_seed(job, FIELDS_PER_SECOND), line = (uint64_t)(v * TAPE_LINES);
    double tracking = amount * ng_get_number(job, TRACKING);
    double jitter = ng_random_unit(field, line) - 0.5;
    double drift = ng_sin(9 * v + 2.3 * job->time) * ng_sin(23 * v - 1.1 * job->time);
    double band_center = 1.4 * ng_fract(job->time / ROLL_SECONDS + 0.7) - 0.2;
    double damage = tracking * fmax(1 - fabs(v - band_center) / BAND_HEIGHT, 0);
    double tear = damage * (0.5 + jitter) + tracking * fmax(v - HEAD_SWITCH, 0) * 60;
    double shift =
        amount * ng_get_length(job, WOBBLE) * (drift + 0.6 * jitter) + tear * job->height / 20;
    return (tape_line){ng_round(shift), damage, (uint32_t)ng_random(~field, line)};
}

INLINE vb average_two_taps(const uint32_t *row, int x, int spacing, int width) {
    return vb_average((vb)vu_load_clamped(row, x, width),
                      (vb)vu_load_clamped(row, x - spacing, width));
}

static void process_row(const ng_job *job, const ng_row *row) {
    const tape_line line = get_tape_line(job, row->y);
    const double amount = ng_get_number(job, AMOUNT), bleed = amount * ng_get_length(job, BLEED);
    const int spacing = ng_round(bleed / 4), softness = ng_round(bleed / 12);
    const int cells_per_pixel =
        ng_min(ng_round(65536.0 * 1080 / (STREAK_PIXELS * job->height)), 65536);
    const vs noise = vs_splat(
        (int16_t)ng_round(2 * 255 * (amount * ng_get_number(job, NOISE) + line.damage / 4)));
    const int dropouts = ng_round(line.damage * line.damage * 32768 / 2);
    for (int x = 0, width = job->width; x < width; x += LANES) {
        /* Tape has nearly full luma bandwidth, and a fraction of that for chroma. */
        int source_x = x - line.shift;
        vu luma = (vu)average_two_taps(row->in, source_x + softness / 2, softness, width);
        vu chroma =
            (vu)vb_average(average_two_taps(row->in, source_x, spacing, width),
                           average_two_taps(row->in, source_x - 2 * spacing, spacing, width));
        vi position = (vi_iota() + x) * cells_per_pixel + (int32_t)(line.key >> 16),
           cell = position >> 16;
        vs streak = vs_lerp((vs)hash_with_key(cell, line.key) >> 1,
                            (vs)hash_with_key(cell + 1, line.key) >> 1, (vs)((vus)position >> 1));
        vs luma_delta = (vs)(pixels_gray(luma) - pixels_gray(chroma)) + vs_scale(streak, noise);
        if (dropouts) {
            vi dash = (vi)(((vu)cell + line.key % DROPOUT_CELLS) / DROPOUT_CELLS);
            luma_delta += (vs)(((vi)(hash_with_key(dash, ~line.key) >> 17) < dropouts) & 150);
        }
        pixels_store(row->out + x,
                     wide_pack(wide_add(wide_unpack(chroma), wide_broadcast((vi)luma_delta))));
    }
}

EFFECT(vhs, "Worn videotape: bleeding color, wobble and a tracking band", params,
       .reads_frame = true, .is_identity = ng_is_zero_strength);
