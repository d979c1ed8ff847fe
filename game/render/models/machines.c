/* Machinery props: tanks, generators, servers, the reactor, fans and dishes. */
#include "render/models/props.h"

static void draw_tank(MeshBuilder *mesh, V3 size) {
    float r = 0.48F * minf(size.x, size.y), h = size.z, dome = minf(0.55F * r, 0.3F * h);
    mesh_set_texture(mesh, mesh->texture, mesh->color);
    MESH_ADD_LATHE(mesh, {r, 0.2F}, {r, h - dome}, {0.88F * r, h - 0.55F * dome},
                   {0.55F * r, h - 0.16F * dome}, {0, h});
    mesh_set_builtin(mesh, BUILTIN_HAZARD, GRAY(1));
    MESH_ADD_LATHE(mesh, {1.04F * r, 0}, {1.04F * r, 0.2F}, {r, 0.23F});
    mesh_set_builtin(mesh, BUILTIN_STEEL, GRAY(0.6F));
    for (int i = 1; i <= 2; i++) {
        float z = (h - dome) * i / 2;
        MESH_ADD_LATHE(mesh, {r, z - 0.07F}, {r + 0.025F, z - 0.05F}, {r + 0.025F, z - 0.01F},
                       {r, z});
    }
    mesh_add_tube(mesh, v3(0.75F * r, 0.75F * r, 0), v3(0.75F * r, 0.75F * r, h - dome), 0.05F);
    mesh_add_box(mesh, v3(r, 0, 0.3F * h), v3(0.08F, 0.12F, 0.4F * h));
    mesh_set_lamp(mesh, CYAN, 3);
    mesh_add_rect(mesh, v3(r + 0.044F, 0, 0.46F * h), 0.04F, 0.28F * h);
}

/* A column of emissive liquid. */
static void draw_vat(MeshBuilder *mesh, V3 size) {
    float r = minf(size.x, size.y) / 2, h = size.z;
    mesh_set_builtin(mesh, BUILTIN_PAINT, GRAY(0.35F));
    MESH_ADD_LATHE(mesh, {r, 0}, {r, 0.14F * h}, {0.8F * r, 0.2F * h});
    MESH_ADD_LATHE(mesh, {0.8F * r, 0.84F * h}, {r, 0.88F * h}, {r, 0.95F * h}, {0.5F * r, h},
                   {0, h});
    mesh_set_builtin(mesh, BUILTIN_STEEL, GRAY(0.5F));
    for (int i = 0; i < CIRCLE_STEPS; i += CIRCLE_STEPS / 6) {
        V3 position = v3_scale(mesh->resources->circle[i], 0.86F * r);
        mesh_add_tube(mesh, v3(position.x, position.y, 0.15F * h),
                      v3(position.x, position.y, 0.88F * h), 0.03F);
    }
    MeshBuilder liquid = mesh_rotate_yaw(mesh, 0.15 * mesh->time);
    mesh_set_texture(&liquid, mesh->texture, GRAY(0.1F));
    mesh_set_emission(&liquid, mesh->color, 3.5F);
    MESH_ADD_LATHE(&liquid, {0.8F * r, 0.2F * h}, {0.8F * r, 0.84F * h});
}

