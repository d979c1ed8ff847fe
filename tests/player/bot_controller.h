/* The test bot's controller, which produces gamepad-style input for each tick. */
#pragma once

#include "player/bot_path.h"
#include "world/world.h"

typedef enum { TACTIC_WALK, TACTIC_WAIT, TACTIC_SNEAK, TACTIC_DART, TACTIC_SPRINT } Tactic;

typedef struct {
    const BotPath *path;
    int point_index;   /* the first point of `path` not yet passed */
    int task_ticks;    /* spent on that point's task */
    double turn_speed; /* radians per second */
} BotController;

bool bot_has_arrived(const BotController *bot);
/* Returns the nearest awake drone in dart range and line of sight, or nullptr. */
const Drone *bot_find_target(const World *world);
Actions bot_get_actions(BotController *bot, const World *world, Tactic tactic);
