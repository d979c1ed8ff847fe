/* Game events, which a tick emits for script hooks and audio. */
#pragma once

#include "world/geometry.h"

typedef enum {
    EVENT_STEP,
    EVENT_SPLASH,
    EVENT_TORCH_ON,
    EVENT_TORCH_OFF,
    EVENT_GOGGLES_ON,
    EVENT_GOGGLES_OFF,
    EVENT_THERMAL_ON,
    EVENT_THERMAL_OFF,
    EVENT_SCOPE_ON,
    EVENT_SCOPE_OFF,
    EVENT_BATTERY_LOW,
    EVENT_BATTERY_EMPTY,
    EVENT_FIRE,
    EVENT_DRY_FIRE,
    EVENT_DART_HIT,
    EVENT_LAMP_BROKEN,
    EVENT_CORE,
    EVENT_BATTERY,
    EVENT_DARTS,
    EVENT_MEDKIT,
    EVENT_DOOR_OPEN,
    EVENT_DOOR_CLOSE,
    EVENT_DOOR_LOCKED,
    EVENT_UNLOCK,
    EVENT_SWITCH,
    EVENT_TERMINAL_ON,
    EVENT_TERMINAL_NEXT,
    EVENT_TERMINAL_OFF,
    EVENT_JAMMER_OFF,
    EVENT_DRONE_SUSPICIOUS,
    EVENT_DRONE_ALERT,
    EVENT_DRONE_SEARCH,
    EVENT_DRONE_GIVE_UP,
    EVENT_DRONE_CHARGE,
    EVENT_DRONE_FIRE,
    EVENT_DRONE_STUNNED,
    EVENT_DRONE_WAKE,
    EVENT_SHOCK,
    EVENT_HIT,
    EVENT_PROMPT,
    EVENT_EXIT_OPEN,
    EVENT_WIN,
    EVENT_LOSE,
    EVENT_COUNT
} EventKind;

typedef struct {
    EventKind kind;
    Vec3 position;   /* for EVENT_HIT, the origin of the damage */
    double strength; /* 0 to 1: a step's loudness, a hit's damage; otherwise 1 */
} Event;

typedef struct {
    const char *name; /* as used in scripts: "torch_on" */
    const char *help;
} EventInfo;

extern const EventInfo event_table[EVENT_COUNT];
