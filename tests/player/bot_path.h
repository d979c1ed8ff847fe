/* A route as a polyline with NAVIGATION_SPACING steps, clear of walls, props and live cables. */
#pragma once

#include "player/routes.h"
#include "world/level.h"

typedef struct {
    Vec3 position;
    const RouteStep *task; /* performed on arrival, or nullptr */
    Vec3 look_target;      /* faced during the task */
} PathPoint;

typedef LIST_OF(PathPoint) BotPath;

/* Free path->items with g_free, even on failure. */
bool bot_path_build(BotPath *path, const Level *level, const RouteStep *steps, GError **error);
