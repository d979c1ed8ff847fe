/* Positional audio: distance attenuation, occlusion and stereo panning. */
#include "audio/soundscape.h"

#include "world/ray_cast.h"
#include "world/view.h"

/* `range` is the distance in meters at which the gain is 0. A range of 0 is non-positional. */
static const struct {
    double gain, range;
    int variant_count;
    const char *name; /* defaults to the event's name */
} EVENT_SOUNDS[EVENT_COUNT] = {
    [EVENT_STEP] = {.gain = 0.45, .variant_count = 4},
    [EVENT_SPLASH] = {.gain = 0.45, .variant_count = 2},
    [EVENT_TORCH_ON] = {.gain = 0.35},
    [EVENT_TORCH_OFF] = {.gain = 0.35},
    [EVENT_GOGGLES_ON] = {.gain = 0.4},
    [EVENT_GOGGLES_OFF] = {.gain = 0.25},
    [EVENT_THERMAL_ON] = {.gain = 0.3},
    [EVENT_THERMAL_OFF] = {.gain = 0.25, .name = "goggles_off"},
    [EVENT_SCOPE_ON] = {.gain = 0.25},
    [EVENT_SCOPE_OFF] = {.gain = 0.18},
    [EVENT_BATTERY_LOW] = {.gain = 0.25},
    [EVENT_BATTERY_EMPTY] = {.gain = 0.3},
    [EVENT_FIRE] = {.gain = 0.55},
    [EVENT_DRY_FIRE] = {.gain = 0.35},
    [EVENT_DART_HIT] = {.gain = 0.6, .range = 45},
    [EVENT_LAMP_BROKEN] = {.gain = 0.8, .range = 50},
    [EVENT_CORE] = {.gain = 0.55},
    [EVENT_BATTERY] = {.gain = 0.35},
    [EVENT_DARTS] = {.gain = 0.4},
    [EVENT_MEDKIT] = {.gain = 0.4},
    [EVENT_DOOR_OPEN] = {.gain = 0.55, .range = 20},
    [EVENT_DOOR_CLOSE] = {.gain = 0.5, .range = 20},
    [EVENT_DOOR_LOCKED] = {.gain = 0.4, .range = 14},
    [EVENT_UNLOCK] = {.gain = 0.4},
    [EVENT_SWITCH] = {.gain = 0.7, .range = 20},
    [EVENT_TERMINAL_ON] = {.gain = 0.35},
    [EVENT_TERMINAL_NEXT] = {.gain = 0.25},
    [EVENT_TERMINAL_OFF] = {.gain = 0.25},
    [EVENT_JAMMER_OFF] = {.gain = 0.6, .range = 20},
    [EVENT_DRONE_SUSPICIOUS] = {.gain = 0.6, .range = 45},
    [EVENT_DRONE_ALERT] = {.gain = 0.8, .range = 70},
    [EVENT_DRONE_SEARCH] = {.gain = 0.5, .range = 40},
    [EVENT_DRONE_GIVE_UP] = {.gain = 0.5, .range = 40},
    [EVENT_DRONE_CHARGE] = {.gain = 0.55, .range = 45},
    [EVENT_DRONE_FIRE] = {.gain = 0.8, .range = 55},
    [EVENT_DRONE_STUNNED] = {.gain = 0.8, .range = 55},
    [EVENT_DRONE_WAKE] = {.gain = 0.6, .range = 35},
    [EVENT_SHOCK] = {.gain = 0.55},
    [EVENT_HIT] = {.gain = 0.7},
    [EVENT_PROMPT] = {.gain = 0.1},
    [EVENT_EXIT_OPEN] = {.gain = 0.45},
    [EVENT_WIN] = {.gain = 0.6},
    [EVENT_LOSE] = {.gain = 0.6},
};

const char *const sound_loop_names[LOOP_COUNT] = {
    [LOOP_AMBIENCE] = "ambience", [LOOP_DRONE] = "drone",         [LOOP_JAMMER] = "jammer",
    [LOOP_CABLE] = "cable",       [LOOP_STEAM] = "steam",         [LOOP_CORE] = "core_hum",
    [LOOP_ALARM] = "alarm",       [LOOP_HEARTBEAT] = "heartbeat",
};

constexpr double OCCLUDED_GAIN = 0.4;
constexpr double REAR_GAIN = 0.75;
constexpr double MAX_PAN = 0.92;
constexpr double OCCLUSION_MARGIN = 0.7;