static void draw_generator(MeshBuilder *mesh, V3 size) {
    float x = size.x, y = size.y, z = size.z, r = 0.42F * minf(y, z);
    mesh->material.heat += 50;
    mesh_set_builtin(mesh, BUILTIN_HAZARD, GRAY(1));
    mesh_add_box(mesh, v3(0, 0, 0), v3(x, y, 0.14F));
    mesh_set_builtin(mesh, BUILTIN_CASING, mesh->color);
    mesh_add_beveled_box(mesh, v3(-0.2F * x, 0, 0.14F), v3(0.56F * x, 0.92F * y, z - 0.14F), 0.07F);
    mesh_set_builtin(mesh, BUILTIN_VENT, mesh->color);
    mesh_add_box(mesh, v3(-0.2F * x, 0, 0.3F * z), v3(0.38F * x, 0.94F * y, 0.36F * z));
    mesh_set_lamp(mesh, GREEN, 5);
    mesh_add_box(mesh, v3(-0.32F * x, 0, 0.76F * z), v3(0.1F, 0.93F * y, 0.03F));
    MeshBuilder rotor = mesh_align_z(mesh, v3(0.08F * x, 0, 0.14F + r), v3(1, 0, 0));
    mesh_set_builtin(&rotor, BUILTIN_STEEL, GRAY(0.8F));
    MESH_ADD_LATHE(&rotor, {0.9F * r, 0}, {0.9F * r, 0.32F * x}, {0.5F * r, 0.4F * x},
                   {0, 0.4F * x});
    mesh_set_builtin(&rotor, BUILTIN_PAINT, (Rgb){0.7F, 0.22F, 0.07F});
    for (int i = 0; i < 3; i++) {
        float position = (0.03F + 0.1F * i) * x;
        MESH_ADD_LATHE(&rotor, {0.9F * r, position}, {r, position}, {r, position + 0.05F * x},
                       {0.9F * r, position + 0.05F * x});
    }
}

static void draw_server(MeshBuilder *mesh, V3 size) {
    mesh->material.heat += 35;
    mesh_set_builtin(mesh, BUILTIN_CASING, GRAY(0.12F));
    mesh_add_beveled_box(mesh, v3(0, 0, 0), size, 0.03F);
    mesh_set_texture(mesh, mesh->texture, GRAY(1));
    mesh_set_emission(mesh, GRAY(1), 5);
    /* The racks are on its longer sides. */
    float length = maxf(size.x, size.y) - 0.12F, depth = minf(size.x, size.y);
    int count = count_segments(length, 0.8F);
    BOTH_SIDES(side) {
        MeshBuilder front =
            mesh_rotate_yaw(mesh, (size.x > size.y ? NG_PI / 2 : 0) + (side < 0 ? NG_PI : 0));
        for (int i = 0; i < count; i++)
            mesh_add_rect(&front,
                          v3(depth / 2 + 0.004F, get_segment_center(length, count, i), size.z / 2),
                          length / count, size.z - 0.16F);
    }
}

static void draw_reactor(MeshBuilder *mesh, V3 size) {
    constexpr int RIB_COUNT = 8;
    constexpr int COIL_COUNT = 3;
    float r = minf(size.x, size.y) / 2, h = size.z;
    mesh_set_builtin(mesh, BUILTIN_HAZARD, GRAY(1));
    MESH_ADD_LATHE(mesh, {r, 0}, {r, 0.3F});
    mesh_set_builtin(mesh, BUILTIN_STEEL, GRAY(0.6F));
    MESH_ADD_LATHE(mesh, {r, 0.3F}, {0.88F * r, 0.36F}, {0.8F * r, 0.15F * h},
                   {0.45F * r, 0.2F * h});
    MESH_ADD_LATHE(mesh, {0.45F * r, 0.8F * h}, {0.8F * r, 0.85F * h}, {0.95F * r, 0.93F * h},
                   {0.95F * r, h}, {0, h});
    for (int i = 0; i < RIB_COUNT; i++) {
        MeshBuilder rib = mesh_rotate_yaw(mesh, 2 * NG_PI * (i + 0.5) / RIB_COUNT);
        mesh_set_builtin(&rib, BUILTIN_CASING, GRAY(0.3F));
        mesh_add_box(&rib, v3(0.82F * r, 0, 0.3F), v3(0.2F * r, 0.1F * r, 0.9F * h - 0.3F));
        mesh_set_lamp(&rib, mesh->color, 4);
        mesh_add_rect(&rib, v3(0.925F * r, 0, 0.5F * h), 0.02F * r, 0.5F * h);
    }
    for (int i = 0; i < COIL_COUNT; i++) {
        float z = h * (0.33F + 0.17F * i + 0.03F * (float)ng_sin(0.8 * mesh->time + i));
        mesh_set_builtin(mesh, BUILTIN_STEEL, GRAY(0.5F));
        MESH_ADD_LATHE(mesh, {0.55F * r, z - 0.1F}, {0.7F * r, z - 0.1F}, {0.7F * r, z + 0.1F},
                       {0.55F * r, z + 0.1F});
    }
    MeshBuilder plasma = mesh_rotate_yaw(mesh, 0.5 * mesh->time);
    plasma.material.heat = 230;
    mesh_set_texture(&plasma, mesh->texture, GRAY(0.1F));
    mesh_set_emission(&plasma, mesh->color, 12);
    MESH_ADD_LATHE(&plasma, {0.45F * r, 0.2F * h}, {0.45F * r, 0.8F * h});
}

