/* A read-only snapshot of the world, for scripts (as game.NAME) and the HUD. */
#pragma once

#include "world/world.h"

/* Bearings are radians clockwise from the view direction. Strings are non-null and live as long as
 * the level. state_fields documents each member. */
typedef struct {
    const char *level, *title, *brief, *outcome;
    double elapsed, x, y, heading, pitch, speed;
    double health, battery;
    int darts, cores, cores_total, times_spotted;
    bool torch, goggles, thermal, terminal, exit_open;
    double scope, zoom, focus, sprint, crouch;
    double lit, noise, glare, hurt, hurt_bearing;
    double jammer, steam, smoke, coolant;
    const char *alert;
    double suspicion, threat_bearing, threat_distance;
    const char *goal;
    double goal_bearing, goal_distance;
    const char *use, *target, *prompt, *camera;
} WorldState;

/* If `world` is nullptr, returns the defaults: full health and battery, and everything off. */
WorldState world_get_state(const World *world);

typedef enum { STATE_NUMBER, STATE_INTEGER, STATE_BOOLEAN, STATE_STRING } StateType;

/* Describes the member of WorldState at `offset`: a double, int, bool or const char *. */
typedef struct {
    const char *name;
    StateType type;
    size_t offset;
    const char *help;
} StateField;

extern const StateField state_fields[];
extern const int state_field_count;

/* Returns the field named `name`, or nullptr. */
const StateField *state_field_find(const char *name);
