/* The interpreter's image instructions: coordinates, bilinear and texture sampling, and the store.
 *
 * Frame coordinates are fixed point, in 1/128 pixel. At that precision, rounding error cannot move
 * a pixel center, so the fast paths give exactly the result of the general bilinear sample. */
#include "passes/shared/planes.h"
#include "shader/interpreter.h"

/* A packed coordinate is a pixel index, above the next pixel's weight from 0 to Q7_ONE. */
constexpr int WEIGHT_BITS = 8;
constexpr int WEIGHT_MASK = (1 << WEIGHT_BITS) - 1;
/* Converts from the sampler's COORD_BITS of fraction to 1/128 pixel. */
constexpr int SUBPIXEL_SHIFT = COORD_BITS - Q7_BITS;
constexpr int HALF_SUBPIXEL = 1 << (SUBPIXEL_SHIFT - 1);
/* Texture samples often displace coordinates, so texel coordinates have more fraction bits. */
constexpr int TEXEL_BITS = 14;
constexpr int TEXEL_ONE = 1 << TEXEL_BITS;

/* The destinations of red, green and blue; nullptr for an unused channel. */
typedef struct {
    float *channels[3];
} color_output;

INLINE color_output get_color_output(const interpreter *vm, const ng_instruction *instruction) {
    color_output output;
    for (int i = 0; i < 3; i++)
        output.channels[i] =
            instruction->result_mask >> i & 1 ? get_address(vm, instruction->out[i]) : nullptr;
    return output;
}

INLINE void store_color(const color_output *output, ptrdiff_t i, vrgb color, float white) {
    if (output->channels[0])
        vf_store(output->channels[0] + i, color.r * (1 / white));
    if (output->channels[1])
        vf_store(output->channels[1] + i, color.g * (1 / white));
    if (output->channels[2])
        vf_store(output->channels[2] + i, color.b * (1 / white));
}

static void execute_u(const interpreter *vm, const ng_instruction *instruction) {
    float *out = get_address(vm, instruction->out[0]);
    for (int i = 0; i < vm->length; i += LANES)
        vf_store(out + i, (vf_sequence(vm->start + i) + 0.5F) / (float)vm->job->width);
}

static void execute_v(const interpreter *vm, const ng_instruction *instruction) {
    float *out = get_address(vm, instruction->out[0]);
    for (int i = 0; i < vm->length; i += LANES) {
        vf y = vm->row ? vf_splat((float)vm->row->y) : vf_sequence(vm->start + i);
        vf_store(out + i, (y + 0.5F) / (float)vm->job->height);
    }
}

static void execute_store(const interpreter *vm, const ng_instruction *instruction) {
    const operand r = get_operand(vm, instruction, 0, instruction->scalar_mask),
                  g = get_operand(vm, instruction, 1, instruction->scalar_mask),
                  b = get_operand(vm, instruction, 2, instruction->scalar_mask);
    uint32_t *out = vm->row->out + vm->start;
    for (ptrdiff_t i = 0, length = vm->length; i < length; i += LANES) {
        pixels_prefetch_ahead(out + i);
        vu_store(out + i, rgb_pack((vrgb){vf_clamp(load_operand(&r, i), 0, 1) * 255,
                                          vf_clamp(load_operand(&g, i), 0, 1) * 255,
                                          vf_clamp(load_operand(&b, i), 0, 1) * 255}));
    }
}

/* ---- The scene and the previous frame ---- */

static void execute_pixel_coord(const interpreter *vm, const ng_instruction *instruction) {
    const operand normalized = get_operand(vm, instruction, 0, instruction->scalar_mask);
    const int size = instruction->immediate ? vm->job->height : vm->job->width;
    float *out = get_address(vm, instruction->out[0]);
    for (ptrdiff_t i = 0, length = vm->length; i < length; i += LANES) {
        vf exact = coord_from_uv(load_operand(&normalized, i), size);
        vi q7 = (vi_truncate(vf_clamp(exact, 0, get_max_coord(size))) + HALF_SUBPIXEL) >>
                SUBPIXEL_SHIFT;
        vi first = vi_min(q7 & -Q7_ONE, vi_splat(ng_max(size - 2, 0) * Q7_ONE));
        vi_store(out + i, q7 + first);
    }
}

