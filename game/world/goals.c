/* Pickups and the win condition. */
#include "world/goals.h"

#include "world/event_queue.h"
#include "world/prompts.h"
#include "world/ray_cast.h"

constexpr double BATTERY_CHARGE = 0.6;
constexpr double MEDKIT_HEALTH = 0.7;
constexpr double MAX_REFILL_LEVEL = 0.9; /* above this, a battery or medkit is not consumed */
constexpr int DARTS_PER_PICKUP = 2;

static bool refill_value(double *value, double amount) {
    if (*value > MAX_REFILL_LEVEL)
        return false;
    *value = fmin(1, *value + amount);
    return true;
}

static bool apply_pickup(Player *player, PickupKind kind) {
    switch (kind) {
    case PICKUP_BATTERY:
        return refill_value(&player->battery, BATTERY_CHARGE);
    case PICKUP_MEDKIT:
        return refill_value(&player->health, MEDKIT_HEALTH);
    case PICKUP_DARTS:
        player->darts += DARTS_PER_PICKUP;
        return true;
    default:
        player->cores++;
        return true;
    }
}

static bool is_in_pickup_range(const World *world, Vec3 target) {
    return is_in_interaction_range(world->level, world->doors, world->player.pose.position, target,
                                   PICKUP_DISTANCE);
}

void goals_tick(World *world) {
    static const EventKind events[] = {[PICKUP_CORE] = EVENT_CORE,
                                       [PICKUP_BATTERY] = EVENT_BATTERY,
                                       [PICKUP_DARTS] = EVENT_DARTS,
                                       [PICKUP_MEDKIT] = EVENT_MEDKIT};
    const Level *level = world->level;
    int core_count = level_count_cores(level);
    for (int i = 0; i < level->pickups.count; i++) {
        const Pickup *pickup = &level->pickups.items[i];
        if (world->pickup_taken[i] || !is_in_pickup_range(world, pickup->position) ||
            !apply_pickup(&world->player, pickup->kind))
            continue;
        world->pickup_taken[i] = true;
        world_emit_event(world, events[pickup->kind], pickup->position, 1);
        if (pickup->kind == PICKUP_CORE && world->player.cores == core_count) {
            world->powered[GROUP_EXIT] = true;
            world_emit_player_event(world, EVENT_EXIT_OPEN);
            prompts_show_hint(world, "That is every core. Get to the exit.");
        }
    }

    if (!level->has_exit || !is_in_pickup_range(world, level->exit.position))
        return;
    if (world->powered[GROUP_EXIT]) {
        world->outcome = OUTCOME_WON;
        world_emit_player_event(world, EVENT_WIN);
    } else {
        prompts_show_hint(world, "The exit opens once you have every core.");
    }
}
