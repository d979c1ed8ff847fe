/* route-player ROUTE FILE: a bot that plays a route from routes.c and saves the replay. */
#include "player/planner.h"
#include "script/level_file.h"
#include "world/replay.h"

#include <stdio.h>

constexpr int SEED = 1;
constexpr int MAX_TICKS = 15 * 60 * TICKS_PER_SECOND;
constexpr int TRAILING_TICKS = TICKS_PER_SECOND;

static void record_tick(Replay *replay, World *world, Actions actions) {
    world_tick(world, &actions);
    replay_add_tick(replay, &actions, world_get_checksum(world));
}

/* After the last entry of `plan`, uses the default tactic of `style`. */
static void record_run(Replay *replay, World *world, const BotPath *path, const Plan *plan,
                       RouteStyle style) {
    BotController bot = {.path = path};
    while (world->outcome == OUTCOME_PLAYING && !bot_has_arrived(&bot) && world->tick < MAX_TICKS) {
        int index = (int)(world->tick / TACTIC_TICKS);
        Tactic default_tactic = style == STYLE_SPRINT ? TACTIC_SPRINT : TACTIC_WALK;
        Tactic tactic = plan->items && index < plan->count ? plan->items[index] : default_tactic;
        record_tick(replay, world, bot_get_actions(&bot, world, tactic));
    }
    for (int tick = 0; tick < TRAILING_TICKS; tick++)
        record_tick(replay, world, (Actions){});
}

static bool record_route(const Route *route, const char *replay_path, GError **error) {
    g_autoptr(Level) level = level_file_load(route->level, nullptr, error);
    if (!level)
        return false;
    g_autoptr(World) world = world_create(level, SEED);
    g_autoptr(Replay) replay = replay_create(route->level, SEED);
    BotPath path = {};
    Plan plan = {};
    bool needs_plan = route->style == STYLE_STEALTH || route->style == STYLE_STEALTH_WALK;
    Tactic last_tactic = route->style == STYLE_STEALTH_WALK ? TACTIC_WAIT : TACTIC_SPRINT;
    bool is_ready = bot_path_build(&path, level, route->steps, error) &&
                    (!needs_plan || plan_undetected_run(&plan, world, &path, last_tactic, error));
    if (is_ready)
        record_run(replay, world, &path, &plan, route->style);
    g_free(path.items);
    g_free(plan.items);
    return is_ready && replay_save(replay, replay_path, error);
}

int main(int argc, char **argv) {
    const Route *route = argc == 3 ? route_find(argv[1]) : nullptr;
    if (!route) {
        fputs("usage: route-player ROUTE FILE, with a route from tests/player/routes.c\n", stderr);
        return EXIT_STATUS_BAD_INPUT;
    }
    g_autoptr(GError) error = nullptr;
    if (record_route(route, argv[2], &error))
        return EXIT_STATUS_OK;
    fprintf(stderr, "route %s: %s\n", route->name, error->message);
    return EXIT_STATUS_MISMATCH;
}
