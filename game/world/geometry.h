/* Double-precision vector and angle math, in meters and radians. x is east, y south and z up.
 * Heading 0 is east and increases clockwise, so forward is (cos, sin) and right is (-sin, cos).
 * Positive pitch is up. */
#pragma once

#include "nightglass.h"
#include "simd/scalar_math.h"

#include <math.h>

constexpr double DEGREES = NG_PI / 180;

typedef struct {
    double x, y, z;
} Vec3;

typedef struct {
    Vec3 position;
    double heading, pitch;
} Pose;

static inline Vec3 vec_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec_sub(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec_scale(Vec3 a, double factor) {
    return (Vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline double vec_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double vec_length(Vec3 a) {
    return sqrt(vec_dot(a, a));
}

static inline double vec_distance(Vec3 a, Vec3 b) {
    return vec_length(vec_sub(a, b));
}

static inline Vec3 vec_mix(Vec3 a, Vec3 b, double blend) {
    return vec_add(a, vec_scale(vec_sub(b, a), blend));
}

static inline Vec3 vec_with_z(Vec3 a, double z) {
    return (Vec3){a.x, a.y, z};
}

static inline double vec_distance_xy(Vec3 a, Vec3 b) {
    return vec_length(vec_with_z(vec_sub(a, b), 0));
}

static inline bool vec_is_within_xy(Vec3 a, Vec3 b, double distance) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) < distance * distance;
}

/* Returns the point of the segment that is closest to `point` in the xy plane. */
static inline Vec3 segment_find_closest_point(Vec3 from, Vec3 to, Vec3 point) {
    Vec3 axis = vec_with_z(vec_sub(to, from), 0);
    double fraction = vec_dot(vec_sub(point, from), axis) / (vec_dot(axis, axis) + 1e-9);
    return vec_mix(from, to, ng_clamp_double(fraction, 0, 1));
}

static inline Vec3 vec_from_angles(double heading, double pitch) {
    double horizontal = ng_cos(pitch);
    return (Vec3){ng_cos(heading) * horizontal, ng_sin(heading) * horizontal, ng_sin(pitch)};
}

static inline double vec_get_heading(Vec3 from, Vec3 to) {
    return ng_atan2(to.y - from.y, to.x - from.x);
}

/* The horizontal unit vector from `from` toward `to`. */
static inline Vec3 vec_direction_xy(Vec3 from, Vec3 to) {
    return vec_from_angles(vec_get_heading(from, to), 0);
}

static inline double vec_get_pitch(Vec3 from, Vec3 to) {
    return ng_atan2(to.z - from.z, vec_distance_xy(from, to));
}

/* Wraps `angle` to -pi..pi. */
static inline double angle_wrap(double angle) {
    return angle - 2 * NG_PI * floor(angle / (2 * NG_PI) + 0.5);
}

/* Returns the clockwise angle from the pose's heading to `target`. */
static inline double pose_get_bearing(const Pose *pose, Vec3 target) {
    return angle_wrap(vec_get_heading(pose->position, target) - pose->heading);
}

/* Returns `value` moved toward `target` by at most `step`. */
static inline double move_toward(double value, double target, double step) {
    return value < target ? fmin(value + step, target) : fmax(value - step, target);
}

static inline Pose pose_mix(Pose a, Pose b, double blend) {
    return (Pose){vec_mix(a.position, b.position, blend),
                  a.heading + angle_wrap(b.heading - a.heading) * blend,
                  a.pitch + (b.pitch - a.pitch) * blend};
}
