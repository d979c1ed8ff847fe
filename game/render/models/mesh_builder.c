/* Tessellates boxes and surfaces of revolution into quads, with a level of detail. */
#include "render/models/mesh_builder.h"

void mesh_set_transform(MeshBuilder *mesh, V3 origin, const Axes *axes, float radius) {
    const Projection *projection = &mesh->draw_list->projection;
    mesh->origin = origin;
    mesh->axes = *axes;
    mesh->pixels_per_meter =
        projection->focal_length / maxf(v3_length(v3_sub(origin, projection->eye)) - radius / 2, 1);
}

static V3 transform_to_world(const MeshBuilder *mesh, V3 local) {
    return v3_add(mesh->origin, axes_transform(&mesh->axes, local));
}

MeshBuilder mesh_translate(const MeshBuilder *mesh, V3 to) {
    MeshBuilder translated = *mesh;
    translated.origin = transform_to_world(mesh, to);
    return translated;
}

static void rotate_axes(V3 *from, V3 *toward, double angle) {
    float cosine = (float)ng_cos(angle), sine = (float)ng_sin(angle);
    V3 rotated = v3_madd(v3_scale(*from, cosine), *toward, sine);
    *toward = v3_madd(v3_scale(*toward, cosine), *from, -sine);
    *from = rotated;
}

MeshBuilder mesh_rotate_yaw(const MeshBuilder *mesh, double angle) {
    MeshBuilder rotated = *mesh;
    rotate_axes(&rotated.axes.forward, &rotated.axes.right, angle);
    return rotated;
}

MeshBuilder mesh_rotate_pitch(const MeshBuilder *mesh, double angle) {
    MeshBuilder rotated = *mesh;
    rotate_axes(&rotated.axes.forward, &rotated.axes.up, angle);
    return rotated;
}

MeshBuilder mesh_align_z(const MeshBuilder *mesh, V3 from, V3 direction) {
    MeshBuilder aligned = mesh_translate(mesh, from);
    V3 up = v3_normalize(axes_transform(&mesh->axes, direction));
    bool is_vertical = fabsf(v3_dot(up, mesh->axes.up)) > 0.9F;
    V3 right = v3_normalize(v3_cross(up, is_vertical ? mesh->axes.forward : mesh->axes.up));
    aligned.axes = (Axes){v3_cross(right, up), right, up};
    return aligned;
}

void mesh_set_texture(MeshBuilder *mesh, const Texture *texture, Rgb tint) {
    mesh->material = (Material){.texture = texture, .tint = tint, .heat = mesh->material.heat};
    mesh->fit_uv = false;
}

void mesh_set_builtin(MeshBuilder *mesh, BuiltinTexture builtin, Rgb tint) {
    mesh_set_texture(mesh, mesh->resources->builtin[builtin], tint);
    mesh->fit_uv =
        builtin == BUILTIN_CASING || builtin == BUILTIN_VENT || builtin == BUILTIN_SCREEN;
}

void mesh_set_emission(MeshBuilder *mesh, Rgb color, float strength) {
    /* Adding white lets the brightest emitters clip to white, as in a photograph. */
    Rgb desaturated = color_add(color, GRAY(0.012F * strength * rgb_get_luminance(color)));
    mesh->material.emission = color_scale(desaturated, strength * mesh->power);
}

void mesh_set_lamp(MeshBuilder *mesh, Rgb color, float strength) {
    mesh_set_builtin(mesh, BUILTIN_LAMP, GRAY(0.2F));
    mesh_set_emission(mesh, color, strength);
}

static Quad *submit_quad(const MeshBuilder *mesh, const V3 corners[4]) {
    return draw_list_add_quad(mesh->draw_list, corners, &mesh->material,
                              mesh->material.texture->aspect);
}

static Quad *add_mapped_quad(const MeshBuilder *mesh, const V3 corners[4]) {
    Quad *quad = submit_quad(mesh, corners);
    if (quad && mesh->fit_uv)
        quad_fit_texture(quad);
    else if (quad) {
        /* Texture coordinates are relative to the origin, so the texture moves with the model. */
        quad->u -= v3_dot(mesh->origin, quad->tangent) * quad->u_scale;
        quad->v -= v3_dot(mesh->origin, quad->bitangent) * quad->v_scale;
    }
    return quad;
}

Quad *mesh_add_quad(const MeshBuilder *mesh, V3 a, V3 b, V3 c, V3 d) {
    return add_mapped_quad(mesh, (V3[]){transform_to_world(mesh, a), transform_to_world(mesh, b),
                                        transform_to_world(mesh, c), transform_to_world(mesh, d)});
}

void mesh_add_rect(const MeshBuilder *mesh, V3 center, float width, float height) {
    float left = center.y + width / 2, right = center.y - width / 2;
    float top = center.z + height / 2, bottom = center.z - height / 2, x = center.x;
    quad_fit_texture(mesh_add_quad(mesh, v3(x, left, top), v3(x, right, top), v3(x, right, bottom),
                                   v3(x, left, bottom)));
}

