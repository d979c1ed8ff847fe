/* Cargo props: crates, barrels, containers, shelves and the forklift. */
#include "render/models/props.h"

static void draw_case(MeshBuilder *mesh, V3 base, V3 size) {
    mesh_set_texture(mesh, mesh->texture, mesh->color);
    mesh->fit_uv = true;
    mesh_add_beveled_box(mesh, base, v3(size.x - 0.03F, size.y - 0.03F, size.z), 0.035F);
    if (!mesh_is_resolvable(mesh, 0.03F))
        return;
    mesh_set_builtin(mesh, BUILTIN_STEEL, GRAY(0.35F));
    BOTH_SIDES(side)
    mesh_add_box(mesh, v3(base.x + side * 0.3F * size.x, base.y, base.z),
                 v3(0.05F, size.y, size.z + 0.008F));
}

/* A tall or long crate is a stack of cases. */
static void draw_crate(MeshBuilder *mesh, V3 size) {
    int layers = count_segments(size.z, minf(size.x, size.y) * 0.95F);
    float height = size.z / layers;
    for (int layer = 0; layer < layers; layer++) {
        MeshBuilder turned = mesh_rotate_yaw(mesh, layer == 0 ? 0 : layer % 2 ? 0.09 : -0.06);
        float shrink = layer == 0 ? 1 : 0.9F;
        int count = count_segments(size.x, size.y * 1.2F);
        for (int i = 0; i < count; i++)
            draw_case(&turned, v3(get_segment_center(size.x, count, i), 0, layer * height),
                      v3(size.x / count * shrink, size.y * shrink, height));
    }
}

static void draw_barrel(MeshBuilder *mesh, V3 size) {
    float r = minf(size.x, size.y) / 2, h = size.z, body = 0.95F * r;
    mesh_set_texture(mesh, mesh->texture, mesh->color);
    MESH_ADD_LATHE(mesh, {body, 0}, {body, h}, {0.88F * r, h}, {0.88F * r, h - 0.03F},
                   {0, h - 0.03F});
    mesh_set_builtin(mesh, BUILTIN_HAZARD, GRAY(1));
    MESH_ADD_LATHE(mesh, {body + 0.004F, 0.45F * h}, {body + 0.004F, 0.57F * h});
    mesh_set_builtin(mesh, BUILTIN_STEEL, GRAY(0.6F));
    for (int i = 0; i < 4 && mesh_is_resolvable(mesh, 0.02F); i++) {
        float z = 0.02F + (h - 0.04F) * i / 3;
        MESH_ADD_LATHE(mesh, {body, z - 0.022F}, {r, z}, {body, z + 0.022F});
    }
}

static void draw_container(MeshBuilder *mesh, V3 size) {
    const float post = 0.16F;
    mesh_set_texture(mesh, mesh->texture, mesh->color);
    mesh_add_box(mesh, v3(0, 0, 0), v3(size.x - 0.1F, size.y - 0.08F, size.z - 0.04F));
    mesh_set_builtin(mesh, BUILTIN_PAINT, color_scale(mesh->color, 0.55F));
    BOTH_SIDES(side) {
        float x = side * (size.x - post) / 2, y = side * (size.y - post) / 2;
        BOTH_SIDES(end)
        mesh_add_box(mesh, v3(end * x, y, 0), v3(post, post, size.z));
        for (int rail = 0; rail < 2; rail++) {
            mesh_add_box(mesh, v3(0, y, rail * (size.z - post)),
                         v3(size.x - 2 * post, post - 0.02F, post));
            mesh_add_box(mesh, v3(x, 0, rail * (size.z - post)),
                         v3(post - 0.02F, size.y - 2 * post, post));
        }
    }
    mesh_set_builtin(mesh, BUILTIN_STEEL, GRAY(1));
    for (int i = 0; i < 4 && mesh_is_resolvable(mesh, 0.04F); i++) {
        V3 foot = v3(size.x / 2, get_segment_center(size.y * 0.8F, 4, i), 0.05F);
        mesh_add_tube(mesh, foot, v3(foot.x, foot.y, size.z - 0.05F), 0.022F);
        mesh_add_box(mesh, v3(foot.x, foot.y + 0.08F, 0.4F * size.z), v3(0.04F, 0.22F, 0.04F));
    }
}