/* On the first frame there is no history, and SOURCE_PREVIOUS reads the scene. */
INLINE bool reads_history(const interpreter *vm, const ng_instruction *instruction) {
    return instruction->immediate == SOURCE_PREVIOUS && vm->job->frame_count > 0;
}

static void execute_sample_current(const interpreter *vm, const ng_instruction *instruction) {
    const uint32_t *row =
        reads_history(vm, instruction) ? ng_image_row(&vm->previous, vm->row->y) : vm->row->in;
    const color_output output = get_color_output(vm, instruction);
    row += vm->start;
    for (ptrdiff_t i = 0, length = vm->length; i < length; i += LANES) {
        pixels_prefetch_ahead(row + i);
        store_color(&output, i, rgb_unpack(vu_load(row + i)), 255);
    }
}

INLINE vi get_x_weights(vi coord) {
    return make_weight_pair((vus)(coord & WEIGHT_MASK));
}

/* Negated, because int16_t holds -32768 but not 32768. */
INLINE vi get_y_weights(vi coord) {
    return -(coord & WEIGHT_MASK) * (32768 / Q7_ONE);
}

/* Filters consecutive pixels horizontally. Returns negated Q7 channels, as sample_row_pair does. */
INLINE vwide filter_contiguous(const uint32_t *first, vwide x_weights) {
    vb left = vb_load(first), right = vb_load(first + 1);
    return (vwide){vb_dot(vb_zip_low(left, right), x_weights.low),
                   vb_dot(vb_zip_high(left, right), x_weights.high)};
}

INLINE vwide blend_rows(vwide top, vwide bottom, vwide y_weights) {
    return wide_subtract(wide_scale(wide_subtract(bottom, top), y_weights), top);
}

/* For a y that is constant over the span, where the source pixels are often contiguous. */
static void sample_along_row(const interpreter *vm, const ng_instruction *instruction,
                             const ng_image *image) {
    const int32_t *coords = (const int32_t *)get_address(vm, instruction->in[0]);
    const int32_t y = (int32_t)load32(get_address(vm, instruction->in[1]));
    const color_output output = get_color_output(vm, instruction);
    const sampler source = sampler_create(image);
    const ptrdiff_t offset = (ptrdiff_t)(y >> WEIGHT_BITS) * source.stride;
    const uint32_t *top = source.top + offset, *bottom = source.bottom + offset;
    const vwide y_weights = wide_broadcast(get_y_weights(vi_splat(y)));
    const vi sequence = vi_iota() << WEIGHT_BITS;
    for (ptrdiff_t i = 0, length = vm->length; i < length; i += LANES) {
        vi x = vi_load(coords + i);
        int32_t start = (int32_t)load32(coords + i) & ~WEIGHT_MASK, first = start >> WEIGHT_BITS;
        if (!(y & WEIGHT_MASK) && !vi_any(x - sequence != start)) {
            store_color(&output, i, rgb_unpack(vu_load(top + first)), 255);
            continue;
        }
        vwide x_weights = wide_broadcast(get_x_weights(x)), upper, lower;
        if (!vi_any((x & ~WEIGHT_MASK) - sequence != start)) {
            upper = filter_contiguous(top + first, x_weights);
            lower = filter_contiguous(bottom + first, x_weights);
        } else {
            int32_t index[LANES];
            vi_store(index, x >> WEIGHT_BITS);
            RELOAD_FROM_MEMORY(index);
            sample_row_pair(top, bottom, index, x_weights, &upper, &lower);
        }
        store_color(&output, i, rgb_from_wide(blend_rows(upper, lower, y_weights)), Q7_WHITE);
    }
}

static void sample_taps(const interpreter *vm, const ng_instruction *instruction,
                        const ng_image *image, const taps *span) {
    const sampler source = sampler_create(image);
    const int count = count_vectors(vm);
    vwide q7[MAX_SPAN / LANES];
    for (int i = 0; i < count; i++) {
        vwide x_weights = wide_broadcast(span[i].x_weights);
        vwide upper, lower;
        sample_row_pair(source.top, source.bottom, span[i].index, x_weights, &upper, &lower);
        q7[i] = blend_rows(upper, lower, wide_broadcast(span[i].y_weights));
    }
    const color_output output = get_color_output(vm, instruction);
    for (int i = 0; i < count; i++)
        store_color(&output, i * LANES, rgb_from_wide(q7[i]), Q7_WHITE);
}

