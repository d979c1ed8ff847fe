/* The first-person character controller: orientation, movement, footsteps and head bob. */
#include "world/movement.h"

#include "world/collision_grid.h"
#include "world/drone_senses.h"
#include "world/event_queue.h"
#include "world/view.h"
#include "world/volumes.h"

constexpr double WALK_SPEED = 3.0;
constexpr double SPRINT_SPEED = 5.2;
constexpr double CROUCH_SPEED = 1.7;
constexpr double CROUCH_EYE_HEIGHT = 0.9;
constexpr double FALLEN_EYE_HEIGHT = 0.35;
constexpr double SCOPED_SPEED_FACTOR = 0.55;
constexpr double WADING_SPEED_FACTOR = 0.7;
constexpr double VELOCITY_SMOOTHING = 0.18; /* fraction of the velocity error removed per tick */
constexpr double STEP_LENGTH = 1.6;
constexpr double HEAD_BOB_AMPLITUDE = 0.018;
constexpr double KEY_TURN_SPEED = 165 * DEGREES;
constexpr double KEY_PITCH_SPEED = 60 * DEGREES;
constexpr double TURN_UNIT = 2 * NG_PI / TURN_UNITS_PER_CIRCLE;

static int get_axis(const Actions *actions, Action positive, Action negative) {
    return actions_is_held(actions, positive) - actions_is_held(actions, negative);
}

void player_update_orientation(World *world, const Actions *actions) {
    Player *player = &world->player;
    /* Keyboard turning accelerates from 0, so that a short press is precise enough to aim. */
    int key_axis = get_axis(actions, ACTION_TURN_RIGHT, ACTION_TURN_LEFT);
    double previous_speed = key_axis * player->turn_speed > 0 ? fabs(player->turn_speed) : 0;
    player->turn_speed =
        key_axis * move_toward(previous_speed, KEY_TURN_SPEED, KEY_TURN_SPEED / 10);

    double heading_delta = actions->turn * TURN_UNIT + player->turn_speed * TICK_SECONDS;
    double pitch_delta =
        actions->pitch * TURN_UNIT +
        get_axis(actions, ACTION_LOOK_UP, ACTION_LOOK_DOWN) * KEY_PITCH_SPEED * TICK_SECONDS;
    double zoom = scope_get_zoom(player->scope);
    player->pose.heading = angle_wrap(player->pose.heading + heading_delta / zoom);
    player->pose.pitch = CLAMP(player->pose.pitch + pitch_delta / zoom, -MAX_PITCH, MAX_PITCH);
}

static Vec3 get_target_velocity(const Player *player, const Actions *actions, bool is_wading) {
    double forward_input =
        get_axis(actions, ACTION_FORWARD, ACTION_BACK) + 1.0 * actions->forward / STICK_MAX;
    double strafe_input =
        get_axis(actions, ACTION_RIGHT, ACTION_LEFT) + 1.0 * actions->strafe / STICK_MAX;
    double speed = WALK_SPEED + (CROUCH_SPEED - WALK_SPEED) * player->crouch;
    if (player->is_scoping)
        speed *= SCOPED_SPEED_FACTOR;
    else if (actions_is_held(actions, ACTION_SPRINT) && player->crouch == 0)
        speed = SPRINT_SPEED;
    if (is_wading)
        speed *= WADING_SPEED_FACTOR;

    Vec3 forward = vec_from_angles(player->pose.heading, 0), right = {-forward.y, forward.x, 0};
    Vec3 direction = vec_add(vec_scale(forward, forward_input), vec_scale(right, strafe_input));
    return vec_scale(direction, speed / fmax(1, vec_length(direction)));
}

static void emit_footstep(World *world, bool is_wading) {
    Player *player = &world->player;
    double loudness = 0.25 * (1 - player->crouch) + 0.75 * player->sprint;
    if (is_wading)
        loudness = ng_clamp_double(0.2 + 2 * loudness, 0, 1);
    Vec3 feet = vec_with_z(player->pose.position, 0);
    world_emit_event(world, is_wading ? EVENT_SPLASH : EVENT_STEP, feet, fmax(loudness, 0.08));
    player->noise = fmax(player->noise, loudness);
    drones_report_noise(world, player_get_chest_position(player), loudness);
}

static void update_eye_height(World *world, double speed) {
    Player *player = &world->player;
    double *height = &player->pose.position.z;
    if (world->outcome == OUTCOME_LOST) {
        *height += (FALLEN_EYE_HEIGHT - *height) * 0.08;
        return;
    }
    double bob = HEAD_BOB_AMPLITUDE * speed / WALK_SPEED * ng_cos(2 * NG_PI * player->step_phase);
    *height = EYE_HEIGHT + (CROUCH_EYE_HEIGHT - EYE_HEIGHT) * ng_smoothstep(player->crouch) - bob;
}

void player_update_position(World *world, const Actions *actions) {
    Player *player = &world->player;
    Vec3 from = player->pose.position;
    bool is_wading = volumes_get_coverage(world, VOLUME_COOLANT, from) >= 0.5;
    player->crouch =
        move_toward(player->crouch, actions_is_held(actions, ACTION_CROUCH), 5 * TICK_SECONDS);

    Vec3 velocity = vec_mix(player->velocity, get_target_velocity(player, actions, is_wading),
                            VELOCITY_SMOOTHING);
    if (vec_length(velocity) < 0.01)
        velocity = (Vec3){};
    player->pose.position = collision_move_and_slide(world->level, world->doors, PLAYER_COLLIDER,
                                                     from, vec_scale(velocity, TICK_SECONDS));
    player->velocity = vec_scale(vec_sub(player->pose.position, from), TICKS_PER_SECOND);

    double speed = vec_length(player->velocity);
    double dry_speed = speed / (is_wading ? WADING_SPEED_FACTOR : 1);
    bool is_sprinting = actions_is_held(actions, ACTION_SPRINT);
    double sprint =
        is_sprinting ? ng_clamp_double((dry_speed - WALK_SPEED) / (SPRINT_SPEED - WALK_SPEED), 0, 1)
                     : 0;
    player->sprint = move_toward(player->sprint, sprint, 4 * TICK_SECONDS);
    player->noise = move_toward(player->noise, 0, 0.6 * TICK_SECONDS);

    double step_phase = player->step_phase + speed * TICK_SECONDS / STEP_LENGTH;
    if (floor(step_phase) > floor(player->step_phase))
        emit_footstep(world, is_wading);
    player->step_phase = step_phase;
    update_eye_height(world, speed);
}
