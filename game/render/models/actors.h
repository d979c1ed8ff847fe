/* Models of the simulated entities. Each uses mesh->color and mesh->power. */
#pragma once

#include "render/models/props.h"
#include "world/world.h"

/* The origin is the drone's center, and `pitch` is its eye's. */
void model_draw_drone(MeshBuilder *mesh, const Drone *drone, double pitch);
void model_draw_dart(MeshBuilder *mesh);

/* The origin is on the floor. */
void model_draw_pickup(MeshBuilder *mesh, PickupKind kind);
Rgb pickup_get_color(PickupKind kind);
constexpr float PICKUP_HEIGHT = 1.05F;
void model_draw_exit(MeshBuilder *mesh);
void model_draw_cable(MeshBuilder *mesh, float length);
/* A coolant pool that extends `size` from the origin. */
void model_draw_pool(MeshBuilder *mesh, V3 size);

/* The origin is the model's center, `height` above the floor. */
void model_draw_device(MeshBuilder *mesh, DeviceKind kind, float height);
void model_draw_camera(MeshBuilder *mesh);
void model_draw_sign(MeshBuilder *mesh, const Sign *sign);

/* The origin is on the floor at the cell's center, and +x passes through the doorway. */
constexpr float DOORWAY_HEIGHT = 2.45F;
void model_draw_door(MeshBuilder *mesh, float open_fraction);
void model_draw_window(MeshBuilder *mesh);
void model_draw_fence(MeshBuilder *mesh, float height);
