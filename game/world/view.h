/* The world interpolated between ticks. `blend` is 0 at the previous tick and 1 at the latest. For
 * drones and darts, use pose_mix(previous_pose, pose, blend). */
#pragma once

#include "world/world_state.h"

constexpr double MAX_PITCH = 35 * DEGREES;
constexpr double SCOPE_ZOOM = 3.0;
constexpr double SEARCHLIGHT_RADIUS = 12.0;

/* The renderer can suppress flicker for photosensitive players. The rules always include it. */
typedef enum { FLICKER_SHOWN, FLICKER_HIDDEN } Flicker;

typedef struct {
    Pose pose;      /* the heading and pitch give the optical axis */
    double zoom;    /* 1, up to SCOPE_ZOOM */
    bool is_remote; /* the view is a security camera's */
} Camera;

static inline double scope_get_zoom(double scope_fraction) {
    return 1 + (SCOPE_ZOOM - 1) * ng_smoothstep(scope_fraction);
}

Camera world_get_camera(const World *world, double blend);
/* Seconds since the level began, for animation. */
double world_get_time(const World *world, double blend);

/* Each of these has intensity 0 while it is off. */
Light world_get_lamp_light(const World *world, int index, double blend, Flicker flicker);
Light world_get_torch_light(const World *world, double blend);
/* The color indicates the drone's mode. */
Light world_get_searchlight(const World *world, int index, double blend);

/* Returns the lamp's intensity factor, 0 to 1, after power, damage, pulse and flicker. */
double world_get_lamp_output(const World *world, int index, double blend, Flicker flicker);
/* 0 closed to 1 open, eased. */
double world_get_door_open_fraction(const World *world, int index, double blend);
bool world_is_cable_live(const World *world, int index);
