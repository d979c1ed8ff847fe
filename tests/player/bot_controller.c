/* Path following, aiming and device use for the test bot. */
#include "player/bot_controller.h"

#include "world/darts.h"
#include "world/devices.h"
#include "world/ray_cast.h"
#include "world/view.h"

constexpr double PASSING_DISTANCE = 0.75;
constexpr double TASK_DISTANCE = 0.45;
constexpr double DART_DISTANCE = 20.0;
constexpr double UNITS_PER_RADIAN = (TURN_UNITS_PER_CIRCLE / (2 * NG_PI));
constexpr int LOOK_AHEAD_POINTS = 6;
constexpr int LOOK_TICKS = 200;
constexpr int TERMINAL_TICKS = 90;

/* Proportional gains of the turn controller, per second. */
constexpr double SLOW_TURN_GAIN = 1.3;
constexpr double NORMAL_TURN_GAIN = 3.0;
constexpr double FAST_TURN_GAIN = 9.0;

bool bot_has_arrived(const BotController *bot) {
    return bot->point_index == bot->path->count;
}

static void look_at(BotController *bot, const Player *player, Vec3 target, double turn_gain,
                    Actions *actions) {
    double target_speed = turn_gain * pose_get_bearing(&player->pose, target);
    bot->turn_speed += (target_speed - bot->turn_speed) * turn_gain * 4 * TICK_SECONDS;
    double pitch_speed =
        turn_gain * (vec_get_pitch(player->pose.position, target) - player->pose.pitch);
    double units = UNITS_PER_RADIAN * TICK_SECONDS * scope_get_zoom(player->scope);
    actions->turn = (int16_t)(bot->turn_speed * units);
    actions->pitch = (int16_t)(pitch_speed * units);
}

static void look_ahead(BotController *bot, const Player *player, Actions *actions) {
    const BotPath *path = bot->path;
    int index = bot->point_index, last = MIN(index + LOOK_AHEAD_POINTS, path->count - 1);
    while (index < last &&
           (!path->items[index].task || path->items[index].task->kind == STEP_PRESS))
        index++;
    const PathPoint *point = &path->items[index];
    Vec3 target =
        point->task && point->task->kind != STEP_PRESS ? point->look_target : point->position;
    look_at(bot, player, vec_with_z(target, player->pose.position.z), NORMAL_TURN_GAIN, actions);
}

const Drone *bot_find_target(const World *world) {
    Vec3 eyes = world->player.pose.position;
    const Drone *target = nullptr;
    double nearest = DART_DISTANCE;
    for (int i = 0; world->player.darts > 0 && i < world->level->patrols.count; i++) {
        const Drone *drone = &world->drones[i];
        if (drone_is_awake(drone) && vec_is_within_xy(eyes, drone->pose.position, nearest) &&
            world_has_line_of_sight(world, RAY_SHOT, eyes, drone->pose.position)) {
            target = drone;
            nearest = vec_distance_xy(eyes, drone->pose.position);
        }
    }
    return target;
}

static Actions aim_and_fire(BotController *bot, const World *world) {
    Actions actions = {.held = ACTION_BIT(ACTION_SCOPE)};
    const Drone *target = bot_find_target(world);
    if (!target || world->player.reload_seconds > 0)
        return actions;
    look_at(bot, &world->player, target->pose.position, FAST_TURN_GAIN, &actions);
    if (world->player.scope == 1 && darts_find_target(world).drone_index >= 0)
        actions.pressed = ACTION_BIT(ACTION_FIRE);
    return actions;
}

/* Returns true when the task is complete. */
static bool perform_task(BotController *bot, const World *world, const PathPoint *point,
                         Actions *actions) {
    const Player *player = &world->player;
    const RouteStep *task = point->task;
    if (task->kind == STEP_PRESS) {
        actions->pressed = ACTION_BIT(task->action);
        return true;
    }
    if (task->kind == STEP_LOOK) {
        look_at(bot, player, point->look_target, SLOW_TURN_GAIN, actions);
        return ++bot->task_ticks > LOOK_TICKS;
    }
    if (player->terminal >= 0) {
        if (++bot->task_ticks > TERMINAL_TICKS)
            actions->pressed = ACTION_BIT(ACTION_USE);
        return actions->pressed != 0;
    }
    look_at(bot, player, point->look_target, NORMAL_TURN_GAIN, actions);
    int device = devices_find_usable(world);
    if (device < 0 || fabs(pose_get_bearing(&player->pose, point->look_target)) > 15 * DEGREES)
        return false;
    actions->pressed = ACTION_BIT(ACTION_USE);
    return world->level->devices.items[device].kind != DEVICE_TERMINAL;
}

static Actions follow_path(BotController *bot, const World *world) {
    const Player *player = &world->player;
    const PathPoint *points = bot->path->items;
    Actions actions = {};
    while (bot->point_index < bot->path->count - 1 && !points[bot->point_index].task &&
           vec_is_within_xy(player->pose.position, points[bot->point_index].position,
                            PASSING_DISTANCE))
        bot->point_index++;

    const PathPoint *point = &points[bot->point_index];
    bool is_instant_task = point->task && point->task->kind == STEP_PRESS;
    if (is_instant_task || bot->task_ticks > 0 ||
        vec_is_within_xy(player->pose.position, point->position, TASK_DISTANCE)) {
        if (!point->task || perform_task(bot, world, point, &actions)) {
            bot->point_index++;
            bot->task_ticks = 0;
        }
        if (!is_instant_task)
            return actions;
    }
    Vec3 direction = vec_from_angles(pose_get_bearing(&player->pose, point->position), 0);
    actions.forward = (int8_t)(direction.x * STICK_MAX);
    actions.strafe = (int8_t)(direction.y * STICK_MAX);
    if (!bot_has_arrived(bot))
        look_ahead(bot, player, &actions);
    return actions;
}

Actions bot_get_actions(BotController *bot, const World *world, Tactic tactic) {
    Actions actions = {};
    if (tactic == TACTIC_DART)
        return aim_and_fire(bot, world);
    if (tactic == TACTIC_WAIT)
        look_ahead(bot, &world->player, &actions);
    else
        actions = follow_path(bot, world);
    /* Waiting preserves a crouch. */
    if (tactic == TACTIC_SNEAK || (tactic == TACTIC_WAIT && world->player.crouch > 0))
        actions.held |= ACTION_BIT(ACTION_CROUCH);
    if (tactic == TACTIC_SPRINT)
        actions.held |= ACTION_BIT(ACTION_SPRINT);
    return actions;
}