static void draw_shelf(MeshBuilder *mesh, V3 size) {
    static const Rgb goods[] = {{0.8F, 0.5F, 0.2F}, {0.2F, 0.35F, 0.45F}, {0.7F, 0.7F, 0.65F}};
    /* Its length is whichever side is longer. */
    MeshBuilder shelf = mesh_rotate_yaw(mesh, size.y > size.x ? NG_PI / 2 : 0);
    float length = maxf(size.x, size.y), depth = minf(size.x, size.y);
    int decks = count_segments(size.z, 0.7F), bays = count_segments(length, 0.65F);
    mesh_set_builtin(&shelf, BUILTIN_PAINT, (Rgb){0.08F, 0.16F, 0.35F});
    BOTH_SIDES(end)
    BOTH_SIDES(side)
    mesh_add_box(&shelf, v3(end * (length / 2 - 0.03F), side * (depth / 2 - 0.03F), 0),
                 v3(0.06F, 0.06F, size.z));
    for (int deck = 0; deck < decks; deck++) {
        float z = 0.1F + deck * (size.z - 0.1F) / decks, room = size.z / decks - 0.16F;
        mesh_set_builtin(&shelf, BUILTIN_PAINT, (Rgb){0.9F, 0.25F, 0.04F});
        mesh_add_box(&shelf, v3(0, 0, z), v3(length - 0.02F, depth - 0.02F, 0.06F));
        for (int bay = 0; bay < bays; bay++) {
            int pick = (int)(ng_random(deck, bay) % 7);
            mesh_set_texture(&shelf, mesh->texture, goods[pick % 3]);
            shelf.fit_uv = true;
            if (pick > 0)
                mesh_add_box(&shelf,
                             v3(get_segment_center(length - 0.12F, bays, bay), 0, z + 0.06F),
                             v3(0.8F * length / bays, 0.8F * depth, room * (0.55F + 0.07F * pick)));
        }
    }
}

static void draw_forklift(MeshBuilder *mesh, V3 size) {
    float x = size.x, y = size.y, z = size.z;
    mesh_set_builtin(mesh, BUILTIN_CASING, (Rgb){1, 0.5F, 0.03F});
    mesh_add_beveled_box(mesh, v3(-0.15F * x, 0, 0.08F * z), v3(0.68F * x, 0.86F * y, 0.3F * z),
                         0.08F);
    mesh_add_beveled_box(mesh, v3(-0.37F * x, 0, 0.36F * z), v3(0.24F * x, 0.84F * y, 0.2F * z),
                         0.1F);
    mesh_set_builtin(mesh, BUILTIN_PAINT, GRAY(0.05F));
    mesh_add_beveled_box(mesh, v3(-0.2F * x, 0, 0.38F * z), v3(0.07F * x, 0.4F * y, 0.28F * z),
                         0.04F);
    mesh_add_box(mesh, v3(-0.08F * x, 0, 0.92F * z), v3(0.46F * x, 0.8F * y, 0.04F));
    BOTH_SIDES(side) {
        mesh_set_builtin(mesh, BUILTIN_PAINT, GRAY(0.05F));
        BOTH_SIDES(end) {
            MeshBuilder wheel = mesh_align_z(
                mesh, v3((0.21F * end - 0.15F) * x, side * 0.32F * y, 0.13F * z), v3(0, side, 0));
            MESH_ADD_LATHE(&wheel, {0.13F * z, 0}, {0.13F * z, 0.15F * y}, {0.1F * z, 0.18F * y},
                           {0.06F * z, 0.14F * y}, {0, 0.14F * y});
            mesh_add_tube(mesh, v3((0.23F * end - 0.07F) * x, side * 0.38F * y, 0.36F * z),
                          v3((0.2F * end - 0.08F) * x, side * 0.37F * y, 0.93F * z), 0.03F);
        }
        mesh_set_builtin(mesh, BUILTIN_STEEL, GRAY(0.6F));
        mesh_add_box(mesh, v3(0.22F * x, side * 0.25F * y, 0.03F), v3(0.1F, 0.08F, z));
        mesh_add_box(mesh, v3(0.38F * x, side * 0.22F * y, 0.06F), v3(0.3F * x, 0.11F, 0.04F));
    }
    mesh_set_builtin(mesh, BUILTIN_HAZARD, GRAY(1));
    mesh_add_box(mesh, v3(0.25F * x, 0, 0.1F), v3(0.04F, 0.76F * y, 0.3F));
    mesh_set_lamp(mesh, AMBER, 5);
    mesh_add_cylinder(mesh, v3(-0.25F * x, 0, 0.94F * z), 0.05F, 0.1F);
}

const PropKind cargo_kinds[] = {
    {"crate", draw_crate, "crate", FOOTPRINT_BOX},
    {"barrel", draw_barrel, "paint", FOOTPRINT_ROUND},
    {"container", draw_container, "corrugated", FOOTPRINT_BOX},
    {"shelf", draw_shelf, "crate", FOOTPRINT_BOX},
    {"forklift", draw_forklift, "paint", FOOTPRINT_BOX},
    {},
};