static void sample_scattered(const interpreter *vm, const ng_instruction *instruction,
                             const ng_image *image) {
    const operand x = get_operand(vm, instruction, 0, instruction->scalar_mask),
                  y = get_operand(vm, instruction, 1, instruction->scalar_mask);
    const int32_t stride = (int32_t)image->stride;
    taps span[MAX_SPAN / LANES];
    for (int i = 0, count = count_vectors(vm); i < count; i++) {
        vi column = (vi)load_operand(&x, i * LANES), row = (vi)load_operand(&y, i * LANES);
        vi_store(span[i].index, (row >> WEIGHT_BITS) * stride + (column >> WEIGHT_BITS));
        span[i].x_weights = get_x_weights(column);
        span[i].y_weights = get_y_weights(row);
    }
    sample_taps(vm, instruction, image, span);
}

INLINE const ng_image *get_source_image(const interpreter *vm, const ng_instruction *instruction) {
    return reads_history(vm, instruction) ? &vm->previous : &vm->job->input;
}

static void execute_sample_uv(const interpreter *vm, const ng_instruction *instruction) {
    const operand u = get_operand(vm, instruction, 0, instruction->scalar_mask),
                  v = get_operand(vm, instruction, 1, instruction->scalar_mask);
    const ng_image image = *get_source_image(vm, instruction);
    const sampler source = sampler_create(&image);
    taps span[MAX_SPAN / LANES];
    for (int i = 0, count = count_vectors(vm); i < count; i++) {
        taps_set(&span[i], &source, coord_from_uv(load_operand(&u, i * LANES), image.width),
                 coord_from_uv(load_operand(&v, i * LANES), image.height));
        span[i].y_weights = (HALF_SUBPIXEL - 1 - span[i].y_weights) & -(2 * HALF_SUBPIXEL);
    }
    sample_taps(vm, instruction, &image, span);
}

static void execute_sample(const interpreter *vm, const ng_instruction *instruction) {
    bool only_y_is_scalar = instruction->scalar_mask == 2;
    auto sample = only_y_is_scalar ? sample_along_row : sample_scattered;
    sample(vm, instruction, get_source_image(vm, instruction));
}

/* ---- Depth and heat: nearest-neighbor, since an interpolated depth lies on no surface ---- */

INLINE vf load_plane(const ng_instruction *instruction, const uint32_t *planes,
                     const uint32_t *colors, int x) {
    if (instruction->immediate == SOURCE_DEPTH)
        return planes_load_depth(planes, x);
    return vf_from(planes_load_heat(planes, x, vu_load(colors + x))) * (1.0F / 255);
}

static void execute_plane_current(const interpreter *vm, const ng_instruction *instruction) {
    const uint32_t *planes = planes_get_row(vm->job, vm->row->y);
    float *out = get_address(vm, instruction->out[0]);
    for (int i = 0; i < vm->length; i += LANES)
        vf_store(out + i, load_plane(instruction, planes, vm->row->in, vm->start + i));
}

INLINE vi round_to_pixel(vf coord) {
    return ((vi)coord + (WEIGHT_MASK + 1 - Q7_ONE / 2)) >> WEIGHT_BITS;
}

static void execute_plane(const interpreter *vm, const ng_instruction *instruction) {
    const operand x = get_operand(vm, instruction, 0, instruction->scalar_mask),
                  y = get_operand(vm, instruction, 1, instruction->scalar_mask);
    const bool has_planes = vm->job->planes.pixels != nullptr;
    const ng_image image = has_planes ? vm->job->planes : vm->job->input;
    float *out = get_address(vm, instruction->out[0]);
    for (int i = 0; i < vm->length; i += LANES) {
        vi index = round_to_pixel(load_operand(&y, i)) * (int32_t)image.stride +
                   round_to_pixel(load_operand(&x, i));
        uint32_t gathered[LANES];
        vu_store(gathered, vu_lookup(image.pixels, index));
        vf_store(out + i, load_plane(instruction, has_planes ? gathered : nullptr, gathered, 0));
    }
}

