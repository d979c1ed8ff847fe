/* The player's equipment: torch, goggles, thermal, scope, dart gun and battery. */
#include "world/gear.h"

#include "world/darts.h"
#include "world/event_queue.h"
#include "world/prompts.h"

constexpr double GOGGLES_SECONDS = 90.0; /* on a full battery */
constexpr double THERMAL_SECONDS = 35.0;
/* An idle battery recharges to this level, so that night vision is never lost permanently. */
constexpr double BATTERY_RESERVE = 0.25;
constexpr double RECOVERY_SECONDS = 60.0;
constexpr double SCOPE_SECONDS = 0.18;

static void set_vision(World *world, Vision vision) {
    Player *player = &world->player;
    if (player->vision != VISION_EYE)
        world_emit_player_event(world, player->vision == VISION_GOGGLES ? EVENT_GOGGLES_OFF
                                                                        : EVENT_THERMAL_OFF);
    if (vision != VISION_EYE)
        world_emit_player_event(world,
                                vision == VISION_GOGGLES ? EVENT_GOGGLES_ON : EVENT_THERMAL_ON);
    player->vision = vision;
}

static void toggle_vision(World *world, Vision vision) {
    set_vision(world, world->player.vision == vision ? VISION_EYE : vision);
}

static void update_battery(World *world) {
    Player *player = &world->player;
    double previous_charge = player->battery;
    if (player->vision == VISION_EYE) {
        if (previous_charge < BATTERY_RESERVE)
            player->battery =
                move_toward(previous_charge, BATTERY_RESERVE, TICK_SECONDS / RECOVERY_SECONDS);
        return;
    }
    double seconds = player->vision == VISION_GOGGLES ? GOGGLES_SECONDS : THERMAL_SECONDS;
    player->battery = move_toward(previous_charge, 0, world->level->drain * TICK_SECONDS / seconds);
    if (previous_charge > BATTERY_LOW && player->battery <= BATTERY_LOW)
        world_emit_player_event(world, EVENT_BATTERY_LOW);
    if (player->battery == 0) {
        world_emit_player_event(world, EVENT_BATTERY_EMPTY);
        set_vision(world, VISION_EYE);
        prompts_show_hint(world, "Battery empty. It recovers a little while it rests.");
    }
}

static void update_scope(World *world, const Actions *actions) {
    Player *player = &world->player;
    bool is_scoping = actions_is_held(actions, ACTION_SCOPE) && player->terminal < 0;
    if (is_scoping != player->is_scoping)
        world_emit_player_event(world, is_scoping ? EVENT_SCOPE_ON : EVENT_SCOPE_OFF);
    player->is_scoping = is_scoping;
    player->scope = move_toward(player->scope, is_scoping, TICK_SECONDS / SCOPE_SECONDS);
}

static void update_dart_gun(World *world, const Actions *actions) {
    Player *player = &world->player;
    player->reload_seconds = move_toward(player->reload_seconds, 0, TICK_SECONDS);
    if (!actions_is_pressed(actions, ACTION_FIRE) || player->terminal >= 0)
        return;
    if (player->is_scoping)
        darts_fire(world);
    else
        prompts_show_hint(world, "Hold {scope} to aim, then {fire} fires a dart.");
}

void gear_tick(World *world, const Actions *actions) {
    Player *player = &world->player;
    if (actions_is_pressed(actions, ACTION_TORCH)) {
        player->torch = !player->torch;
        world_emit_player_event(world, player->torch ? EVENT_TORCH_ON : EVENT_TORCH_OFF);
    }
    if (actions_is_pressed(actions, ACTION_GOGGLES))
        toggle_vision(world, VISION_GOGGLES);
    if (actions_is_pressed(actions, ACTION_THERMAL))
        toggle_vision(world, VISION_THERMAL);
    if (world->outcome == OUTCOME_PLAYING)
        update_battery(world);
    update_scope(world, actions);
    update_dart_gun(world, actions);
}
