/* The simulation state, a pure function of the level, the seed and each tick's actions. It is read-
 * only outside world/. */
#pragma once

#include "world/actions.h"
#include "world/events.h"
#include "world/level.h"

/* Warning thresholds. */
constexpr double BATTERY_LOW = 0.2;
constexpr double HEALTH_LOW = 0.35;

constexpr double EYE_HEIGHT = 1.62;

typedef enum { OUTCOME_PLAYING, OUTCOME_WON, OUTCOME_LOST } Outcome;
typedef enum { VISION_EYE, VISION_GOGGLES, VISION_THERMAL } Vision;

typedef struct {
    Pose pose, previous_pose; /* of the eye, after this tick and the previous one */
    Vec3 velocity;
    double turn_speed;            /* keyboard turn rate, in radians per second */
    double step_phase;            /* increases by 1 per footstep */
    double crouch;                /* 0 standing to 1 crouched */
    double sprint;                /* 0 at walking speed to 1 at sprint speed */
    double scope, previous_scope; /* 0 lowered to 1 raised */
    double health, battery;       /* 0 to 1 */
    double lit;                   /* 0 to 1: visibility to drones */
    double noise;                 /* 0 to 1; decays */
    double hurt;                  /* 1 at a hit; decays */
    Vec3 damage_origin;
    double reload_seconds;
    int darts, cores;
    Vision vision;
    bool torch, is_scoping;
    int terminal, camera; /* indices of the active device and camera, or -1 */
} Player;

/* The point that lighting and drone vision sample. */
static inline Vec3 player_get_chest_position(const Player *player) {
    return vec_with_z(player->pose.position, 0.8 * player->pose.position.z);
}

typedef enum {
    DRONE_PATROL,
    DRONE_SUSPICIOUS,
    DRONE_CHASE,
    DRONE_SEARCH,
    DRONE_STUNNED,
    DRONE_ASLEEP
} DroneMode;

constexpr double DRONE_RADIUS = 0.45;
constexpr double DRONE_HEIGHT = 2.25;
constexpr double DRONE_LANDED_HEIGHT = 0.3;
constexpr int DRONE_PATH_STEPS = 24;

typedef struct {
    Pose pose, previous_pose; /* the center, with the heading and pitch of the eye */
    Vec3 velocity;
    DroneMode mode;
    double mode_seconds;
    double suspicion; /* 0 to 1; starts a chase at 1 */
    double charge;    /* 0 to 1; fires at 1 */
    double flash;     /* muzzle flash: 1 at a shot; decays */
    double power;     /* 0 to 1: rotor and searchlight level */
    bool sees_player;
    double seconds_since_sighting;
    Vec3 last_known_position; /* of the player or a noise */
    Vec3 goal;                /* the flight destination */
    int waypoint;
    double course;                   /* the center heading for scanning */
    double wait_seconds;             /* since arrival at `goal` */
    uint16_t path[DRONE_PATH_STEPS]; /* the next cell indices */
    int path_length, path_index;
    int path_goal_cell; /* -1 if there is no path */
} Drone;

static inline bool drone_is_awake(const Drone *drone) {
    return drone->mode != DRONE_STUNNED && drone->mode != DRONE_ASLEEP;
}

typedef struct {
    double open_fraction, previous_open_fraction; /* 0 closed to 1 open */
    bool is_opening, is_locked;
    bool is_triggered;     /* the player or a drone is in range */
    bool is_lock_reported; /* EVENT_DOOR_LOCKED was emitted for this approach */
} DoorState;

typedef struct {
    Pose pose, previous_pose;
    bool is_active;
} Dart;

constexpr int WORLD_MAX_DARTS = 4;
constexpr int WORLD_MAX_EVENTS = 64;

typedef struct World {
    Level *level;
    uint64_t seed;
    int64_t tick;
    int64_t ticks_played; /* stops at the outcome */
    Outcome outcome;
    Player player;
    bool powered[LEVEL_MAX_GROUPS];

    /* Parallel to the level's patrols, doors, lamps, pickups, devices and prompts. */
    Drone *drones;
    DoorState *doors;
    bool *lamp_broken;
    bool *pickup_taken;
    bool *device_used; /* a used jammer is off */
    bool *prompt_done;

    Dart darts[WORLD_MAX_DARTS];
    const char *prompt; /* the current text, or "" */
    const char *hint;   /* a built-in prompt, which overrides the level's */
    double hint_seconds;
    int times_spotted;

    Event events[WORLD_MAX_EVENTS]; /* of the last tick */
    int event_count;

    struct PathFinder *path_finder;
    struct ObjectiveRouter *objective_router;
} World;
