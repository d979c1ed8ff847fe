/* Volumetric lighting and fog: in-scattering and transmittance from the eye to each light sample.
 */
#include "render/shading/shading_math.h"

/* Scattering strengths of a point light and of a spotlight, at SceneLight.beam = 1. */
constexpr float HALO_STRENGTH = 0.0075F;
constexpr float BEAM_STRENGTH = 0.032F;
/* In meters. Removes the singularity at the light, which the tile corners would undersample. */
constexpr float SOURCE_RADIUS = 0.16F;
constexpr int FOG_STEP_COUNT = 4;

/* A cone that bounds every ray of the bin, up to its farthest sample. */
typedef struct {
    V3 eye, axis;
    float slope, length;
} RayCone;

static RayCone get_ray_cone(const LightSamples *samples, const BinContext *bin,
                            const Projection *projection) {
    RayCone cone = {projection->eye,
                    v3_normalize(projection_get_ray(projection, bin->x + BIN_SIZE / 2.0F,
                                                    bin->y + BIN_SIZE / 2.0F)),
                    0.75F * BIN_SIZE / projection->focal_length, 0};
    vf farthest = {};
    for (int i = 0; i < samples->count; i += LANES)
        farthest = vf_max(farthest,
                          (vf)(vi_load(samples->distance + i) & (vi_iota() + i < samples->count)));
    for (int i = 0; i < LANES; i++)
        cone.length = maxf(cone.length, farthest[i]);
    return cone;
}

static bool intersects_sphere(const RayCone *cone, V3 center, float radius) {
    V3 offset = v3_sub(center, cone->eye);
    float along = clampf(v3_dot(offset, cone->axis), 0, cone->length);
    V3 gap = v3_madd(offset, cone->axis, -along);
    float limit = radius + (along + radius) * cone->slope;
    return v3_dot(gap, gap) < limit * limit;
}

/* A narrow spotlight scatters as a beam; a wide one as a point light, attenuated by its cone. */
static bool has_beam(const SceneLight *light) {
    return light->cos_outer > 0.3F;
}

static float get_scatter_radius(const SceneLight *light) {
    return has_beam(light) ? 0.85F * light->radius : minf(0.4F * light->radius, 3.5F);
}

static bool intersects_light(const RayCone *cone, const SceneLight *light) {
    constexpr int SPHERE_COUNT = 4;
    float radius = get_scatter_radius(light);
    if (light->beam <= 0 || !intersects_sphere(cone, light->position, radius))
        return false;
    if (!has_beam(light))
        return true;
    float slope = sqrtf(1 - light->cos_outer * light->cos_outer) / light->cos_outer;
    float step = radius / SPHERE_COUNT;
    for (int i = 0; i < SPHERE_COUNT; i++) {
        float width = slope * step * (i + 1);
        if (intersects_sphere(cone, v3_madd(light->position, light->direction, step * (i + 0.5F)),
                              sqrtf(width * width + step * step / 4)))
            return true;
    }
    return false;
}

/* An interval of distances along each ray. */
typedef struct {
    vf near, far;
} RayInterval;

/* A ray from below the floor belongs to the reflection, and starts at z = 0. */
INLINE RayInterval get_ray_interval(const LightSamples *samples, int i, V3 eye) {
    vf near = {};
    if (eye.z < 0)
        near = -eye.z / vf_max(vf_load(samples->ray[2] + i), vf_splat(1e-3F));
    return (RayInterval){near, vf_load(samples->distance + i)};
}

INLINE RayInterval clip_to_cone(RayInterval interval, const SceneLight *light, V3 from, vf3 ray,
                                vf closest) {
    float squared = light->cos_outer * light->cos_outer, axial = v3_dot(from, light->direction);
    vf along = vf3_dot(ray, vf3_splat(light->direction));
    vf a = along * along - squared, b = along * axial + squared * closest;
    a = vf_select(vf_abs(a) < 1e-6F, vf_splat(1e-6F), a);
    vf root = vf_sqrt(vf_max_zero(b * b - a * (axial * axial - squared * v3_dot(from, from))));
    vf scale = 1 / a, t0 = (-b - root) * scale, t1 = (root - b) * scale;
    /* A ray whose direction lies within the cone's angle leaves the interval open at one end. */
    vi outward = (a > 0) & (along > 0), inward = (a > 0) & (along <= 0);
    return (RayInterval){vf_select(inward, interval.near, vf_max(interval.near, t1)),
                         vf_select(outward, interval.far, vf_min(interval.far, t0))};
}

/* Single scattering, integrated in closed form along the ray. The cone and the shadow map are
 * sampled once, at the median of the integral. */
