/* The shortest route to the next objective, for the HUD's marker. It ignores hazards. */
#pragma once

#include "world/world_state.h"

/* A cache; the simulation does not depend on it. */
typedef struct ObjectiveRouter ObjectiveRouter;

ObjectiveRouter *objective_router_create(const Level *level);
void objective_router_destroy(ObjectiveRouter *router);

typedef struct {
    const char *goal; /* "core", "exit", "lock" (a device that unlocks the route) or "" */
    Vec3 waypoint;
    double distance;
} ObjectiveRoute;

ObjectiveRoute objective_router_get_route(ObjectiveRouter *router, const World *world);
