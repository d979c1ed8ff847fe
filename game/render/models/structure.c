/* Structural props. Long ones extend along their heading. */
#include "render/models/props.h"

static void draw_box(MeshBuilder *mesh, V3 size) {
    mesh_set_texture(mesh, mesh->texture, mesh->color);
    mesh_set_emission(mesh, mesh->color, 3);
    mesh_add_box(mesh, v3(0, 0, 0), size);
}

/* Paint or a mat on the floor. */
static void draw_decal(MeshBuilder *mesh, V3 size) {
    float x = size.x / 2, y = size.y / 2, z = 0.006F;
    mesh_set_texture(mesh, mesh->texture, mesh->color);
    mesh_set_emission(mesh, mesh->color, 3);
    mesh->material.is_reflective = mesh->origin.z < 0.1F;
    mesh->material.heat = HEAT_FLOOR;
    mesh_add_quad(mesh, v3(-x, -y, z), v3(x, -y, z), v3(x, y, z), v3(-x, y, z));
}

static void draw_strip(MeshBuilder *mesh, V3 size) {
    mesh_set_lamp(mesh, mesh->color, 6);
    mesh_add_box(mesh, v3(0, 0, 0), size);
}

static void draw_pillar(MeshBuilder *mesh, V3 size) {
    const float collar = 0.05F;
    mesh_set_texture(mesh, mesh->texture, mesh->color);
    mesh_add_beveled_box(mesh, v3(0, 0, 0), v3(size.x - collar, size.y - collar, size.z), 0.06F);
    mesh_set_builtin(mesh, BUILTIN_HAZARD, GRAY(1));
    mesh_add_beveled_box(mesh, v3(0, 0, 0), v3(size.x, size.y, minf(0.7F, size.z / 4)), 0.05F);
    mesh_set_builtin(mesh, BUILTIN_STEEL, GRAY(0.4F));
    mesh_add_box(mesh, v3(0, 0, size.z - 0.25F), v3(size.x + collar, size.y + collar, 0.25F));
}

static void draw_column(MeshBuilder *mesh, V3 size) {
    float r = minf(size.x, size.y) / 2, h = size.z;
    mesh_set_texture(mesh, mesh->texture, mesh->color);
    MESH_ADD_LATHE(mesh, {r, 0}, {r, 0.16F}, {0.76F * r, 0.3F}, {0.68F * r, h - 0.3F},
                   {r, h - 0.12F}, {r, h}, {0, h});
}

/* Vertical if size.z exceeds size.x. */
static void draw_pipe(MeshBuilder *mesh, V3 size) {
    bool upright = size.z > size.x;
    float r = size.y / 2, length = upright ? size.z : size.x;
    MeshBuilder pipe = upright ? *mesh : mesh_align_z(mesh, v3(-length / 2, 0, r), v3(1, 0, 0));
    pipe.material.heat += 25;
    mesh_set_texture(&pipe, mesh->texture, mesh->color);
    MESH_ADD_LATHE(&pipe, {0, 0}, {r, 0}, {r, length}, {0, length});
    mesh_set_builtin(&pipe, BUILTIN_STEEL, GRAY(0.55F));
    for (int i = 0, count = count_segments(length, 4);
         i < count && mesh_is_resolvable(mesh, 0.15F * r); i++)
        mesh_add_cylinder(&pipe, v3(0, 0, length / 2 + get_segment_center(length, count, i)),
                          1.15F * r + 0.01F, 0.09F);
}

/* An I-beam, vertical if size.z exceeds size.x. */
static void draw_beam(MeshBuilder *mesh, V3 size) {
    const float plate = 0.04F;
    mesh_set_texture(mesh, mesh->texture, mesh->color);
    mesh_add_box(mesh, v3(0, 0, 0), v3(size.x - 0.004F, plate, size.z - 0.004F));
    BOTH_SIDES(side)
    if (size.z > size.x)
        mesh_add_box(mesh, v3(side * (size.x - plate) / 2, 0, 0), v3(plate, size.y, size.z));
    else
        mesh_add_box(mesh, v3(0, 0, (side > 0) * (size.z - plate)), v3(size.x, size.y, plate));
}

static void draw_truss(MeshBuilder *mesh, V3 size) {
    float chord = minf(size.y, 0.16F * size.z);
    int bays = count_segments(size.x, 1.1F * size.z);
    mesh_set_texture(mesh, mesh->texture, mesh->color);
    for (int i = 0; i < 2; i++)
        mesh_add_box(mesh, v3(0, 0, i * (size.z - chord)), v3(size.x, size.y, chord));
    for (int i = 0; i < bays; i++) {
        float x = size.x * ((float)i / bays - 0.5F), next = x + size.x / bays;
        MeshBuilder brace = mesh_align_z(mesh, v3(i % 2 ? x : next, 0, chord / 2),
                                         v3(i % 2 ? next - x : x - next, 0, size.z - chord));
        mesh_add_box(&brace, v3(0, 0, 0),
                     v3(0.6F * chord, 0.6F * chord, v3_length(v3(next - x, 0, size.z - chord))));
    }
}