/* ---- Textures ---- */

/* The value of OP_FILE is the parameter's index. */
INLINE const ng_image *get_texture(const interpreter *vm, ng_slot file) {
    return &vm->textures[(int)*get_address(vm, file)];
}

static void execute_texel_coord(const interpreter *vm, const ng_instruction *instruction) {
    const operand normalized = get_operand(vm, instruction, 0, instruction->scalar_mask);
    const ng_image *texture = get_texture(vm, instruction->in[1]);
    const int size = (instruction->immediate ? texture->height : texture->width) - 2;
    float *out = get_address(vm, instruction->out[0]);
    for (ptrdiff_t i = 0, length = vm->length; i < length; i += LANES) {
        vf wrapped = vf_max(vf_fract(load_operand(&normalized, i)), vf_splat(0));
        vi_store(out + i, vi_round(wrapped * (float)(size * TEXEL_ONE)) + TEXEL_ONE / 2);
    }
}

/* Filters one row of texels horizontally. White is 255 * TEXEL_ONE. */
INLINE vrgb filter_texel_row(const uint32_t *row, const int32_t *index, vs weights) {
    vu low = vu_gather_pairs(row, index), high = vu_gather_pairs(row, index + 2);
    vu left = vu_unzip_even(low, high), right = vu_unzip_odd(low, high);
    vus blue_green = (vus)((left & 0xFFFF) | right << 16);
    vus red_alpha = (vus)(left >> 16 | (right & 0xFFFF0000));
    return (vrgb){vf_from(vs_dot((vs)(red_alpha & 255), weights)),
                  vf_from(vs_dot((vs)(blue_green >> 8), weights)),
                  vf_from(vs_dot((vs)(blue_green & 255), weights))};
}

static void execute_texture(const interpreter *vm, const ng_instruction *instruction) {
    const operand x = get_operand(vm, instruction, 0, instruction->scalar_mask),
                  y = get_operand(vm, instruction, 1, instruction->scalar_mask);
    const color_output output = get_color_output(vm, instruction);
    const sampler source = sampler_create(get_texture(vm, instruction->in[2]));
    const int count = count_vectors(vm);
    taps span[MAX_SPAN / LANES];
    for (int i = 0; i < count; i++) {
        vi column = (vi)load_operand(&x, i * LANES), row = (vi)load_operand(&y, i * LANES);
        vi right = column & (TEXEL_ONE - 1);
        vi_store(span[i].index, (row >> TEXEL_BITS) * source.stride + (column >> TEXEL_BITS));
        span[i].x_weights = (TEXEL_ONE - right) | right << 16;
        span[i].y_weights = row & (TEXEL_ONE - 1);
    }
    for (int i = 0; i < count; i++) {
        vrgb top = filter_texel_row(source.top, span[i].index, (vs)span[i].x_weights);
        vrgb bottom = filter_texel_row(source.bottom, span[i].index, (vs)span[i].x_weights);
        vf y_weights = vf_from(span[i].y_weights) * (1.0F / TEXEL_ONE);
        vrgb color = {vf_lerp(top.r, bottom.r, y_weights), vf_lerp(top.g, bottom.g, y_weights),
                      vf_lerp(top.b, bottom.b, y_weights)};
        store_color(&output, i * LANES, color, 255 * TEXEL_ONE);
    }
}

instruction_handler *const sampling_handlers[OP_COUNT] = {
    [OP_U] = execute_u,
    [OP_V] = execute_v,
    [OP_STORE] = execute_store,
    [OP_PIXEL_COORD] = execute_pixel_coord,
    [OP_SAMPLE] = execute_sample,
    [OP_SAMPLE_UV] = execute_sample_uv,
    [OP_SAMPLE_CURRENT] = execute_sample_current,
    [OP_PLANE] = execute_plane,
    [OP_PLANE_CURRENT] = execute_plane_current,
    [OP_TEXEL_COORD] = execute_texel_coord,
    [OP_TEXTURE] = execute_texture,
};
