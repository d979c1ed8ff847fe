/* Furniture props and gallery exhibits. */
#include "render/models/props.h"

static void draw_monitor(const MeshBuilder *mesh, V3 foot, double turn, Rgb glow) {
    MeshBuilder translated = mesh_translate(mesh, foot),
                monitor = mesh_rotate_yaw(&translated, turn);
    mesh_set_builtin(&monitor, BUILTIN_PAINT, GRAY(0.05F));
    mesh_add_box(&monitor, v3(-0.03F, 0, 0), v3(0.04F, 0.06F, 0.2F));
    mesh_add_box(&monitor, v3(0, 0, 0.1F), v3(0.03F, 0.56F, 0.36F));
    mesh_set_builtin(&monitor, BUILTIN_SCREEN, GRAY(0.3F));
    mesh_set_emission(&monitor, glow, 3.5F);
    mesh_add_rect(&monitor, v3(0.018F, 0, 0.28F), 0.52F, 0.32F);
}

/* Rotates `mesh` and swaps `*size` if needed, so that the prop's longer side is along y. */
static MeshBuilder align_long_side(const MeshBuilder *mesh, V3 *size) {
    bool turn = size->x > size->y;
    *size = turn ? v3(size->y, size->x, size->z) : *size;
    return mesh_rotate_yaw(mesh, turn ? NG_PI / 2 : 0);
}

static void draw_desk(MeshBuilder *prop, V3 size) {
    MeshBuilder mesh = align_long_side(prop, &size);
    mesh_set_texture(&mesh, mesh.texture, mesh.color);
    mesh_add_beveled_box(&mesh, v3(0, 0, size.z - 0.06F), v3(size.x, size.y, 0.06F), 0.015F);
    mesh_set_builtin(&mesh, BUILTIN_CASING, GRAY(0.5F));
    BOTH_SIDES(side)
    mesh_add_box(&mesh, v3(0, side * 0.34F * size.y, 0),
                 v3(0.88F * size.x, 0.28F * size.y, size.z - 0.06F));
    mesh_add_box(&mesh, v3(-0.4F * size.x, 0, 0.1F), v3(0.03F, 0.4F * size.y, size.z - 0.16F));
    mesh_set_builtin(&mesh, BUILTIN_VENT, GRAY(0.3F));
    mesh_add_box(&mesh, v3(0.22F * size.x, 0, size.z), v3(0.15F, 0.44F, 0.02F));
    BOTH_SIDES(side)
    draw_monitor(&mesh, v3(-0.15F * size.x, side * 0.3F, size.z), -0.22 * side,
                 side < 0 ? CYAN : GREEN);
}

static void draw_console(MeshBuilder *prop, V3 size) {
    MeshBuilder mesh = align_long_side(prop, &size);
    int count = count_segments(size.y, 0.8F);
    float width = size.y / count, desk = 0.62F * size.z;
    for (int i = 0; i < count; i++) {
        float y = get_segment_center(size.y, count, i);
        mesh_set_builtin(&mesh, BUILTIN_CASING, color_scale(mesh.color, 0.4F));
        mesh_add_beveled_box(&mesh, v3(0, y, 0), v3(size.x, width, desk), 0.03F);
        mesh_add_beveled_box(&mesh, v3(-0.36F * size.x, y, desk),
                             v3(0.26F * size.x, width, size.z - desk), 0.03F);
        MeshBuilder translated = mesh_translate(&mesh, v3(0.04F * size.x, y, 0.8F * size.z)),
                    slope = mesh_rotate_pitch(&translated, 0.9);
        mesh_set_builtin(&slope, BUILTIN_PAINT, GRAY(0.06F));
        mesh_add_aabb(&slope, v3(-0.12F, -0.48F * width, -0.4F * size.x),
                      v3(0, 0.48F * width, 0.34F * size.x));
        mesh_set_builtin(&slope, BUILTIN_SCREEN, GRAY(0.3F));
        mesh_set_emission(&slope, i % 2 ? AMBER : CYAN, 3.5F);
        mesh_add_rect(&slope, v3(0.004F, 0, -0.03F * size.x), 0.86F * width, 0.64F * size.x);
    }
}

static void draw_locker(MeshBuilder *prop, V3 size) {
    MeshBuilder mesh = align_long_side(prop, &size);
    int count = count_segments(size.y, 0.45F);
    for (int i = 0; i < count; i++) {
        float y = get_segment_center(size.y, count, i), width = size.y / count;
        mesh_set_builtin(&mesh, BUILTIN_CASING, mesh.color);
        mesh_add_box(&mesh, v3(0, y, 0), v3(size.x, width, size.z));
        mesh_set_builtin(&mesh, BUILTIN_VENT, mesh.color);
        BOTH_SIDES(side)
        mesh_add_box(&mesh, v3(side * size.x / 2, y, 0.76F * size.z),
                     v3(0.012F, 0.6F * width, 0.12F * size.z));
    }
}

