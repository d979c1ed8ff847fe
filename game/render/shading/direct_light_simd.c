/* Direct lighting: sums the diffuse and specular terms at each light sample, and packs them. */
#include "render/shading/shading_math.h"

/* Samples share a light list in groups of a fixed size, so that no result depends on LANES. */
constexpr int GROUP_SIZE = NG_MAX_LANES;

/* Shadow maps are sampled this many meters along the normal. */
constexpr float NORMAL_BIAS = 0.13F;
/* Wrap lighting softens the terminator, and normal maps are exaggerated. */
constexpr float LIGHT_WRAP = 0.1F;
constexpr float BUMP_STRENGTH = 1.35F;
/* A white surface at irradiance 1, before the tone curve. */
constexpr float WHITE_LEVEL = 1.2F * 4096;

typedef struct {
    vf3 position, normal, tangent, bitangent, ray;
} Surface;

typedef struct {
    vf light[3], slope_u[3], slope_v[3], specular[3];
    vf weight, half_u, half_v, half_squared; /* weighted sums of the lights' half vectors */
} LightSums;

/* Adds a light of `color` and `intensity` from the direction `to_light`. */
INLINE void accumulate_light(LightSums *sums, const Surface *surface, vf3 to_light, vf cosine,
                             vf intensity, Rgb color) {
    vf along_u = vf3_dot(to_light, surface->tangent),
       along_v = vf3_dot(to_light, surface->bitangent);
    vf diffuse = intensity * cosine;
    intensity *= vf_min(cosine * 5, vf_splat(1));
    vf3 half = vf3_sub(to_light, surface->ray);
    vf scale = 1 / vf_sqrt(vf3_dot(half, half) + 1e-6F);
    vf half_u = vf3_dot(half, surface->tangent) * scale,
       half_v = vf3_dot(half, surface->bitangent) * scale;
    vf half_squared = half_u * half_u + half_v * half_v, lobe = vf_max_zero(1 - half_squared);
    vf specular = intensity * lobe * lobe,
       weight = specular * lobe * lobe * rgb_get_luminance(color);
    weight *= weight;
    along_u *= intensity;
    along_v *= intensity;
    EACH_COLOR(c) {
        float channel = rgb_get_channel(color, c);
        sums->light[c] += diffuse * channel;
        sums->slope_u[c] += along_u * channel;
        sums->slope_v[c] += along_v * channel;
        sums->specular[c] += specular * channel;
    }
    sums->weight += weight;
    sums->half_u += weight * half_u;
    sums->half_v += weight * half_v;
    sums->half_squared += weight * half_squared;
}

INLINE vf get_wrapped_cosine(const Surface *surface, vf3 to_light) {
    return vf_max_zero((vf3_dot(to_light, surface->normal) + LIGHT_WRAP) * (1 / (1 + LIGHT_WRAP)));
}

INLINE void add_light(LightSums *sums, const Surface *surface, const SceneLight *light) {
    vf3 offset = vf3_sub(surface->position, vf3_splat(light->position));
    vf squared = vf3_dot(offset, offset), ratio = squared * (1 / (light->radius * light->radius));
    if (!vi_any(ratio < 1))
        return;
    vf3 to_light = vf3_scale(offset, -1 / vf_sqrt(squared + 1e-4F));
    ratio = vf_min(ratio, vf_splat(1));
    vf intensity = LIGHT_FALLOFF(ratio), cosine = get_wrapped_cosine(surface, to_light);
    if (light_is_spot(light))
        intensity *= light_evaluate_cone(light, -vf3_dot(to_light, vf3_splat(light->direction)));
    if (!vi_any((intensity > 0) & (cosine > 0)))
        return;
    intensity *=
        light_sample_shadow(light, vf3_madd(offset, surface->normal, vf_splat(NORMAL_BIAS)));
    accumulate_light(sums, surface, to_light, cosine, intensity, light->color);
}

