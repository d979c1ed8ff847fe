/* The drone and dart models. A drone has a hull, four ducted rotors and a gimbaled eye. */
#include "render/models/actors.h"

constexpr int HEAT_HULL = 190;
constexpr int HEAT_MOTOR = 255;
constexpr int HEAT_DUCT = 130;
constexpr int HEAT_COLD = 70;

constexpr Rgb ARMOR_COLOR = {0.75F, 0.77F, 0.8F};
constexpr Rgb DARK_COLOR = {0.06F, 0.065F, 0.08F};

static void set_heat(MeshBuilder *mesh, int heat) {
    mesh->material.heat = (uint8_t)(HEAT_COLD + (heat - HEAT_COLD) * (0.4F + 0.6F * mesh->power));
}

static void draw_rotor(const MeshBuilder *body, int forward, int side) {
    V3 position = v3(0.3F * forward - 0.02F, 0.36F * side, 0.08F);
    MeshBuilder arm = *body, rotor = mesh_translate(body, position);
    mesh_set_builtin(&arm, BUILTIN_STEEL, GRAY(0.4F));
    mesh_add_tube(&arm, v3(0.1F * forward, 0.1F * side, -0.02F), v3(position.x, position.y, 0.04F),
                  0.026F);
    set_heat(&rotor, HEAT_DUCT);
    mesh_set_builtin(&rotor, BUILTIN_PAINT, ARMOR_COLOR);
    MESH_ADD_LATHE(&rotor, {0.165F, -0.04F}, {0.2F, -0.005F}, {0.185F, 0.045F}, {0.165F, -0.04F});
    mesh_set_lamp(&rotor, body->color, 4);
    MESH_ADD_LATHE(&rotor, {0.184F, -0.026F}, {0.197F, -0.013F});
    set_heat(&rotor, HEAT_MOTOR);
    mesh_set_builtin(&rotor, BUILTIN_STEEL, GRAY(0.5F));
    mesh_add_cylinder(&rotor, v3(0, 0, -0.07F), 0.04F, 0.1F);
    mesh_set_builtin(&rotor, BUILTIN_PAINT, DARK_COLOR);
    for (int i = 0; i < 2 && mesh_is_resolvable(body, 0.03F); i++) {
        double spin = body->power > 0.05F ? 41 * body->time * side * forward : forward;
        MeshBuilder blade = mesh_rotate_yaw(&rotor, spin + i * NG_PI / 2);
        mesh_add_box(&blade, v3(0, 0, 0.01F), v3(0.32F, 0.035F, 0.005F));
    }
}

static void draw_eye(const MeshBuilder *body, double pitch, float intensity) {
    MeshBuilder socket = mesh_translate(body, v3(0.16F, 0, -0.07F)),
                tilted = mesh_rotate_pitch(&socket, pitch);
    MeshBuilder eye = mesh_align_z(&tilted, v3(0, 0, 0), v3(1, 0, 0));
    mesh_set_builtin(&eye, BUILTIN_STEEL, GRAY(0.3F));
    MESH_ADD_LATHE(&eye, {0, -0.1F}, {0.11F, -0.06F}, {0.13F, 0.06F}, {0.115F, 0.16F},
                   {0.09F, 0.16F}, {0.085F, 0.13F});
    set_heat(&eye, HEAT_MOTOR);
    mesh_set_lamp(&eye, body->color, 7 * intensity);
    MESH_ADD_LATHE(&eye, {0.085F, 0.13F}, {0.05F, 0.165F});
    mesh_set_lamp(&eye, body->color, 40 * intensity);
    MESH_ADD_LATHE(&eye, {0.05F, 0.165F}, {0, 0.178F});
}

void model_draw_drone(MeshBuilder *mesh, const Drone *drone, double pitch) {
    /* Pitches in proportion to the forward velocity. */
    MeshBuilder body =
        mesh_rotate_pitch(mesh, -0.06 * v3_dot(v3_from_vec(drone->velocity), mesh->axes.forward));
    set_heat(&body, HEAT_HULL);
    MeshBuilder hull = body;
    hull.axes.forward = v3_scale(hull.axes.forward, 1.35F);
    mesh_set_builtin(&hull, BUILTIN_PAINT, ARMOR_COLOR);
    MESH_ADD_LATHE(&hull, {0.215F, 0.01F}, {0.2F, 0.075F}, {0.15F, 0.135F}, {0.075F, 0.17F},
                   {0, 0.178F});
    mesh_set_lamp(&hull, mesh->color, 4);
    MESH_ADD_LATHE(&hull, {0.205F, -0.008F}, {0.215F, 0.01F});
    mesh_set_builtin(&hull, BUILTIN_PAINT, DARK_COLOR);
    MESH_ADD_LATHE(&hull, {0, -0.17F}, {0.1F, -0.15F}, {0.18F, -0.09F}, {0.205F, -0.008F});
    mesh_set_builtin(&body, BUILTIN_VENT, GRAY(0.5F));
    mesh_add_beveled_box(&body, v3(-0.2F, 0, 0.02F), v3(0.26F, 0.17F, 0.13F), 0.03F);
    BOTH_SIDES(side) {
        mesh_set_builtin(&body, BUILTIN_STEEL, GRAY(0.4F));
        mesh_add_tube(&body, v3(-0.24F, 0.05F * side, 0.12F), v3(-0.4F, 0.1F * side, 0.38F),
                      0.006F);
        mesh_add_tube(&body, v3(-0.08F, 0.12F * side, -0.17F), v3(0.24F, 0.15F * side, -0.2F),
                      0.018F);
        BOTH_SIDES(forward)
        draw_rotor(&body, forward, side);
    }
    draw_eye(&body, pitch, (float)(1 + 2 * drone->charge + 4 * drone->flash));
}

void model_draw_dart(MeshBuilder *mesh) {
    mesh_set_lamp(mesh, CYAN, 12);
    mesh_add_tube(mesh, v3(-0.5F, 0, 0), v3(0, 0, 0), 0.012F);
}
