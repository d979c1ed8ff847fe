/* The hash of the simulation state, which detects replay desynchronization. */
#include "world/world.h"

#include <string.h>

/* Values are hashed one by one, because the padding in a structure differs between builds. */
static void hash_numbers(uint64_t *hash, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        double number = numbers[i] + 0.0; /* -0 becomes 0 */
        uint64_t bits;
        memcpy(&bits, &number, sizeof bits);
        *hash = ng_random(*hash, bits);
    }
}

#define HASH(hash, ...)                                                                            \
    hash_numbers(hash, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

static void hash_pose(uint64_t *hash, const Pose *pose) {
    HASH(hash, pose->position.x, pose->position.y, pose->position.z, pose->heading, pose->pitch);
}

/* Hashes only the count of set flags, so that adding a lamp does not invalidate replays. */
static void hash_flag_count(uint64_t *hash, const bool *flags, int count) {
    int set_count = 0;
    for (int i = 0; i < count; i++)
        set_count += flags[i];
    HASH(hash, set_count);
}

uint32_t world_get_checksum(const World *world) {
    const Level *level = world->level;
    const Player *player = &world->player;
    uint64_t hash = (uint64_t)world->tick;
    hash_pose(&hash, &player->pose);
    HASH(&hash, player->velocity.x, player->velocity.y, player->turn_speed, player->step_phase,
         player->crouch, player->scope, player->health, player->battery, player->hurt,
         player->reload_seconds, player->darts, player->cores, player->vision, player->torch,
         player->camera, world->outcome);
    for (int i = 0; i < level->patrols.count; i++) {
        const Drone *drone = &world->drones[i];
        hash_pose(&hash, &drone->pose);
        HASH(&hash, drone->mode, drone->mode_seconds, drone->suspicion, drone->charge,
             drone->waypoint, drone->goal.x, drone->goal.y);
    }
    for (int i = 0; i < level->doors.count; i++)
        HASH(&hash, world->doors[i].open_fraction);
    for (int i = 0; i < WORLD_MAX_DARTS; i++)
        if (world->darts[i].is_active)
            hash_pose(&hash, &world->darts[i].pose);
    hash_flag_count(&hash, world->powered, LEVEL_MAX_GROUPS);
    hash_flag_count(&hash, world->lamp_broken, level->lamps.count);
    hash_flag_count(&hash, world->pickup_taken, level->pickups.count);
    hash_flag_count(&hash, world->device_used, level->devices.count);
    return (uint32_t)hash;
}