static void add_light_scattering(LightSamples *samples, const SceneLight *light, V3 eye) {
    V3 from = v3_sub(eye, light->position);
    float radius = get_scatter_radius(light);
    float strength = light->beam * (has_beam(light) ? BEAM_STRENGTH : HALO_STRENGTH);
    for (int i = 0; i < samples->count; i += LANES) {
        vf3 ray = vf3_load(samples->ray, i);
        vf closest = -vf3_dot(ray, vf3_splat(from));
        vf gap_squared = vf_max_zero(v3_dot(from, from) - closest * closest);
        vf chord = vf_sqrt(vf_max_zero(radius * radius - gap_squared));
        RayInterval lit = get_ray_interval(samples, i, eye);
        lit = (RayInterval){vf_max(lit.near, closest - chord), vf_min(lit.far, closest + chord)};
        if (has_beam(light))
            lit = clip_to_cone(lit, light, from, ray, closest);
        vi is_hit = lit.far > lit.near;
        if (!vi_any(is_hit))
            continue;
        gap_squared += SOURCE_RADIUS * SOURCE_RADIUS;
        vf start = lit.near - closest, end = lit.far - closest, gap = vf_sqrt(gap_squared);
        start /= vf_sqrt(gap_squared + start * start);
        end /= vf_sqrt(gap_squared + end * end);
        vf median = 0.5F * (start + end);
        vf distance = closest + gap * median / vf_sqrt(1.000001F - median * median);
        vf3 offset = vf3_madd(vf3_splat(from), ray, distance);
        vf squared = vf3_dot(offset, offset),
           falloff = vf_max_zero(1 - squared * (1 / (radius * radius)));
        vf scattered =
            (end - start) / gap * falloff * falloff * strength * light_sample_shadow(light, offset);
        /* The phase function favors forward scattering. */
        if (light_is_spot(light))
            scattered *= light_evaluate_cone(light, vf3_dot(offset, vf3_splat(light->direction)) /
                                                        vf_sqrt(squared + 1e-6F)) *
                         (1 - 0.8F * vf3_dot(ray, vf3_splat(light->direction)));
        scattered = (vf)((vi)scattered & is_hit);
        EACH_COLOR(c)
        vf_store(samples->inscatter[c] + i,
                 vf_load(samples->inscatter[c] + i) + scattered * rgb_get_channel(light->color, c));
    }
}

/* A piecewise parabola from -1 to 1 with a period of 1. */
INLINE vf approximate_sine(vf turns) {
    vf phase = turns - vf_floor(turns) - 0.5F;
    return phase * (8 - 16 * vf_abs(phase));
}

/* Animated turbulence that fades at the sides and the top. It is periodic in FOG_PERIOD. */
INLINE vf get_fog_density(const FogVolume *fog, vf3 position, float time) {
    vf side = vf_min(vf_min(position.x - fog->low.x, fog->high.x - position.x),
                     vf_min(position.y - fog->low.y, fog->high.y - position.y));
    vf edge = vf_saturate(side * 1.1F) * vf_saturate((fog->high.z - position.z) * 0.9F);
    vf height = position.z - fog->rise_speed * time;
    vf wave0 = approximate_sine(0.23F * position.x + 0.19F * position.y + 0.3F * height);
    vf wave1 =
        approximate_sine(0.47F * position.y - 0.37F * position.x + 0.2F * wave0 + 0.05F * time);
    vf wave2 = approximate_sine(0.55F * height + 0.29F * position.x + 0.24F * wave1);
    return edge * vf_max_zero(edge + 0.3F + 0.5F * wave2 + 0.35F * wave0 * wave1);
}

INLINE RayInterval clip_to_slab(RayInterval interval, float low, float high, vf ray) {
    vf scale = 1 / vf_select(vf_abs(ray) < 1e-6F, vf_splat(1e-6F), ray);
    vf t0 = low * scale, t1 = high * scale;
    return (RayInterval){vf_max(interval.near, vf_min(t0, t1)),
                         vf_min(interval.far, vf_max(t0, t1))};
}