INLINE void pack_samples(LightSamples *samples, int i, const LightSums *sums,
                         const Surface *surface, float exposure) {
    vf transmittance = vf_load(samples->transmittance + i),
       accessibility = vf_load(samples->accessibility + i);
    vf grazing = 1 - vf_saturate(-vf3_dot(surface->ray, surface->normal));
    vf fresnel = grazing * grazing * grazing;
    vf inverse_weight = 1 / (sums->weight + 1e-20F);
    vf half_u = sums->half_u * inverse_weight, half_v = sums->half_v * inverse_weight;
    /* The mean half vector of two lights would put a highlight where neither has one. */
    vf variance =
        vf_max_zero(sums->half_squared * inverse_weight - half_u * half_u - half_v * half_v);
    vf specular_gain =
        (0.45F + 2.2F * fresnel) * transmittance * accessibility * exposure / (1 + 40 * variance);
    /* Ambient light is biased toward +z and the eye, so that normal maps show in unlit areas. */
    vf bias_u = 0.7F * (surface->tangent.z - vf3_dot(surface->ray, surface->tangent));
    vf bias_v = 0.7F * (surface->bitangent.z - vf3_dot(surface->ray, surface->bitangent));
    EACH_COLOR(c) {
        vf gain = vf_load(samples->tint[c] + i) * transmittance * exposure,
           direct = gain * accessibility;
        vf ambient = vf_load(samples->ambient[c] + i) * gain;
        vf light = vf_sqrt(sums->light[c] * direct + ambient + 1e-9F);
        vf slope_gain = (BUMP_STRENGTH * WHITE_LEVEL) / vf_max(light, light * light * 0.4F);
        store_channel(samples, CHANNEL_DIFFUSE + c, i, light * WHITE_LEVEL, 0, 16000);
        store_channel(samples, CHANNEL_SLOPE_U + c, i,
                      (sums->slope_u[c] * direct + ambient * bias_u) * slope_gain, -16000, 16000);
        store_channel(samples, CHANNEL_SLOPE_V + c, i,
                      (sums->slope_v[c] * direct + ambient * bias_v) * slope_gain, -16000, 16000);
        /* The shader adds in square-root space, so each is the increment for an albedo of 0.4. */
        vf base = 0.4F * light + 0.01F, squared = base * base;
        vf inscatter = vf_load(samples->inscatter[c] + i) * exposure;
        store_channel(samples, CHANNEL_INSCATTER + c, i,
                      (vf_sqrt(squared + inscatter) - base) * WHITE_LEVEL, 0, 8000);
        store_channel(samples, CHANNEL_SPECULAR + c, i,
                      (vf_sqrt(squared + sums->specular[c] * specular_gain) - base) * WHITE_LEVEL,
                      0, 12000);
    }
    vf attenuation = vf_sqrt(transmittance) * INT16_MAX;
    store_channel(samples, CHANNEL_HALF_U, i, half_u * 16384, -16000, 16000);
    store_channel(samples, CHANNEL_HALF_V, i, half_v * 16384, -16000, 16000);
    store_channel(samples, CHANNEL_TRANSMITTANCE, i, attenuation, 0, INT16_MAX);
    store_channel(samples, CHANNEL_WETNESS, i, vf_load(samples->wetness + i) * INT16_MAX, 0,
                  INT16_MAX);
    store_channel(samples, CHANNEL_FRESNEL, i, attenuation * (0.24F + 0.76F * fresnel), 0,
                  INT16_MAX);
}

/* Lists the lights that may affect the sample group at `first`. Returns their count. */
static int list_group_lights(const LightSamples *samples, int first, const Lighting *lighting,
                             const SceneLight *lights[MAX_LIGHTS]) {
    const Level *level = lighting->maps->level;
    int32_t cells[GROUP_SIZE];
    for (int i = 0; i < GROUP_SIZE; i += LANES) {
        vf x = vf_load(samples->position[0] + first + i),
           y = vf_load(samples->position[1] + first + i);
        vi column = vi_truncate(vf_clamp(x * (1 / CELL), 0, level->column_count - 1));
        vi row = vi_truncate(vf_clamp(y * (1 / CELL), 0, level->row_count - 1));
        vi_store(cells + i, vs_dot((vs)row, vs_pairs(level->column_count, 0)) + column);
    }
    int count = 0;
    for (int k = 0; k < lighting->mask_count; k++) {
        uint64_t mask = 0;
        for (int i = 0; i < ng_min(GROUP_SIZE, samples->count - first); i++)
            mask |= lighting->cell_masks[k][cells[i]];
        for (; mask; mask &= mask - 1)
            lights[count++] =
                get_scene_light(lighting->lights, k * LIGHT_MASK_BITS + __builtin_ctzll(mask));
    }
    return count;
}

void light_samples_add_direct(LightSamples *samples, const RenderView *view) {
    const Lighting *lighting = view->lighting;
    const SceneLight *lights[MAX_LIGHTS];
    int light_count = 0;
    for (int i = 0; i < samples->count; i += LANES) {
        if (i % GROUP_SIZE == 0)
            light_count = list_group_lights(samples, i, lighting, lights);
        Surface surface = {vf3_load(samples->position, i), vf3_load(samples->normal, i),
                           vf3_load(samples->tangent, i), vf3_load(samples->bitangent, i),
                           vf3_load(samples->ray, i)};
        LightSums sums;
        EACH_COLOR(c)
        sums.light[c] = sums.slope_u[c] = sums.slope_v[c] = sums.specular[c] = vf_splat(0);
        sums.weight = sums.half_u = sums.half_v = sums.half_squared = vf_splat(0);
        for (int k = 0; k < light_count; k++)
            add_light(&sums, &surface, lights[k]);
        vf moonlight = vf_load(samples->moonlight + i);
        if (vi_any(moonlight > 0))
            accumulate_light(&sums, &surface, vf3_splat(MOON_DIRECTION),
                             get_wrapped_cosine(&surface, vf3_splat(MOON_DIRECTION)), moonlight,
                             lighting->maps->level->moonlight);
        pack_samples(samples, i, &sums, &surface, view->exposure);
    }
}
