/* Night vision: an image intensifier with gain, noise, jitter, phosphor tint and a mask. */
#include "passes/shared/mask_plane.h"
#include "passes/shared/noise_map.h"

static const char *const textures[] = {"noise", nullptr};

enum { AMPLIFY, THRESHOLD, TINT, JITTER, NOISE, SCALE, TEXTURE, SOFT, MONO, BURN, MASK, SOFTNESS };
static const ng_param params[] = {
    [AMPLIFY] = NUMBER("amplify", 4, 1, 32, "Gain in the dark"),
    [THRESHOLD] = NUMBER("threshold", 0.2, 0, 1, "Brightness below which the hard gain applies"),
    [TINT] = COLOR("tint", 0.1, 0.95, 0.2, "Color of the phosphor"),
    [JITTER] = NUMBER("jitter", 0.005, 0, 0.1,
                      "How far the noise shifts pixels, as a fraction of the frame"),
    [NOISE] = NUMBER("noise", 0.02, 0, 1, "How much noise is added"),
    [SCALE] = NUMBER("noise_scale", 3.5, 0, 32, "Repeats of the noise across the frame"),
    [TEXTURE] = IMAGE("texture", textures, "An image of noise, which wraps"),
    [SOFT] =
        NUMBER("soft", 0, 0, 1, "From the hard threshold to a gain that eases off towards white"),
    [MONO] = NUMBER("mono", 0, 0, 1, "From amplifying each channel to amplifying brightness"),
    [BURN] = NUMBER("burn", 0, 0, 1, "How far highlights lose the tint and burn to white"),
    [MASK] = MASK_PARAM,
    [SOFTNESS] = SOFTNESS_PARAM,
};

/* The transfer function's constants, for Q7 input and 8-bit output. */
typedef struct {
    float amplify, soft, mono, burn, noise, tint[3], jitter_x, jitter_y;
    int32_t threshold, jitter_rows;
} transfer_function;

constexpr int TABLE_SHIFT = 2;
constexpr int TABLE_SIZE = (LUMA_WHITE >> TABLE_SHIFT) / NG_MAX_LANES * NG_MAX_LANES + NG_MAX_LANES;

typedef struct {
    noise_map noise;
    mask_plane mask;
    transfer_function transfer;
    /* With soft and mono at 1 and no noise or jitter, the output is a function of luma alone. */
    bool has_luma_table;
    uint32_t luma_table[TABLE_SIZE];
} state;

constexpr int Q7_LUMA_WHITE = LUMA_WHITE * Q7_ONE;

static void generate_noise(uint8_t *texels, int width, uint32_t seed) {
    for (int x = 0; x < width; x += LANES)
        vi_store_bytes(texels + x, (vi)hash_with_key(vi_iota() + x, ~seed));
}

/* At the default noise_scale, a texel covers 1.6 pixels at 1080 lines. */
static const built_in_noise built_in = {
    .min_width = 16, .height = 192, .channels = 3, .generate = generate_noise};

static bool allocate_buffers(ng_job *job) {
    state *vision = job->state;
    return noise_map_allocate(&vision->noise, job, get_param_image(job, TEXTURE), &built_in) &&
           mask_plane_allocate(&vision->mask, job);
}

static transfer_function create_transfer_function(const ng_job *job) {
    double jitter = ng_get_number(job, JITTER) * COORD_ONE / NOISE_WHITE;
    transfer_function transfer = {
        .amplify = (float)ng_get_number(job, AMPLIFY),
        .soft = (float)ng_get_number(job, SOFT),
        .mono = (float)ng_get_number(job, MONO),
        .burn = (float)ng_get_number(job, BURN),
        .noise = (float)(ng_get_number(job, NOISE) * Q7_WHITE / NOISE_WHITE),
        .jitter_x = (float)(jitter * job->width),
        .jitter_y = (float)(jitter * job->height),
        .jitter_rows = (int32_t)(ng_get_number(job, JITTER) * job->height),
        .threshold = ng_round(ng_get_number(job, THRESHOLD) * Q7_LUMA_WHITE),
    };
    for (int c = 0; c < 3; c++)
        transfer.tint[c] = (float)(ng_get_vector(job, TINT)[c] / Q7_WHITE);
    return transfer;
}