/* A wall fan that faces +x. Its housing is emissive, in the prop's color. */
static void draw_fan(MeshBuilder *mesh, V3 size) {
    constexpr int BLADE_COUNT = 5;
    float r = minf(size.y, size.z) / 2, depth = size.x;
    MeshBuilder hub = mesh_align_z(mesh, v3(-depth / 2, 0, size.z / 2), v3(1, 0, 0));
    mesh_set_lamp(&hub, mesh->color, 0.9F);
    MESH_ADD_LATHE(&hub, {0.88F * r, 0.02F}, {0, 0.02F});
    mesh_set_builtin(&hub, BUILTIN_STEEL, GRAY(0.45F));
    MESH_ADD_LATHE(&hub, {r, 0}, {r, depth}, {0.88F * r, depth}, {0.88F * r, 0});
    mesh_add_cylinder(&hub, v3(0, 0, 0), 0.18F * r, 0.9F * depth);
    for (int i = 0; i < BLADE_COUNT; i++) {
        MeshBuilder blade =
            mesh_rotate_yaw(&hub, 2 * NG_PI * i / BLADE_COUNT + 1.7 * mesh->time * mesh->power);
        mesh_add_quad(&blade, v3(0.1F * r, -0.08F * r, 0.4F * depth),
                      v3(0.8F * r, -0.3F * r, 0.3F * depth), v3(0.8F * r, 0.3F * r, 0.7F * depth),
                      v3(0.1F * r, 0.08F * r, 0.507F * depth));
    }
}

/* A radio dish on a pedestal, tilted up along its heading. */
static void draw_dish(MeshBuilder *mesh, V3 size) {
    float r = size.y / 2, pivot = size.z - 0.8F * r;
    mesh_set_builtin(mesh, BUILTIN_PAINT, color_scale(mesh->color, 0.5F));
    MESH_ADD_LATHE(mesh, {0.3F * r, 0}, {0.12F * r, pivot});
    MeshBuilder bowl = mesh_align_z(mesh, v3(0, 0, pivot), v3(0.8F, 0, 0.6F));
    mesh_set_builtin(&bowl, BUILTIN_PAINT, mesh->color);
    MESH_ADD_LATHE(&bowl, {0, -0.05F * r}, {0.4F * r, 0.02F * r}, {0.75F * r, 0.17F * r},
                   {r, 0.36F * r}, {0.7F * r, 0.2F * r}, {0.36F * r, 0.1F * r}, {0, 0.06F * r});
    for (int i = 0; i < CIRCLE_STEPS; i += CIRCLE_STEPS / 3) {
        V3 rim = v3_scale(mesh->resources->circle[i], 0.9F * r);
        mesh_add_tube(&bowl, v3(rim.x, rim.y, 0.3F * r), v3(0, 0, r), 0.015F * r);
    }
    mesh_set_lamp(&bowl, RED, 12);
    mesh_add_ellipsoid(&bowl, v3(0, 0, r), 0.04F * r, 0.04F * r);
}

const PropKind machine_kinds[] = {
    {"tank", draw_tank, "paint", FOOTPRINT_ROUND},
    {"vat", draw_vat, "plasma", FOOTPRINT_NONE},
    {"generator", draw_generator, "paint", FOOTPRINT_BOX},
    {"server", draw_server, "rack", FOOTPRINT_BOX},
    {"reactor", draw_reactor, "plasma", FOOTPRINT_ROUND},
    {"fan", draw_fan, "paint", FOOTPRINT_NONE},
    {"dish", draw_dish, "paint", FOOTPRINT_NONE},
    {},
};