static void add_fog_volume(LightSamples *samples, const FogVolume *fog, const RenderView *view) {
    V3 eye = view->projection.eye, low = v3_sub(fog->low, eye), high = v3_sub(fog->high, eye);
    for (int i = 0; i < samples->count; i += LANES) {
        vf3 ray = vf3_load(samples->ray, i);
        RayInterval inside = clip_to_slab(get_ray_interval(samples, i, eye), low.x, high.x, ray.x);
        inside = clip_to_slab(clip_to_slab(inside, low.y, high.y, ray.y), low.z, high.z, ray.z);
        vi is_hit = inside.far > inside.near;
        if (!vi_any(is_hit))
            continue;
        vf length = inside.far - inside.near, depth = {}, nearest = {};
        /* Ray marching. Steps grow with distance, because the nearest detail dominates. */
        for (int step = FOG_STEP_COUNT - 1; step >= 0; step--) {
            float t = (step + 0.5F) / FOG_STEP_COUNT;
            vf3 position = vf3_madd(vf3_splat(eye), ray, inside.near + length * (t * t));
            vf density = get_fog_density(fog, position, view->time);
            depth += density * (2 * t / FOG_STEP_COUNT);
            nearest = 0.5F * (nearest + density);
        }
        depth = (vf)((vi)(depth * length * fog->density) & is_hit);
        vf transmitted = 1 / (1 + depth * (1 + depth * (0.5F + 0.2F * depth)));
        vf opacity = (vf)((vi)((1 - transmitted) * (0.45F + 0.7F * nearest)) & is_hit);
        vf transmittance = vf_load(samples->transmittance + i);
        vf_store(samples->transmittance + i, transmittance * transmitted);
        /* Fog amplifies the beams that cross it. Scaling that gain by the transmittance so far
         * prevents exponential growth with the number of volumes on a ray. */
        vf gain = transmitted + 2.5F * opacity * transmittance;
        EACH_COLOR(c) {
            vf haze = vf_load(samples->inscatter[c] + i);
            vf_store(samples->inscatter[c] + i,
                     haze * gain + opacity * rgb_get_channel(fog->color, c));
        }
    }
}

/* Blends to Level.haze with distance, and to the sky panorama beyond the level. */
static void add_distance_fog(LightSamples *samples, const RenderView *view, bool has_sky) {
    const Level *level = view->lighting->maps->level;
    for (int i = 0; i < samples->count; i += 2 * LANES) {
        vf sky[2][TEXEL_CHANNELS], u[2], v[2];
        for (int half = 0; half < 2 && has_sky; half++) {
            vf3 ray = vf3_load(samples->ray, i + half * LANES);
            u[half] = vf_to_diamond_angle(ray.x, ray.y);
            v[half] = 0.99F - 0.99F * vf_max_zero(ray.z);
        }
        if (has_sky)
            mip_sample(view->sky, u, v, sky);
        for (int half = 0; half < 2; half++) {
            int k = i + half * LANES;
            vf distance = vf_load(samples->distance + k),
               transmittance = vf_load(samples->transmittance + k);
            vf ratio = distance * (1 / (float)level->visibility);
            vf transmitted = vf_saturate((VIEW_DISTANCE - distance) * 0.05F) /
                             (1 + ratio * (0.7F + 0.3F * ratio));
            vi is_sky = distance > SKY_DISTANCE / 2;
            EACH_COLOR(c) {
                vf haze = (1 - transmitted) * rgb_get_channel(level->haze, c);
                if (has_sky)
                    haze = vf_select(is_sky, 0.8F * sky[half][c] * sky[half][c], haze);
                vf_store(samples->inscatter[c] + k,
                         vf_load(samples->inscatter[c] + k) + haze * transmittance);
            }
            if (has_sky)
                transmitted = vf_select(is_sky, sky[half][TEXEL_EMISSION], transmitted);
            vf_store(samples->transmittance + k, transmittance * transmitted);
        }
    }
}

void light_samples_add_volumetrics(LightSamples *samples, const BinContext *bin,
                                   const RenderView *view) {
    const Lighting *lighting = view->lighting;
    RayCone cone = get_ray_cone(samples, bin, &view->projection);
    for (int i = 0; i < samples->count + LANES; i += LANES) {
        vf3_store(samples->inscatter, i, vf3_splat(v3(0, 0, 0)));
        vf_store(samples->transmittance + i, vf_splat(1));
    }
    for (guint i = 0; i < lighting->lights->len; i++) {
        const SceneLight *light = get_scene_light(lighting->lights, i);
        if (intersects_light(&cone, light))
            add_light_scattering(samples, light, cone.eye);
    }
    for (guint i = 0; i < lighting->fog_volumes->len; i++) {
        const FogVolume *fog = &g_array_index(lighting->fog_volumes, FogVolume, i);
        V3 half = v3_scale(v3_sub(fog->high, fog->low), 0.5F);
        if (intersects_sphere(&cone, v3_add(fog->low, half), v3_length(half)))
            add_fog_volume(samples, fog, view);
    }
    add_distance_fog(samples, view, view->sky && cone.length > SKY_DISTANCE / 2);
}