static void prepare_frame(const ng_job *job) {
    noise_map *noise = &((state *)job->state)->noise;
    double scale = ng_get_number(job, SCALE), angle = 50 * job->time;
    noise_map_set_window(
        noise, job, (noise_extent){0.4 * ng_sin(angle) * noise->width, scale * noise->width},
        (noise_extent){0.4 * ng_cos(angle) * noise->height, scale * noise->height});
}

/* The intermediate values of one span. */
typedef struct {
    int start, count;
    vrgb noise[SPAN / LANES], color[SPAN / LANES];
    vi luma[SPAN / LANES];
} span_values;

INLINE void store_color(span_values *span, int i, vwide q7) {
    span->color[i] = rgb_from_wide(q7);
    span->luma[i] = vs_dot(wide_blue_green(q7), vs_pairs(LUMA_BLUE, LUMA_GREEN)) +
                    vs_dot(wide_red_alpha(q7), vs_pairs(LUMA_RED, 0));
}

INLINE void sample_input(span_values *span, const transfer_function *transfer, const ng_job *job,
                         const ng_row *row) {
    if (transfer->jitter_x == 0) {
        for (int i = 0; i < span->count; i++)
            store_color(span, i, q7_unpack(vu_load(row->in + span->start + i * LANES)));
        return;
    }
    const sampler source = sampler_create(&job->input);
    const float coord_y = (float)(row->y * COORD_ONE);
    taps tap[SPAN / LANES];
    vwide q7[SPAN / LANES];
    const uint32_t *upcoming_row =
        get_input_row(job, row->y + transfer->jitter_rows + 2) + span->start;
    for (int i = 0; i < span->count; i++) {
        pixels_prefetch_ahead(upcoming_row + i * LANES);
        taps_set(&tap[i], &source,
                 coord_sequence(span->start + i * LANES) + span->noise[i].r * transfer->jitter_x,
                 coord_y + span->noise[i].g * transfer->jitter_y);
    }
    for (int i = 0; i < span->count; i++)
        q7[i] = sample_q7(&source, &tap[i]);
    for (int i = 0; i < span->count; i++)
        store_color(span, i, q7[i]);
}

INLINE vf normalize_luma(vi luma) {
    return vf_from(luma) * (1.0F / Q7_LUMA_WHITE);
}

INLINE vf get_gain(const transfer_function *transfer, vi luma) {
    vf hard = vf_select(luma < transfer->threshold, vf_splat(transfer->amplify), vf_splat(1));
    if (transfer->soft == 0)
        return hard;
    return vf_lerp(hard, transfer->amplify / (1 + (transfer->amplify - 1) * normalize_luma(luma)),
                   vf_splat(transfer->soft));
}

INLINE vrgb get_tint(const transfer_function *transfer, vi luma) {
    vrgb tint = {vf_splat(transfer->tint[0]), vf_splat(transfer->tint[1]),
                 vf_splat(transfer->tint[2])};
    if (transfer->burn == 0)
        return tint;
    vf level = normalize_luma(luma), burn = level * level * (level * transfer->burn);
    return rgb_add(rgb_scale(tint, 1 - burn), rgb_gray(burn * (1.0F / Q7_WHITE)));
}

INLINE void amplify_span(span_values *span, const transfer_function *transfer) {
    for (int i = 0; i < span->count; i++) {
        vrgb c = span->color[i];
        if (transfer->mono > 0)
            c = rgb_add(rgb_scale(c, vf_splat(1 - transfer->mono)),
                        rgb_gray(normalize_luma(span->luma[i]) * (transfer->mono * Q7_WHITE)));
        span->color[i] = rgb_add(rgb_scale(c, get_gain(transfer, span->luma[i])),
                                 rgb_scale(span->noise[i], vf_splat(transfer->noise)));
    }
}

