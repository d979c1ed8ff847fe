/* Door, window and fence models. */
#include "render/geometry/grid_traversal.h"
#include "render/models/actors.h"

constexpr float HALF_WIDTH = CELL / 2;

static void draw_frame(MeshBuilder *mesh, float depth) {
    mesh_set_builtin(mesh, BUILTIN_STEEL, GRAY(0.4F));
    BOTH_SIDES(side)
    mesh_add_beveled_box(mesh, v3(0, side * HALF_WIDTH, 0), v3(depth, 0.24F, DOORWAY_HEIGHT),
                         0.04F);
    mesh_add_box(mesh, v3(0, 0, DOORWAY_HEIGHT - 0.1F), v3(depth, CELL, 0.2F));
}

/* The leaves slide into the walls. Each maps half of the texture, on both sides. */
void model_draw_door(MeshBuilder *mesh, float open_fraction) {
    const float thickness = 0.06F, top = DOORWAY_HEIGHT - 0.1F;
    draw_frame(mesh, 0.44F);
    mesh_set_lamp(mesh, mesh->color, 7);
    mesh_add_box(mesh, v3(0, 0, DOORWAY_HEIGHT - 0.03F), v3(0.47F, 0.7F, 0.05F));
    mesh_set_builtin(mesh, BUILTIN_HAZARD, GRAY(1));
    mesh_add_box(mesh, v3(0, 0, 0), v3(0.44F, CELL, 0.012F));
    BOTH_SIDES(facing) {
        MeshBuilder side = mesh_rotate_yaw(mesh, facing < 0 ? NG_PI : 0);
        float gap = open_fraction * HALF_WIDTH;
        mesh_set_builtin(&side, BUILTIN_STEEL, GRAY(0.3F));
        mesh_add_aabb(&side, v3(-thickness + 0.005F, gap, 0),
                      v3(thickness - 0.005F, HALF_WIDTH, top));
        mesh_set_texture(&side, mesh->texture, GRAY(1));
        mesh_set_emission(&side, mesh->color, 4);
        for (int leaf = 0; leaf < 2; leaf++) {
            float left = leaf ? -gap : gap + HALF_WIDTH, right = left - HALF_WIDTH;
            Quad *quad = mesh_add_quad(&side, v3(thickness, left, top), v3(thickness, right, top),
                                       v3(thickness, right, 0), v3(thickness, left, 0));
            quad_fit_texture(quad);
            if (quad) {
                quad->u = 0.5F * leaf;
                quad->u_scale /= 2;
            }
        }
    }
}

void model_draw_window(MeshBuilder *mesh) {
    const float sill = 0.85F;
    mesh_set_builtin(mesh, BUILTIN_CASING, GRAY(0.5F));
    mesh_add_box(mesh, v3(0, 0, 0), v3(0.2F, CELL, sill));
    draw_frame(mesh, 0.26F);
    mesh_add_box(mesh, v3(0, 0, sill), v3(0.32F, CELL, 0.05F));
    BOTH_SIDES(side)
    mesh_add_box(mesh, v3(0, side * 0.3F, sill), v3(0.05F, 0.025F, DOORWAY_HEIGHT - sill));
    mesh_add_box(mesh, v3(0, 0, 2), v3(0.045F, CELL, 0.025F));
}

void model_draw_fence(MeshBuilder *mesh, float height) {
    constexpr int BAR_COUNT = 9;
    mesh_set_builtin(mesh, BUILTIN_PAINT, (Rgb){0.8F, 0.5F, 0.05F});
    mesh_add_box(mesh, v3(0, HALF_WIDTH, 0), v3(0.1F, 0.1F, height));
    mesh_set_builtin(mesh, BUILTIN_STEEL, GRAY(0.7F));
    for (int i = 0; i < 3; i++) {
        float z = 0.14F + i * (height - 0.4F) / 2;
        mesh_add_tube(mesh, v3(0, -HALF_WIDTH, z), v3(0, HALF_WIDTH, z), 0.026F);
    }
    for (int i = 0; i < BAR_COUNT; i++) {
        float y = get_segment_center(CELL, BAR_COUNT, i);
        mesh_add_tube(mesh, v3(0, y, 0.12F), v3(0, y, height), 0.012F);
    }
}
