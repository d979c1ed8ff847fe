/* Light fixture models. The mesh origin is the light's position. */
#include "render/models/props.h"

/* The components of `size` for a fixture. */
#define PITCH(size) ((size).x)
#define ABOVE_FLOOR(size) ((size).y)
#define HEADROOM(size) ((size).z)

constexpr float LAMP_STRENGTH = 7;

static void draw_suspension(MeshBuilder *mesh, V3 from, V3 size) {
    mesh_set_builtin(mesh, BUILTIN_PAINT, GRAY(0.05F));
    if (HEADROOM(size) > from.z)
        mesh_add_tube(mesh, from, v3(from.x, from.y, HEADROOM(size)), 0.012F);
}

static void draw_tube(MeshBuilder *mesh, V3 size) {
    mesh_set_lamp(mesh, mesh->color, LAMP_STRENGTH);
    mesh_add_box(mesh, v3(0, 0, 0.02F), v3(0.13F, 1.3F, 0.06F));
    mesh_set_builtin(mesh, BUILTIN_PAINT, GRAY(0.25F));
    mesh_add_box(mesh, v3(0, 0, 0.08F), v3(0.24F, 1.42F, 0.06F));
    BOTH_SIDES(end)
    draw_suspension(mesh, v3(0, 0.55F * end, 0.14F), size);
}

static void draw_panel(MeshBuilder *mesh, V3 size) {
    float z = maxf(HEADROOM(size) - 0.06F, 0);
    mesh_set_builtin(mesh, BUILTIN_PAINT, GRAY(0.4F));
    mesh_add_box(mesh, v3(0, 0, z), v3(1.1F, 1.1F, 0.06F));
    mesh_set_lamp(mesh, mesh->color, 0.6F * LAMP_STRENGTH);
    BOTH_SIDES(side)
    mesh_add_box(mesh, v3(0.25F * side, 0, z - 0.015F), v3(0.42F, 0.94F, 0.02F));
}

static void draw_bulb(MeshBuilder *mesh, V3 size) {
    mesh_set_lamp(mesh, mesh->color, LAMP_STRENGTH);
    mesh_add_ellipsoid(mesh, v3(0, 0, 0), 0.08F, 0.1F);
    mesh_set_builtin(mesh, BUILTIN_STEEL, GRAY(0.3F));
    mesh_add_cylinder(mesh, v3(0, 0, 0.07F), 0.07F, 0.08F);
    draw_suspension(mesh, v3(0, 0, 0.15F), size);
}

static void draw_pendant(MeshBuilder *mesh, V3 size) {
    mesh_set_lamp(mesh, mesh->color, 1.5F * LAMP_STRENGTH);
    MESH_ADD_LATHE(mesh, {0, -0.02F}, {0.16F, 0.01F}, {0.3F, 0.07F});
    mesh_set_builtin(mesh, BUILTIN_PAINT, (Rgb){0.06F, 0.12F, 0.12F});
    MESH_ADD_LATHE(mesh, {0.3F, 0.07F}, {0.36F, 0.05F}, {0.28F, 0.2F}, {0.09F, 0.3F},
                   {0.07F, 0.42F}, {0, 0.42F});
    draw_suspension(mesh, v3(0, 0, 0.42F), size);
}

static void draw_flood(MeshBuilder *mesh, V3 size) {
    MeshBuilder head = mesh_rotate_pitch(mesh, PITCH(size));
    mesh_set_builtin(&head, BUILTIN_CASING, GRAY(0.15F));
    mesh_add_aabb(&head, v3(-0.24F, -0.28F, -0.18F), v3(-0.02F, 0.28F, 0.18F));
    mesh_add_aabb(&head, v3(-0.04F, -0.3F, 0.18F), v3(0.12F, 0.3F, 0.2F));
    mesh_set_lamp(&head, mesh->color, 2 * LAMP_STRENGTH);
    mesh_add_aabb(&head, v3(-0.02F, -0.23F, -0.13F), v3(0, 0.23F, 0.13F));
    draw_suspension(mesh, v3(-0.12F, 0, 0.1F), size);
}

static void draw_beacon(MeshBuilder *mesh, V3 size) {
    mesh_set_lamp(mesh, mesh->color, 0.3F * LAMP_STRENGTH);
    MESH_ADD_LATHE(mesh, {0, -0.12F}, {0.07F, -0.1F}, {0.1F, -0.04F}, {0.1F, 0.08F});
    mesh_set_lamp(mesh, mesh->color, 3 * LAMP_STRENGTH);
    mesh_add_rect(mesh, v3(0.103F, 0, 0.01F), 0.09F, 0.1F);
    mesh_set_builtin(mesh, BUILTIN_STEEL, GRAY(0.3F));
    mesh_add_cylinder(mesh, v3(0, 0, 0.08F), 0.13F, 0.07F);
    draw_suspension(mesh, v3(0, 0, 0.15F), size);
}

/* Its bracket extends to a wall up to 0.4 m behind the light. */
static void draw_sconce(MeshBuilder *mesh, V3) {
    mesh_set_builtin(mesh, BUILTIN_STEEL, GRAY(0.25F));
    mesh_add_aabb(mesh, v3(-0.4F, -0.05F, -0.04F), v3(-0.16F, 0.05F, 0.06F));
    mesh_add_beveled_box(mesh, v3(-0.1F, 0, 0.05F), v3(0.24F, 0.5F, 0.07F), 0.03F);
    mesh_set_lamp(mesh, mesh->color, LAMP_STRENGTH);
    mesh_add_box(mesh, v3(-0.1F, 0, -0.04F), v3(0.16F, 0.42F, 0.09F));
}

static void draw_post(MeshBuilder *mesh, V3 size) {
    const float arm = 0.7F;
    mesh_set_builtin(mesh, BUILTIN_STEEL, GRAY(0.4F));
    mesh_add_cylinder(mesh, v3(-arm, 0, -ABOVE_FLOOR(size)), 0.1F, 0.7F);
    mesh_add_tube(mesh, v3(-arm, 0, -ABOVE_FLOOR(size)), v3(-arm, 0, 0), 0.055F);
    mesh_add_tube(mesh, v3(-arm, 0, -0.02F), v3(-0.25F, 0, 0.14F), 0.045F);
    mesh_add_beveled_box(mesh, v3(0, 0, 0.07F), v3(0.66F, 0.3F, 0.11F), 0.05F);
    mesh_set_lamp(mesh, mesh->color, 2 * LAMP_STRENGTH);
    mesh_add_box(mesh, v3(0.02F, 0, 0), v3(0.48F, 0.2F, 0.07F));
}

const PropKind fixture_kinds[] = {
    {.name = "tube", .draw = draw_tube},
    {.name = "panel", .draw = draw_panel},
    {.name = "bulb", .draw = draw_bulb},
    {.name = "pendant", .draw = draw_pendant},
    {.name = "flood", .draw = draw_flood},
    {.name = "beacon", .draw = draw_beacon},
    {.name = "sconce", .draw = draw_sconce},
    {.name = "post", .draw = draw_post},
    {},
};