/* A lattice tower with a warning light. */
static void draw_mast(MeshBuilder *mesh, V3 size) {
    int tier_count = ng_min(count_segments(size.z, 1.3F * size.x), 12);
    mesh_set_texture(mesh, mesh->texture, mesh->color);
    for (int leg = 0; leg < CIRCLE_STEPS; leg += CIRCLE_STEPS / 3) {
        V3 foot = v3_scale(mesh->resources->circle[leg], size.x / 2), tip = v3(0, 0, size.z);
        V3 next = v3_scale(mesh->resources->circle[leg + CIRCLE_STEPS / 3], size.x / 2);
        mesh_add_tube(mesh, foot, tip, 0.035F * size.x);
        for (int i = 0; i < tier_count - 1; i++)
            mesh_add_tube(mesh, v3_madd(foot, v3_sub(tip, foot), (float)i / tier_count),
                          v3_madd(next, v3_sub(tip, next), (i + 1.0F) / tier_count),
                          0.02F * size.x);
    }
    mesh_set_lamp(mesh, RED, ng_fract(mesh->time / 2) < 0.6 ? 14 : 0.5F);
    mesh_add_ellipsoid(mesh, v3(0, 0, size.z), 0.09F * size.x, 0.09F * size.x);
}

static void draw_duct(MeshBuilder *mesh, V3 size) {
    mesh_set_builtin(mesh, BUILTIN_STEEL, mesh->color);
    mesh_add_box(mesh, v3(0, 0, 0.02F), v3(size.x, size.y - 0.04F, size.z - 0.04F));
    for (int i = 0, count = count_segments(size.x, 2); i < count; i++) {
        float x = get_segment_center(size.x, count, i);
        mesh_set_builtin(mesh, BUILTIN_STEEL, color_scale(mesh->color, 0.5F));
        mesh_add_box(mesh, v3(x, 0, 0), v3(0.07F, size.y, size.z));
        mesh_set_builtin(mesh, BUILTIN_VENT, mesh->color);
        if (i % 2 == 0)
            mesh_add_box(mesh, v3(x + 0.55F, 0, 0.2F * size.z),
                         v3(0.55F, size.y - 0.02F, 0.6F * size.z));
    }
}

static void draw_railing(MeshBuilder *mesh, V3 size) {
    mesh_set_texture(mesh, mesh->texture, mesh->color);
    for (int i = 1; i <= 2; i++)
        mesh_add_tube(mesh, v3(-size.x / 2, 0, size.z * i / 2), v3(size.x / 2, 0, size.z * i / 2),
                      0.014F * (i + 1) - 0.01F);
    for (int i = 0, spans = count_segments(size.x, 1.3F); i <= spans; i++) {
        float x = size.x * ((float)i / spans - 0.5F);
        mesh_add_tube(mesh, v3(x, 0, 0), v3(x, 0, size.z), 0.028F);
    }
}

/* A cable that hangs from the top of its two ends. */
static void draw_wire(MeshBuilder *mesh, V3 size) {
    constexpr int SEGMENT_COUNT = 10;
    mesh_set_texture(mesh, mesh->texture, GRAY(0.03F));
    for (int i = 0; i < SEGMENT_COUNT; i++) {
        float from = 2.0F * i / SEGMENT_COUNT - 1, to = from + 2.0F / SEGMENT_COUNT;
        mesh_add_tube(mesh, v3(from * size.x / 2, 0, from * from * size.z),
                      v3(to * size.x / 2, 0, to * to * size.z), size.y / 2);
    }
}

/* A grille or a junction box on a wall. */
static void draw_vent(MeshBuilder *mesh, V3 size) {
    mesh_set_builtin(mesh, BUILTIN_VENT, mesh->color);
    mesh_add_box(mesh, v3(0, 0, 0), size);
}

static void draw_cabinet(MeshBuilder *mesh, V3 size) {
    mesh_set_builtin(mesh, BUILTIN_CASING, mesh->color);
    mesh_add_beveled_box(mesh, v3(0, 0, 0), size, 0.025F);
    mesh_set_builtin(mesh, BUILTIN_HAZARD, GRAY(1));
    mesh_add_quad(mesh, v3(size.x / 2 + 0.003F, 0.3F * size.y, 0.3F * size.z),
                  v3(size.x / 2 + 0.003F, -0.3F * size.y, 0.3F * size.z),
                  v3(size.x / 2 + 0.003F, -0.3F * size.y, 0.2F * size.z),
                  v3(size.x / 2 + 0.003F, 0.3F * size.y, 0.2F * size.z));
    BOTH_SIDES(side) {
        mesh_set_lamp(mesh, side < 0 ? GREEN : AMBER, 7);
        mesh_add_rect(mesh, v3(size.x / 2 + 0.003F, 0.2F * size.y + 0.035F * side, 0.78F * size.z),
                      0.03F, 0.03F);
    }
}

const PropKind structure_kinds[] = {
    {"box", draw_box, "paint", FOOTPRINT_BOX},
    {"decal", draw_decal, "hazard", FOOTPRINT_NONE},
    {"strip", draw_strip, "paint", FOOTPRINT_NONE},
    {"pillar", draw_pillar, "concrete", FOOTPRINT_BOX},
    {"column", draw_column, "marble", FOOTPRINT_ROUND},
    {"pipe", draw_pipe, "paint", FOOTPRINT_NONE},
    {"beam", draw_beam, "paint", FOOTPRINT_NONE},
    {"truss", draw_truss, "paint", FOOTPRINT_NONE},
    {"mast", draw_mast, "paint", FOOTPRINT_NONE},
    {"duct", draw_duct, "paint", FOOTPRINT_NONE},
    {"railing", draw_railing, "paint", FOOTPRINT_NONE},
    {"wire", draw_wire, "paint", FOOTPRINT_NONE},
    {"vent", draw_vent, "paint", FOOTPRINT_NONE},
    {"cabinet", draw_cabinet, "paint", FOOTPRINT_NONE},
    {},
};
