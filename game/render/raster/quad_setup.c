/* Quad setup: near-plane clipping, bounding boxes, edge functions and attribute planes. */
#include "render/raster/quad_setup.h"

constexpr float NEAR_PLANE = 0.02F;
/* Quads overlap by this fraction of a pixel, so that no subsample falls between two neighbors. */
constexpr float EDGE_OVERLAP = 1.0F / 64;

/* The dot product of each pixel's ray with `vector`. */
static PlaneEquation project_vector(const Projection *projection, V3 vector) {
    return (PlaneEquation){v3_dot(vector, projection->step_x), v3_dot(vector, projection->step_y),
                           v3_dot(vector, projection->top_left_ray)};
}

/* Clips to the near plane, and bounds the rest in pixels from the frame's center and in 1/z. Edge
 * functions are homogeneous, so only the bounds need clipping. */
static void get_clipped_bounds(const V3 offsets[4], const Projection *projection, V3 *low,
                               V3 *high) {
    V3 x_axis = v3_scale(projection->step_x, 1 / v3_dot(projection->step_x, projection->step_x));
    V3 y_axis = v3_scale(projection->step_y, 1 / v3_dot(projection->step_y, projection->step_y));
    V3 vertices[4];
    for (int i = 0; i < 4; i++)
        vertices[i] = v3(v3_dot(offsets[i], x_axis), v3_dot(offsets[i], y_axis),
                         v3_dot(offsets[i], projection->forward));
    *low = v3(INFINITY, INFINITY, INFINITY);
    *high = v3_scale(*low, -1);
    for (int i = 0; i < 4; i++) {
        V3 from = vertices[i], to = vertices[(i + 1) % 4], clipped[2];
        int count = 0;
        if (from.z >= NEAR_PLANE)
            clipped[count++] = from;
        if ((from.z >= NEAR_PLANE) != (to.z >= NEAR_PLANE))
            clipped[count++] =
                v3_madd(from, v3_sub(to, from), (NEAR_PLANE - from.z) / (to.z - from.z));
        for (int k = 0; k < count; k++) {
            V3 point =
                v3_scale(v3(clipped[k].x, clipped[k].y, 1), 1 / maxf(clipped[k].z, NEAR_PLANE));
            *low = v3_min(*low, point);
            *high = v3_max(*high, point);
        }
    }
}

static PlaneEquation get_edge_function(const Projection *projection, V3 offset, V3 direction) {
    PlaneEquation edge = project_vector(projection, v3_cross(direction, offset));
    float norm = fabsf(edge.dadx) + fabsf(edge.dady);
    if (norm < 1e-20F)
        return (PlaneEquation){0, 0, edge.a0 >= 0 ? INT16_MAX : -INT16_MAX};
    float scale = 1 / norm;
    return (PlaneEquation){edge.dadx * scale, edge.dady * scale, edge.a0 * scale + EDGE_OVERLAP};
}

PixelBounds screen_quad_setup(ScreenQuad *quad, const Quad *source, const Projection *projection) {
    V3 offsets[4], low, high;
    for (int i = 0; i < 4; i++)
        offsets[i] = v3_sub(source->corners[i], projection->eye);
    float distance = v3_dot(source->normal, offsets[0]);
    if (!(distance < -1e-4F))
        return EMPTY_BOUNDS;
    get_clipped_bounds(offsets, projection, &low, &high);
    float center_x = 0.5F * projection->width, center_y = 0.5F * projection->height;
    if (!(low.x < center_x && high.x > -center_x && low.y < center_y && high.y > -center_y))
        return EMPTY_BOUNDS;

    for (int i = 0; i < 4; i++)
        quad->edges[i] = get_edge_function(
            projection, offsets[i], v3_sub(source->corners[(i + 1) % 4], source->corners[i]));
    quad->inverse_depth = project_vector(projection, v3_scale(source->normal, 1 / distance));
    quad->min_inverse_depth = low.z;
    quad->max_inverse_depth = high.z;
    V3 u = v3_scale(source->tangent, source->u_scale);
    V3 v = v3_scale(source->bitangent, source->v_scale);
    quad->u = project_vector(projection, u);
    quad->v = project_vector(projection, v);
    quad->eye_u = (float)ng_fract(source->u - v3_dot(u, offsets[0]));
    quad->eye_v = (float)ng_fract(source->v - v3_dot(v, offsets[0]));
    quad->source = source;
    return (PixelBounds){(int16_t)clampf(center_x + low.x, 0, projection->width - 1),
                         (int16_t)clampf(center_x + high.x, 0, projection->width - 1),
                         (int16_t)clampf(center_y + low.y, 0, projection->height - 1),
                         (int16_t)clampf(center_y + high.y, 0, projection->height - 1)};
}
