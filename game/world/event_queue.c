/* The fixed-capacity event queue. */
#include "world/event_queue.h"

void world_emit_event(World *world, EventKind kind, Vec3 position, double strength) {
    /* A full queue drops new events. Two slots are reserved for a hit and the outcome. */
    bool is_essential = kind == EVENT_WIN || kind == EVENT_LOSE || kind == EVENT_HIT;
    if (world->event_count < WORLD_MAX_EVENTS - (is_essential ? 0 : 2))
        world->events[world->event_count++] = (Event){kind, position, strength};
}

void world_emit_player_event(World *world, EventKind kind) {
    world_emit_event(world, kind, world->player.pose.position, 1);
}
