/* Drone state transitions and their events. */
#include "world/drone_mode.h"

#include "world/event_queue.h"

void drone_set_mode(World *world, Drone *drone, DroneMode mode) {
    static const EventKind events[] = {
        [DRONE_PATROL] = EVENT_DRONE_GIVE_UP,  [DRONE_SUSPICIOUS] = EVENT_DRONE_SUSPICIOUS,
        [DRONE_CHASE] = EVENT_DRONE_ALERT,     [DRONE_SEARCH] = EVENT_DRONE_SEARCH,
        [DRONE_STUNNED] = EVENT_DRONE_STUNNED, [DRONE_ASLEEP] = EVENT_DRONE_STUNNED};
    if (mode != drone->mode)
        world_emit_event(world, drone_is_awake(drone) ? events[mode] : EVENT_DRONE_WAKE,
                         drone->pose.position, 1);
    drone->mode = mode;
    drone->mode_seconds = drone->wait_seconds = 0;
    drone->path_goal_cell = -1;
    if (!drone_is_awake(drone)) {
        drone->suspicion = 0;
        drone->sees_player = false;
    }
}

void drone_start_search(World *world, Drone *drone, Vec3 position) {
    drone->last_known_position = drone->goal = position;
    drone_set_mode(world, drone, DRONE_SEARCH);
}
