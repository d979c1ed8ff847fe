/* Models of pickups, the exit, hazards, devices, cameras and signs. */
#include "render/models/actors.h"
#include "render/shading/text_texture.h"

Rgb pickup_get_color(PickupKind kind) {
    return kind == PICKUP_CORE      ? CYAN
           : kind == PICKUP_BATTERY ? GREEN
           : kind == PICKUP_DARTS   ? AMBER
                                    : RED;
}

static void draw_core(MeshBuilder *mesh) {
    mesh_set_builtin(mesh, BUILTIN_STEEL, GRAY(0.6F));
    MESH_ADD_LATHE(mesh, {0.3F, 0}, {0.3F, 0.07F}, {0.13F, 0.16F}, {0.11F, 0.55F}, {0.22F, 0.66F},
                   {0.22F, 0.7F}, {0.17F, 0.7F});
    mesh_set_lamp(mesh, CYAN, 4);
    MESH_ADD_LATHE(mesh, {0.17F, 0.7F}, {0, 0.7F});
    MeshBuilder raised =
        mesh_translate(mesh, v3(0, 0, PICKUP_HEIGHT + 0.03F * (float)ng_sin(2 * mesh->time)));
    MeshBuilder turned = mesh_rotate_yaw(&raised, mesh->time),
                cube = mesh_align_z(&turned, v3(0, 0, 0), v3(1, 1, 1));
    mesh_set_builtin(&cube, BUILTIN_SCREEN, GRAY(0.3F));
    mesh_set_emission(&cube, CYAN, 30);
    mesh_add_aabb(&cube, v3(-0.1F, -0.1F, -0.1F), v3(0.1F, 0.1F, 0.1F));
    BOTH_SIDES(side) {
        MeshBuilder spun = mesh_rotate_yaw(&raised, 1.3 * side * mesh->time),
                    ring = mesh_rotate_pitch(&spun, 0.5 * side);
        float r = 0.235F + 0.02F * side;
        mesh_set_lamp(&ring, CYAN, 7);
        MESH_ADD_LATHE(&ring, {r, -0.008F}, {r, 0.008F}, {r - 0.01F, 0}, {r, -0.008F});
    }
}

void model_draw_pickup(MeshBuilder *mesh, PickupKind kind) {
    if (kind == PICKUP_CORE) {
        draw_core(mesh);
        return;
    }
    MeshBuilder raised =
        mesh_translate(mesh, v3(0, 0, 0.45F + 0.04F * (float)ng_sin(2 * mesh->time)));
    MeshBuilder turned = mesh_rotate_yaw(&raised, 1.2 * mesh->time),
                item = mesh_rotate_pitch(&turned, 0.3);
    mesh_set_builtin(&item, BUILTIN_PAINT, GRAY(kind == PICKUP_MEDKIT ? 1 : 0.3F));
    if (kind == PICKUP_BATTERY) {
        mesh_add_cylinder(&item, v3(0, 0, 0), 0.08F, 0.28F);
        mesh_add_cylinder(&item, v3(0, 0, 0.28F), 0.03F, 0.03F);
    } else
        mesh_add_beveled_box(&item, v3(0, 0, 0),
                             v3(0.1F, 0.32F, kind == PICKUP_DARTS ? 0.1F : 0.24F), 0.02F);
    mesh_set_lamp(&item, pickup_get_color(kind), 6);
    if (kind == PICKUP_MEDKIT) {
        mesh_add_box(&item, v3(0, 0, 0.04F), v3(0.11F, 0.05F, 0.16F));
        mesh_add_box(&item, v3(0, 0, 0.095F), v3(0.108F, 0.16F, 0.05F));
        return;
    }
    for (int i = 0; i < 3; i++)
        if (kind == PICKUP_BATTERY)
            mesh_add_cylinder(&item, v3(0, 0, 0.05F + 0.07F * i), 0.084F, 0.04F);
        else
            mesh_add_cylinder(&item, v3(0, 0.09F * (i - 1), 0.1F), 0.016F, 0.18F);
}

