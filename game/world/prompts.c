/* Selects the on-screen prompt: a timed hint, or else the level's prompt at the player. */
#include "world/prompts.h"

#include "world/event_queue.h"

constexpr double HINT_SECONDS = 3.5;

void prompts_show_hint(World *world, const char *text) {
    world->hint = text;
    world->hint_seconds = HINT_SECONDS;
}

/* A toggle event is also satisfied if the tool is already in that state. */
static bool is_event_satisfied(const World *world, int kind) {
    const Player *player = &world->player;
    if ((kind == EVENT_TORCH_ON && player->torch) || (kind == EVENT_TORCH_OFF && !player->torch) ||
        (kind == EVENT_GOGGLES_ON && player->vision == VISION_GOGGLES) ||
        (kind == EVENT_THERMAL_ON && player->vision == VISION_THERMAL))
        return true;
    for (int i = 0; i < world->event_count; i++)
        if ((int)world->events[i].kind == kind)
            return true;
    return false;
}

/* Returns the text of the first pending prompt that contains the player, or "". */
static const char *update_level_prompts(World *world) {
    Vec3 position = world->player.pose.position;
    const char *text = "";
    for (int i = world->level->prompts.count - 1; i >= 0; i--) {
        const Prompt *prompt = &world->level->prompts.items[i];
        if (position.x < prompt->low.x || position.x > prompt->high.x ||
            position.y < prompt->low.y || position.y > prompt->high.y)
            continue;
        world->prompt_done[i] |= is_event_satisfied(world, prompt->done_event);
        if (!world->prompt_done[i] && world->powered[prompt->group])
            text = prompt->text;
    }
    return text;
}

void prompts_tick(World *world) {
    world->hint_seconds = move_toward(world->hint_seconds, 0, TICK_SECONDS);
    const char *text = update_level_prompts(world);
    if (world->outcome != OUTCOME_PLAYING)
        text = "";
    else if (world->player.terminal >= 0)
        text = "{left} and {right} change camera. {use} steps away.";
    else if (world->hint_seconds > 0)
        text = world->hint;
    if (text != world->prompt && *text)
        world_emit_player_event(world, EVENT_PROMPT);
    world->prompt = text;
}