static void evaluate_row(const ng_job *job, const ng_row *row, mask_extent extent,
                         const uint8_t *mask) {
    const state *vision = job->state;
    const transfer_function transfer = vision->transfer;
    const noise_map noise = vision->noise;
    const int16_t *texels[3];
    noise_map_filter_row(&vision->noise, row, texels);
    uint32_t *out = row->out;
    span_values span;
    for (span.start = extent.begin; span.start < extent.end; span.start += SPAN) {
        span.count = count_span_vectors(span.start, extent.end);
        for (int i = 0; i < span.count; i++) {
            int x = span.start + i * LANES;
            span.noise[i] = (vrgb){vf_from(noise_map_sample(&noise, texels[0], x)),
                                   vf_from(noise_map_sample(&noise, texels[1], x)),
                                   vf_from(noise_map_sample(&noise, texels[2], x))};
        }
        sample_input(&span, &transfer, job, row);
        amplify_span(&span, &transfer);
        for (int i = 0; i < span.count; i++) {
            int x = span.start + i * LANES;
            vrgb tint =
                rgb_scale(get_tint(&transfer, span.luma[i]), vf_from(vi_load_bytes(mask + x)));
            vu_store(out + x, rgb_pack(rgb_multiply(span.color[i], tint)));
        }
    }
}

static void map_row_by_luma(const uint32_t *luma_table, const ng_row *row, mask_extent extent,
                            const uint8_t *mask) {
    int32_t indices[SPAN];
    for (int start = extent.begin; start < extent.end; start += SPAN) {
        int length = count_span_vectors(start, extent.end) * LANES;
        const uint32_t *in = row->in + start;
        uint32_t *out = row->out + start;
        for (int x = 0; x < length; x += LANES)
            vi_store(indices + x, pixels_luma(vu_load(in + x)) >> TABLE_SHIFT);
        for (int x = 0; x < length; x += LANES)
            pixels_store(out + x, mask_apply(vu_gather(luma_table, sizeof *luma_table, indices + x),
                                             mask + start + x));
    }
}

static void apply_params(const ng_job *job) {
    state *vision = job->state;
    const transfer_function *transfer = &vision->transfer;
    mask_plane_update(&vision->mask, job, &job->values[MASK], ng_get_number(job, SOFTNESS));
    vision->transfer = create_transfer_function(job);
    vision->has_luma_table = transfer->mono == 1 && transfer->soft == 1 && transfer->noise == 0 &&
                             transfer->jitter_x == 0;
    for (int index = 0; vision->has_luma_table && index < TABLE_SIZE; index += LANES) {
        vi luma = ((vi_iota() + index) << TABLE_SHIFT) * Q7_ONE;
        vf brightness = normalize_luma(luma) * get_gain(transfer, luma) * (255.0F * Q7_WHITE);
        vu_store(vision->luma_table + index,
                 rgb_pack(rgb_scale(get_tint(transfer, luma), brightness)));
    }
}

static void process_row(const ng_job *job, const ng_row *row) {
    const state *vision = job->state;
    const mask_extent extent = mask_plane_clip(&vision->mask, row);
    const uint8_t *mask = mask_plane_get_row(&vision->mask, row->y);
    if (vision->has_luma_table)
        map_row_by_luma(vision->luma_table, row, extent, mask);
    else
        evaluate_row(job, row, extent, mask);
}

static bool is_row_local(const ng_value *values) {
    return values[JITTER].v[0] == 0;
}

EFFECT(night_vision, "An image intensifier: amplified, tinted and noisy, through an eyepiece",
       params, .reads_frame = true, .is_row_local = is_row_local, .state_size = sizeof(state),
       .allocate_buffers = allocate_buffers, .apply_params = apply_params,
       .prepare_frame = prepare_frame);