void mesh_add_aabb(const MeshBuilder *mesh, V3 low, V3 high) {
    /* Bits 0, 1 and 2 of a corner's index select `high` in x, y and z. */
    static const uint8_t sides[6][4] = {{7, 5, 1, 3}, {4, 6, 2, 0}, {6, 7, 3, 2},
                                        {5, 4, 0, 1}, {4, 5, 7, 6}, {2, 3, 1, 0}};
    V3 corners[8] = {transform_to_world(mesh, low)}, size = v3_sub(high, low);
    corners[1] = v3_madd(corners[0], mesh->axes.forward, size.x);
    for (int i = 0; i < 2; i++)
        corners[2 + i] = v3_madd(corners[i], mesh->axes.right, size.y);
    for (int i = 0; i < 4; i++)
        corners[4 + i] = v3_madd(corners[i], mesh->axes.up, size.z);
    for (int i = 0; i < 6; i++) {
        const uint8_t *side = sides[i];
        add_mapped_quad(
            mesh, (V3[]){corners[side[0]], corners[side[1]], corners[side[2]], corners[side[3]]});
    }
}

void mesh_add_box(const MeshBuilder *mesh, V3 base, V3 size) {
    V3 low = v3(base.x - size.x / 2, base.y - size.y / 2, base.z);
    mesh_add_aabb(mesh, low, v3_add(low, size));
}

void mesh_add_beveled_box(const MeshBuilder *mesh, V3 base, V3 size, float bevel) {
    bevel = minf(bevel, 0.45F * minf(minf(size.x, size.y), size.z));
    if (!mesh_is_resolvable(mesh, bevel / 2)) {
        mesh_add_box(mesh, base, size);
        return;
    }
    static const V3 signs[] = {{1, -1, 0}, {1, 1, 0}, {-1, 1, 0}, {-1, -1, 0}};
    V3 top[4], upper[8], lower[8];
    for (int i = 0; i < 8; i++) {
        V3 sign = signs[(i + 1) / 2 % 4];
        V3 inner = v3(base.x + sign.x * (size.x / 2 - bevel),
                      base.y + sign.y * (size.y / 2 - bevel), base.z);
        V3 outward = i / 2 % 2 ? v3(0, sign.y, 0) : v3(sign.x, 0, 0);
        top[(i + 1) / 2 % 4] = transform_to_world(mesh, v3(inner.x, inner.y, base.z + size.z));
        lower[i] = transform_to_world(mesh, v3_madd(inner, outward, bevel));
        upper[i] = v3_madd(lower[i], mesh->axes.up, size.z - bevel);
    }
    MeshBuilder edge = *mesh;
    if (mesh->fit_uv)
        mesh_set_builtin(&edge, BUILTIN_PAINT, color_scale(mesh->material.tint, 0.6F));
    for (int i = 0; i < 8; i++) {
        int next = (i + 1) % 8;
        add_mapped_quad(i % 2 ? &edge : mesh, (V3[]){upper[next], upper[i], lower[i], lower[next]});
        add_mapped_quad(&edge,
                        (V3[]){top[(i + 2) / 2 % 4], top[(i + 1) / 2 % 4], upper[i], upper[next]});
    }
    add_mapped_quad(mesh, top);
    for (int i = 0; base.z + mesh->origin.z > 0.01F && i < 3; i++)
        add_mapped_quad(&edge, (V3[]){lower[7 - i], lower[6 - i], lower[i + 1], lower[i]});
}

/* Level of detail: the stride through MeshResources.circle for a circle of `radius`. */
static int get_circle_stride(const MeshBuilder *mesh, float radius) {
    float pixels = radius * mesh->pixels_per_meter;
    return pixels < 3     ? 12
           : pixels < 9   ? 8
           : pixels < 20  ? 6
           : pixels < 50  ? 4
           : pixels < 110 ? 3
                          : 2;
}

static void get_ring_vertices(const MeshBuilder *mesh, Ring ring, int stride,
                              V3 vertices[CIRCLE_STEPS + 1]) {
    V3 center = v3_madd(mesh->origin, mesh->axes.up, ring.z);
    V3 forward = v3_scale(mesh->axes.forward, ring.radius),
       right = v3_scale(mesh->axes.right, ring.radius);
    for (int i = 0; i * stride <= CIRCLE_STEPS; i++) {
        V3 direction = mesh->resources->circle[i * stride];
        vertices[i] = v3_madd(v3_madd(center, forward, direction.x), right, direction.y);
    }
}

/* The sine of the profile's angle at ring `i`, or 0 at an end or a crease. */
static float get_profile_curvature(const Ring *rings, int count, int i) {
    if (i == 0 || i == count - 1)
        return 0;
    V3 before =
        v3_normalize(v3(rings[i].radius - rings[i - 1].radius, rings[i].z - rings[i - 1].z, 0));
    V3 after =
        v3_normalize(v3(rings[i + 1].radius - rings[i].radius, rings[i + 1].z - rings[i].z, 0));
    return v3_dot(before, after) > 0.75F ? v3_cross(before, after).z : 0;
}

