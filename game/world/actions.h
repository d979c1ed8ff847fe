/* The input of one tick. The keyboard, the gamepad and Lua set it; a replay records it. */
#pragma once

#include <stdint.h>

constexpr int TICKS_PER_SECOND = 60;
constexpr double TICK_SECONDS = 1.0 / TICKS_PER_SECOND;

/* Replays store these values, so append new actions. */
typedef enum {
    ACTION_FORWARD,
    ACTION_BACK,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_TURN_LEFT,
    ACTION_TURN_RIGHT,
    ACTION_LOOK_UP,
    ACTION_LOOK_DOWN,
    ACTION_SPRINT,
    ACTION_CROUCH,
    ACTION_SCOPE,
    ACTION_FIRE, /* edge-triggered from here on; the actions above apply while held */
    ACTION_USE,
    ACTION_TORCH,
    ACTION_GOGGLES,
    ACTION_THERMAL,
    ACTION_COUNT
} Action;

#define ACTION_BIT(action) ((uint32_t)1 << (action))

constexpr int STICK_MAX = 127;
constexpr int TURN_UNITS_PER_CIRCLE = 65536;

typedef struct {
    uint32_t held;          /* ACTION_BITs that are down */
    uint32_t pressed;       /* ACTION_BITs that went down since the last tick, even if released */
    int16_t turn, pitch;    /* right and up, in turn units; divided by the scope's zoom */
    int8_t forward, strafe; /* analog stick: forward and right, up to STICK_MAX */
} Actions;

typedef struct {
    const char *name; /* as used in scripts and prompts: "turn_left" */
    const char *help;
} ActionInfo;

extern const ActionInfo action_table[ACTION_COUNT];

/* Returns the Action named `name`, or -1. */
int action_find(const char *name);

static inline bool actions_is_held(const Actions *actions, Action action) {
    return ((actions->held | actions->pressed) & ACTION_BIT(action)) != 0;
}

static inline bool actions_is_pressed(const Actions *actions, Action action) {
    return (actions->pressed & ACTION_BIT(action)) != 0;
}
