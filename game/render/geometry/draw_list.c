/* Back-face culling, tangent frames and planar texture mapping for the draw list. */
#include "render/geometry/draw_list.h"

#include <glib.h>

constexpr int INITIAL_CAPACITY = 16384;
/* The width of one repeat of a texture. */
constexpr float TEXTURE_METERS = 2;

Quad *draw_list_add_quad(DrawList *list, const V3 corners[4], const Material *material,
                         float texture_aspect) {
    V3 diagonal = v3_sub(corners[2], corners[0]), antidiagonal = v3_sub(corners[1], corners[3]);
    V3 normal = v3_cross(antidiagonal, diagonal), eye = list->projection.eye;
    bool is_front_facing = v3_dot(normal, v3_sub(eye, corners[0])) > 0 ||
                           v3_dot(normal, v3_sub(v3_flip_z(eye), corners[0])) > 0;
    list->submitted_count++;
    if (!is_front_facing)
        return nullptr;
    if (list->count == list->capacity) {
        list->capacity = ng_max(2 * list->capacity, INITIAL_CAPACITY);
        list->quads = g_renew(Quad, list->quads, list->capacity);
    }
    Quad *quad = &list->quads[list->count++];
    memcpy(quad->corners, corners, sizeof quad->corners);
    quad->center =
        v3_scale(v3_add(v3_add(corners[0], corners[1]), v3_add(corners[2], corners[3])), 0.25F);
    quad->normal = v3_normalize(normal);
    quad->tangent = v3_normalize(v3_add(diagonal, antidiagonal));
    quad->bitangent = v3_cross(quad->normal, quad->tangent);
    quad->u_scale = 1 / TEXTURE_METERS;
    quad->v_scale = texture_aspect / TEXTURE_METERS;
    quad->u = v3_dot(corners[0], quad->tangent) * quad->u_scale;
    quad->v = v3_dot(corners[0], quad->bitangent) * quad->v_scale;
    quad->curvature_u = quad->curvature_v = 0;
    quad->material = *material;
    return quad;
}

void quad_fit_texture(Quad *quad) {
    constexpr float MIN_SIDE = 0.02F;
    if (!quad)
        return;
    quad->u = quad->v = 0;
    quad->u_scale = 1 / maxf(v3_length(v3_sub(quad->corners[1], quad->corners[0])), MIN_SIDE);
    quad->v_scale = 1 / maxf(v3_length(v3_sub(quad->corners[3], quad->corners[0])), MIN_SIDE);
}