/* A pad, with rings that rise from it once it has power. */
void model_draw_exit(MeshBuilder *mesh) {
    bool open = mesh->power > 0;
    mesh->power = 1;
    mesh_set_builtin(mesh, BUILTIN_HAZARD, GRAY(1));
    MESH_ADD_LATHE(mesh, {0.95F, 0}, {0.8F, 0.06F});
    mesh_set_lamp(mesh, mesh->color, open ? 9 : 3);
    MESH_ADD_LATHE(mesh, {0.8F, 0.06F}, {0.73F, 0.06F});
    for (int i = 0; open && i < 3; i++) {
        float rise = (float)ng_fract(0.3 * mesh->time + i / 3.0), z = 2.2F * rise;
        float half = 0.02F * (1 - rise);
        MESH_ADD_LATHE(mesh, {0.76F, z - half}, {0.76F, z + half}, {0.75F, z}, {0.76F, z - half});
    }
    mesh_set_builtin(mesh, BUILTIN_STEEL, GRAY(0.5F));
    MESH_ADD_LATHE(mesh, {0.73F, 0.06F}, {0, 0.06F});
}

/* A live cable is hot in the heat plane, and shows only sparks in the color image. */
void model_draw_cable(MeshBuilder *mesh, float length) {
    int pieces = count_segments(length, 0.4F);
    uint64_t time_step = (uint64_t)(mesh->time * 14);
    V3 from = v3(0, 0, 0.035F);
    mesh->material.heat = mesh->power > 0 ? 255 : 80;
    for (int i = 1; i <= pieces; i++) {
        V3 to = v3(length * i / pieces, 0.07F * (float)ng_sin(1.3 * i), 0.035F);
        mesh_set_builtin(mesh, BUILTIN_PAINT, (Rgb){0.1F, 0.05F, 0.03F});
        mesh_add_tube(mesh, from, to, 0.035F);
        if (mesh->power > 0 && ng_random(time_step, i) % 9 == 0) {
            V3 tip =
                v3(to.x - 0.1F, to.y + 0.2F * (float)ng_random_unit(i, time_step) - 0.1F, 0.17F);
            mesh_set_lamp(mesh, (Rgb){0.4F, 0.6F, 1}, 14);
            mesh_add_tube(mesh, to, tip, 0.005F);
            mesh_add_tube(mesh, tip, from, 0.004F);
        }
        from = to;
    }
}

void model_draw_pool(MeshBuilder *mesh, V3 size) {
    const float z = 0.04F;
    mesh->material.heat = 0;
    mesh_set_texture(mesh, mesh->texture, color_scale(mesh->color, 0.15F));
    mesh_set_emission(mesh, mesh->color, 0.7F);
    mesh->material.is_reflective = true;
    Quad *quad =
        mesh_add_quad(mesh, v3(0, 0, z), v3(size.x, 0, z), v3(size.x, size.y, z), v3(0, size.y, z));
    if (quad)
        quad->u += (float)ng_fract(0.03 * mesh->time);
}

static void draw_switch(MeshBuilder *mesh) {
    bool on = mesh->power > 0;
    mesh_set_builtin(mesh, BUILTIN_HAZARD, GRAY(1));
    mesh_add_box(mesh, v3(0, 0, -0.3F), v3(0.06F, 0.44F, 0.6F));
    mesh_set_builtin(mesh, BUILTIN_CASING, GRAY(0.4F));
    mesh_add_beveled_box(mesh, v3(0.04F, 0, -0.22F), v3(0.16F, 0.3F, 0.44F), 0.02F);
    mesh_set_builtin(mesh, BUILTIN_PAINT, RED);
    V3 grip = v3(0.22F, 0, on ? 0.06F : -0.18F);
    mesh_add_tube(mesh, v3(0.1F, 0, -0.06F), grip, 0.014F);
    mesh_add_box(mesh, grip, v3(0.04F, 0.16F, 0.04F));
    mesh->power = 1;
    mesh_set_lamp(mesh, on ? GREEN : RED, 8);
    mesh_add_rect(mesh, v3(0.124F, 0, 0.15F), 0.18F, 0.04F);
}

