/* Perspective projection, and frustum culling of bounding spheres. */
#include "render/geometry/projection.h"

/* The focal length is the larger of these fractions of the frame's height and width. */
constexpr float FOCAL_PER_HEIGHT = 0.78F;
constexpr float FOCAL_PER_WIDTH = 0.33F;

Projection projection_create(Pose pose, double zoom, int width, int height) {
    Axes axes = axes_from_angles(pose.heading, pose.pitch);
    float focal_length = (float)zoom * maxf(FOCAL_PER_HEIGHT * height, FOCAL_PER_WIDTH * width);
    Projection projection = {.eye = v3_from_vec(pose.position),
                             .forward = axes.forward,
                             .top_left_ray = axes.forward,
                             .step_x = v3_scale(axes.right, 1 / focal_length),
                             .step_y = v3_scale(axes.up, -1 / focal_length),
                             .focal_length = focal_length,
                             .width = width,
                             .height = height};
    projection.top_left_ray = projection_get_ray(&projection, -0.5F * width, -0.5F * height);
    return projection;
}

Projection projection_reflect(const Projection *projection, int width, int height) {
    return (Projection){
        .eye = v3_flip_z(projection->eye),
        .forward = v3_flip_z(projection->forward),
        .top_left_ray = v3_flip_z(projection->top_left_ray),
        .step_x = v3_scale(v3_flip_z(projection->step_x), (float)projection->width / width),
        .step_y = v3_scale(v3_flip_z(projection->step_y), (float)projection->height / height),
        .focal_length = projection->focal_length * height / projection->height,
        .width = width,
        .height = height};
}

/* Tests the pair of side planes that are `size` pixels apart along `step`. */
static bool is_between_planes(const Projection *projection, V3 offset, float radius, V3 step,
                              int size) {
    float slope = 0.5F * size / projection->focal_length;
    float lateral = fabsf(v3_dot(offset, step)) * projection->focal_length;
    float depth = v3_dot(offset, projection->forward);
    return lateral - slope * depth < radius * sqrtf(1 + slope * slope);
}

static bool is_in_frustum(const Projection *projection, V3 center, float radius) {
    V3 offset = v3_sub(center, projection->eye);
    return v3_dot(offset, projection->forward) - radius < VIEW_DISTANCE &&
           is_between_planes(projection, offset, radius, projection->step_x, projection->width) &&
           is_between_planes(projection, offset, radius, projection->step_y, projection->height);
}

bool projection_is_sphere_visible(const Projection *projection, V3 center, float radius) {
    return is_in_frustum(projection, center, radius) ||
           is_in_frustum(projection, v3_flip_z(center), radius);
}