static void add_band(const MeshBuilder *mesh, const V3 *lower, const V3 *upper, int sides,
                     float radius, float curvature_v) {
    float width = 2 * (float)NG_PI * radius / (float)sides;
    for (int i = 0; i < sides; i++) {
        Quad *quad = submit_quad(mesh, (V3[]){upper[i + 1], upper[i], lower[i], lower[i + 1]});
        if (!quad)
            continue;
        quad->u =
            (v3_dot(v3_sub(upper[i + 1], quad->center), quad->tangent) - i * width) * quad->u_scale;
        quad->v = v3_dot(v3_sub(upper[i + 1], mesh->origin), quad->bitangent) * quad->v_scale;
        quad->curvature_u = v3_length(v3_cross(quad->normal, mesh->axes.up)) / maxf(radius, 1e-3F);
        quad->curvature_v = curvature_v;
    }
}

static void add_disc(const MeshBuilder *mesh, const V3 *vertices, int sides, bool faces_down) {
    MeshBuilder unfitted = *mesh;
    unfitted.fit_uv = false;
    for (int i = 0; i < sides / 2 - 1; i++) {
        V3 a = vertices[i], b = vertices[i + 1], c = vertices[sides - 2 - i],
           d = vertices[sides - 1 - i];
        add_mapped_quad(&unfitted, faces_down ? (V3[]){a, d, c, b} : (V3[]){d, a, b, c});
    }
}

void mesh_add_lathe(const MeshBuilder *mesh, const Ring *rings, int count) {
    float max_radius = 0;
    for (int i = 0; i < count; i++)
        max_radius = maxf(max_radius, rings[i].radius);
    int stride = get_circle_stride(mesh, max_radius), sides = CIRCLE_STEPS / stride;
    V3 vertices[2][CIRCLE_STEPS + 1];
    get_ring_vertices(mesh, rings[0], stride, vertices[0]);
    for (int i = 1; i < count; i++) {
        Ring from = rings[i - 1], to = rings[i];
        V3 *lower = vertices[(i - 1) % 2], *upper = vertices[i % 2];
        get_ring_vertices(mesh, to, stride, upper);
        if (from.z == to.z && from.radius * to.radius == 0) {
            add_disc(mesh, to.radius > 0 ? upper : lower, sides, to.radius > 0);
            continue;
        }
        float turn =
            (get_profile_curvature(rings, count, i - 1) + get_profile_curvature(rings, count, i)) /
            2;
        float length = v3_length(v3(to.radius - from.radius, to.z - from.z, 1e-4F));
        add_band(mesh, lower, upper, sides, (from.radius + to.radius) / 2, turn / length);
    }
}

/* One quad that faces the eye, with a cylinder's normals. */
static void add_billboard(const MeshBuilder *mesh, V3 from, V3 to, float radius) {
    V3 side = v3_scale(
        v3_normalize(v3_cross(v3_sub(from, to), v3_sub(mesh->draw_list->projection.eye, from))),
        radius);
    Quad *quad = submit_quad(
        mesh, (V3[]){v3_sub(to, side), v3_add(to, side), v3_add(from, side), v3_sub(from, side)});
    if (quad)
        quad->curvature_u = 0.5F / radius;
}

void mesh_add_tube(const MeshBuilder *mesh, V3 from, V3 to, float radius) {
    if (!mesh_is_resolvable(mesh, radius / 3)) {
        add_billboard(mesh, transform_to_world(mesh, from), transform_to_world(mesh, to), radius);
        return;
    }
    V3 along = v3_sub(to, from);
    MeshBuilder tube = mesh_align_z(mesh, from, along);
    MESH_ADD_LATHE(&tube, {radius, 0}, {radius, v3_length(along)});
}

void mesh_add_cylinder(const MeshBuilder *mesh, V3 base, float radius, float height) {
    MeshBuilder cylinder = mesh_translate(mesh, base);
    MESH_ADD_LATHE(&cylinder, {0, 0}, {radius, 0}, {radius, height}, {0, height});
}

void mesh_add_ellipsoid(const MeshBuilder *mesh, V3 center, float radius, float half_height) {
    Ring rings[CIRCLE_STEPS / 2 + 1];
    int count = 0, stride = ng_min(get_circle_stride(mesh, radius), 8);
    for (int step = 0; step <= CIRCLE_STEPS / 2; step += stride) {
        V3 direction = mesh->resources->circle[step];
        rings[count++] = (Ring){fabsf(direction.y) * radius, -direction.x * half_height};
    }
    MeshBuilder ellipsoid = mesh_translate(mesh, center);
    mesh_add_lathe(&ellipsoid, rings, count);
}