static void draw_terminal(MeshBuilder *mesh) {
    mesh_set_builtin(mesh, BUILTIN_CASING, GRAY(0.25F));
    mesh_add_beveled_box(mesh, v3(0.04F, 0, -0.36F), v3(0.2F, 0.92F, 0.72F), 0.04F);
    mesh_set_builtin(mesh, BUILTIN_VENT, GRAY(0.3F));
    mesh_add_box(mesh, v3(0.22F, 0, -0.4F), v3(0.26F, 0.7F, 0.04F));
    mesh->power = 1;
    mesh_set_builtin(mesh, BUILTIN_SCREEN, GRAY(0.3F));
    mesh_set_emission(mesh, GREEN, 5);
    mesh_add_rect(mesh, v3(0.144F, 0, 0.01F), 0.74F, 0.52F);
}

static void draw_jammer(MeshBuilder *mesh, float height) {
    const Rgb violet = {0.7F, 0.1F, 1};
    mesh->material.heat += (uint8_t)(110 * mesh->power);
    mesh_set_builtin(mesh, BUILTIN_CASING, GRAY(0.25F));
    mesh_add_beveled_box(mesh, v3(0, 0, -height), v3(0.5F, 0.5F, 0.55F), 0.06F);
    mesh_set_builtin(mesh, BUILTIN_STEEL, GRAY(0.8F));
    mesh_add_tube(mesh, v3(0, 0, -height), v3(0, 0, 0.7F), 0.03F);
    MeshBuilder antenna = mesh_rotate_yaw(mesh, 2.5 * mesh->time * mesh->power);
    for (int i = 0; i < 3; i++)
        mesh_add_box(&antenna, v3(0, 0, 0.36F + 0.13F * i), v3(0.02F, 0.7F - 0.18F * i, 0.02F));
    for (int i = 0; i < 4; i++) {
        mesh_set_lamp(mesh, violet, 6 + 5 * (float)ng_sin(7 * mesh->time - i));
        mesh_add_cylinder(mesh, v3(0, 0, 0.12F * i - 0.2F), 0.17F - 0.025F * i, 0.035F);
    }
}

void model_draw_device(MeshBuilder *mesh, DeviceKind kind, float height) {
    if (kind == DEVICE_SWITCH)
        draw_switch(mesh);
    else if (kind == DEVICE_TERMINAL)
        draw_terminal(mesh);
    else
        draw_jammer(mesh, height);
}

/* The model lies entirely at x < 0, so that it does not occlude its own view. */
void model_draw_camera(MeshBuilder *mesh) {
    mesh_set_builtin(mesh, BUILTIN_CASING, GRAY(0.8F));
    mesh_add_aabb(mesh, v3(-0.36F, -0.07F, -0.07F), v3(-0.06F, 0.07F, 0.07F));
    mesh_set_builtin(mesh, BUILTIN_PAINT, GRAY(0.04F));
    mesh_add_tube(mesh, v3(-0.25F, 0, 0), v3(-0.4F, 0, 0.35F), 0.02F);
    mesh_add_rect(mesh, v3(-0.057F, 0, 0), 0.11F, 0.11F);
    mesh_set_lamp(mesh, RED, 10);
    mesh_add_rect(mesh, v3(-0.054F, 0.035F, 0.035F), 0.025F, 0.025F);
}

void model_draw_sign(MeshBuilder *mesh, const Sign *sign) {
    float height = (float)sign->size * TEXT_PLATE_RATIO, width = height * mesh->texture->aspect;
    float depth = sign->glow > 0 ? 0.09F : 0.02F;
    mesh_set_builtin(mesh, BUILTIN_STEEL, GRAY(0.3F));
    mesh_add_aabb(mesh, v3(0, -width / 2 - 0.025F, -height / 2 - 0.025F),
                  v3(depth, width / 2 + 0.025F, height / 2 + 0.025F));
    mesh_set_texture(mesh, mesh->texture, sign->color);
    mesh_set_emission(mesh, sign->color, 5 * (float)sign->glow);
    mesh_add_rect(mesh, v3(depth + 0.004F, 0, 0), width, height);
}