static void draw_bench(MeshBuilder *prop, V3 size) {
    MeshBuilder mesh = align_long_side(prop, &size);
    mesh_set_texture(&mesh, mesh.texture, mesh.color);
    for (int i = 0; i < 3; i++)
        mesh_add_beveled_box(&mesh, v3(get_segment_center(size.x, 3, i), 0, size.z - 0.07F),
                             v3(0.3F * size.x, size.y, 0.07F), 0.015F);
    mesh_set_builtin(&mesh, BUILTIN_STEEL, GRAY(0.4F));
    BOTH_SIDES(side)
    mesh_add_box(&mesh, v3(0, side * 0.38F * size.y, 0), v3(0.9F * size.x, 0.07F, size.z - 0.07F));
}

/* A two-sided leaf that arches along the x axis. */
static void draw_frond(const MeshBuilder *mesh, float length, float rise) {
    static const float widths[] = {0.01F, 0.09F, 0.12F, 0.09F, 0.002F};
    for (int i = 0; i < NG_COUNT(widths) - 1; i++) {
        V3 ends[2][2];
        for (int k = 0; k < 4; k++) {
            int joint = i + k / 2;
            float along = (float)joint / (NG_COUNT(widths) - 1);
            ends[k / 2][k % 2] = v3(length * along * (0.4F + 0.6F * along),
                                    (k % 2 ? 1 : -1) * widths[i + k / 2] * (0.5F + length / 2),
                                    rise * along * (2.5F - 1.6F * along));
        }
        mesh_add_quad(mesh, ends[0][0], ends[1][0], ends[1][1], ends[0][1]);
        mesh_add_quad(mesh, ends[0][1], ends[1][1], ends[1][0], ends[0][0]);
    }
}

static void draw_planter(MeshBuilder *mesh, V3 size) {
    constexpr int FROND_COUNT = 18;
    float r = minf(size.x, size.y) / 2, rim = minf(0.55F, 0.6F * size.z);
    mesh_set_texture(mesh, mesh->texture, mesh->color);
    MESH_ADD_LATHE(mesh, {0.7F * r, 0}, {r, rim}, {0.88F * r, rim}, {0.86F * r, rim - 0.06F},
                   {0, rim - 0.06F});
    MeshBuilder soil = mesh_translate(mesh, v3(0, 0, rim - 0.06F));
    for (int i = 0; i < FROND_COUNT; i++) {
        float age = (float)i / FROND_COUNT;
        MeshBuilder frond = mesh_rotate_yaw(&soil, 2.4 * i);
        mesh_set_builtin(&frond, BUILTIN_PAINT,
                         (Rgb){0.16F - 0.13F * age, 0.5F - 0.25F * age, 0.06F});
        draw_frond(&frond, r * (0.7F + 1.3F * age), (size.z - rim + 0.7F) * (1.15F - 0.7F * age));
    }
}

static void draw_ball(MeshBuilder *mesh, V3 size) {
    mesh_set_texture(mesh, mesh->texture, mesh->color);
    mesh_set_emission(mesh, mesh->color, 3);
    mesh_add_ellipsoid(mesh, v3(0, 0, size.z / 2), minf(size.x, size.y) / 2, size.z / 2);
}

/* A framed, backlit image. */
static void draw_framed_image(MeshBuilder *mesh, V3 size) {
    mesh_set_builtin(mesh, BUILTIN_STEEL, GRAY(0.25F));
    mesh_add_box(mesh, v3(0, 0, 0), size);
    mesh_set_texture(mesh, mesh->texture, GRAY(1));
    mesh_set_emission(mesh, mesh->color, 1.5F);
    mesh_add_rect(mesh, v3(size.x / 2 + 0.004F, 0, size.z / 2), size.y - 0.12F, size.z - 0.12F);
}

const PropKind furniture_kinds[] = {
    {"desk", draw_desk, "paint", FOOTPRINT_BOX},
    {"console", draw_console, "paint", FOOTPRINT_BOX},
    {"locker", draw_locker, "paint", FOOTPRINT_BOX},
    {"bench", draw_bench, "wood", FOOTPRINT_NONE},
    {"planter", draw_planter, "paint", FOOTPRINT_ROUND},
    {"ball", draw_ball, "paint", FOOTPRINT_ROUND},
    {"picture", draw_framed_image, "screen", FOOTPRINT_NONE},
    {},
};
