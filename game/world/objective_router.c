/* Routing to the next objective, over a cached navigation field. */
#include "world/objective_router.h"

#include "world/devices.h"
#include "world/goals.h"
#include "world/navigation_field.h"

#include <string.h>

struct ObjectiveRouter {
    NavigationField *field;
    const char *goal;
    /* The cache key: the state for which `field` was filled. */
    int core_count;
    bool powered[LEVEL_MAX_GROUPS];
};

ObjectiveRouter *objective_router_create(const Level *level) {
    ObjectiveRouter *router = g_new0(ObjectiveRouter, 1);
    router->field = navigation_field_create(level);
    return router;
}

void objective_router_destroy(ObjectiveRouter *router) {
    navigation_field_destroy(router->field);
    g_free(router);
}

static void route_to_goals(ObjectiveRouter *router, const World *world) {
    const Level *level = world->level;
    router->goal = world->powered[GROUP_EXIT] ? "exit" : "core";
    navigation_field_reset(router->field, world->powered);
    for (int i = 0; i < level->pickups.count; i++)
        if (level->pickups.items[i].kind == PICKUP_CORE && !world->pickup_taken[i])
            navigation_field_add_source(router->field, level->pickups.items[i].position,
                                        PICKUP_DISTANCE);
    if (world->powered[GROUP_EXIT])
        navigation_field_add_source(router->field, level->exit.position, PICKUP_DISTANCE);
    navigation_field_flood_fill(router->field);
}

static void route_to_locks(ObjectiveRouter *router, const World *world) {
    const Level *level = world->level;
    router->goal = "lock";
    navigation_field_reset(router->field, world->powered);
    for (int i = 0; i < level->devices.count; i++)
        if (device_can_unlock(level, &level->devices.items[i], world->powered))
            navigation_field_add_source(
                router->field, device_get_use_position(&level->devices.items[i]), USE_DISTANCE);
    navigation_field_flood_fill(router->field);
}

static void update_field(ObjectiveRouter *router, const World *world) {
    router->powered[GROUP_ALARM] = world->powered[GROUP_ALARM]; /* never a lock group */
    if (router->goal && router->core_count == world->player.cores &&
        memcmp(router->powered, world->powered, sizeof router->powered) == 0)
        return;
    router->core_count = world->player.cores;
    memcpy(router->powered, world->powered, sizeof router->powered);
    route_to_goals(router, world);
    NavigationRoute route;
    if (!navigation_field_find_route(router->field, world->player.pose.position, &route))
        route_to_locks(router, world);
}

ObjectiveRoute objective_router_get_route(ObjectiveRouter *router, const World *world) {
    ObjectiveRoute no_route = {.goal = ""};
    if (!world->level->has_exit)
        return no_route;
    update_field(router, world);
    Vec3 position = world->player.pose.position;
    NavigationRoute route;
    if (!navigation_field_find_route(router->field, position, &route))
        return no_route;
    return (ObjectiveRoute){router->goal, route.waypoint,
                            vec_distance_xy(position, route.waypoint) + route.remaining_distance};
}
