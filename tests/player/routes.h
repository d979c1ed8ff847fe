/* The waypoints of each recorded run. The planner determines the timing. */
#pragma once

#include "world/actions.h"

typedef enum {
    STEP_END,
    STEP_GO,   /* walks to the cell */
    STEP_USE,  /* walks to the device nearest the cell, and uses it */
    STEP_LOOK, /* stands and turns slowly toward the cell */
    STEP_PRESS
} StepKind;

typedef struct {
    StepKind kind;
    Action action;
    double column, row; /* 1-based, as in level files */
} RouteStep;

typedef enum {
    STYLE_STEALTH,      /* uses every tactic to avoid chases and damage */
    STYLE_STEALTH_WALK, /* the same, with TACTIC_WALK and TACTIC_WAIT only */
    STYLE_WALK,         /* ignores drones */
    STYLE_SPRINT
} RouteStyle;

typedef struct {
    const char *name, *level;
    RouteStyle style;
    const RouteStep *steps;
} Route;

/* Returns the route named `name`, or nullptr. */
const Route *route_find(const char *name);