/* Constant-power panning, attenuated for a source that is occluded or behind the listener. */
static StereoGain spatialize_source(const World *world, Vec3 source, double gain, double range) {
    Pose listener = world->player.pose;
    double distance = vec_distance(source, listener.position);
    if (distance >= range || gain <= 0)
        return (StereoGain){};
    double falloff = 1 - distance / range;
    double clear_fraction =
        collision_cast_ray(world->level, world->doors, RAY_SOUND, listener.position, source);
    /* The margin exempts doors and switches, whose position is inside a wall. */
    if ((1 - clear_fraction) * distance > OCCLUSION_MARGIN)
        gain *= OCCLUDED_GAIN;
    double bearing = vec_get_heading(listener.position, source) - listener.heading;
    gain *= falloff * falloff * (1 + (1 - REAR_GAIN) * fmin(ng_cos(bearing), 0));
    double pan = MAX_PAN * ng_sin(bearing) * fmin(vec_distance_xy(listener.position, source), 1);
    return (StereoGain){gain * sqrt((1 - pan) / 2), gain * sqrt((1 + pan) / 2)};
}

Sound soundscape_get_event_sound(const World *world, const Event *event, unsigned event_index) {
    const char *name = EVENT_SOUNDS[event->kind].name;
    double gain = EVENT_SOUNDS[event->kind].gain, range = EVENT_SOUNDS[event->kind].range;
    unsigned variant_count = EVENT_SOUNDS[event->kind].variant_count;
    if (event->kind == EVENT_STEP || event->kind == EVENT_SPLASH)
        gain *= 0.2 + 0.8 * event->strength;

    Sound sound = {.gain = range > 0 ? spatialize_source(world, event->position, gain, range)
                                     : (StereoGain){gain, gain}};
    name = name ? name : event_table[event->kind].name;
    if (variant_count > 0)
        g_snprintf(sound.name, sizeof sound.name, "%s_%u", name, event_index % variant_count + 1);
    else
        g_strlcpy(sound.name, name, sizeof sound.name);
    return sound;
}

static void add_source(StereoGain *loop, const World *world, Vec3 position, double gain,
                       double range) {
    StereoGain source_gain = spatialize_source(world, position, gain, range);
    *loop = (StereoGain){fmax(loop->left, source_gain.left), fmax(loop->right, source_gain.right)};
}

static void add_level_sources(const World *world, StereoGain gains[LOOP_COUNT]) {
    const Level *level = world->level;
    for (int i = 0; i < level->patrols.count; i++)
        add_source(&gains[LOOP_DRONE], world, world->drones[i].pose.position,
                   0.6 * world->drones[i].power, 24);
    for (int i = 0; i < level->devices.count; i++) {
        const Device *device = &level->devices.items[i];
        if (device->kind == DEVICE_JAMMER && !world->device_used[i])
            add_source(&gains[LOOP_JAMMER], world, device->pose.position, 0.5,
                       1.4 * device->radius);
    }
    for (int i = 0; i < level->cables.count; i++) {
        const Cable *cable = &level->cables.items[i];
        if (world_is_cable_live(world, i))
            add_source(&gains[LOOP_CABLE], world, vec_mix(cable->from, cable->to, 0.5), 0.5, 11);
    }
    for (int i = 0; i < level->volumes.count; i++) {
        const Volume *volume = &level->volumes.items[i];
        if (volume->kind == VOLUME_STEAM && world->powered[volume->group])
            add_source(&gains[LOOP_STEAM], world, vec_mix(volume->low, volume->high, 0.5), 0.3, 13);
    }
    for (int i = 0; i < level->pickups.count; i++)
        if (level->pickups.items[i].kind == PICKUP_CORE && !world->pickup_taken[i])
            add_source(&gains[LOOP_CORE], world, level->pickups.items[i].position, 0.25, 14);
}

void soundscape_get_loop_gains(const World *world, StereoGain gains[LOOP_COUNT]) {
    const double ambience = 0.16, alarm = 0.35, heartbeat = 0.5;
    for (int i = 0; i < LOOP_COUNT; i++)
        gains[i] = (StereoGain){};
    gains[LOOP_AMBIENCE] = (StereoGain){ambience, ambience};
    if (world->outcome != OUTCOME_PLAYING)
        return;
    add_level_sources(world, gains);
    if (world->powered[GROUP_ALARM])
        gains[LOOP_ALARM] = (StereoGain){alarm, alarm};
    if (world->player.health < HEALTH_LOW)
        gains[LOOP_HEARTBEAT] = (StereoGain){heartbeat, heartbeat};
}
