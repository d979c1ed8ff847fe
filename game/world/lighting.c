/* The irradiance at the player, which determines visibility to drones and glare. */
#include "world/lighting.h"

#include "world/ray_cast.h"
#include "world/view.h"

constexpr double HALF_VISIBILITY_IRRADIANCE = 0.14; /* at which player.lit is 0.5 */
constexpr double CROUCH_ATTENUATION = 0.35;
constexpr double HALF_GLARE_IRRADIANCE = 0.6;

/* A tick traces at most this many shadow rays to lights for each measure. */
constexpr int MAX_TRACED_LIGHTS = 256;

/* Weights a light's irradiance by its direction. */
typedef double DirectionWeight(const World *world, Vec3 light_position);

typedef struct {
    Vec3 position;
    double irradiance; /* if unoccluded */
} LightSample;

/* The strongest lights that reach `point`, and the sum of the others. */
typedef struct {
    Vec3 point;
    DirectionWeight *get_weight;
    LightSample samples[MAX_TRACED_LIGHTS];
    int count;
    int weakest_index;
    double untraced_irradiance;
} LightSet;

static double get_uniform_weight(const World *, Vec3) {
    return 1;
}

static double get_glare_weight(const World *world, Vec3 light_position) {
    double facing = fmax(0, ng_cos(pose_get_bearing(&world->player.pose, light_position)));
    return 0.15 + 0.85 * facing * facing;
}

static void add_light(LightSet *set, const World *world, Light light) {
    double irradiance = light_get_irradiance(&light, set->point) * rgb_get_luminance(light.color);
    if (!(irradiance > 0))
        return;
    LightSample sample = {light.position, irradiance * set->get_weight(world, light.position)};
    if (set->count < MAX_TRACED_LIGHTS) {
        set->samples[set->count++] = sample;
    } else {
        LightSample *weakest = &set->samples[set->weakest_index];
        set->untraced_irradiance += fmin(sample.irradiance, weakest->irradiance);
        if (sample.irradiance <= weakest->irradiance)
            return;
        *weakest = sample;
    }
    for (int i = 0; set->count == MAX_TRACED_LIGHTS && i < set->count; i++)
        if (set->samples[i].irradiance < set->samples[set->weakest_index].irradiance)
            set->weakest_index = i;
}

/* The untraced lights are taken to be occluded in the same ratio as the traced ones. */
static double trace_lights(const LightSet *set, const World *world) {
    double total = 0;
    double visible = 0;
    for (int i = 0; i < set->count; i++) {
        const LightSample *sample = &set->samples[i];
        total += sample->irradiance;
        if (world_has_line_of_sight(world, RAY_SIGHT, sample->position, set->point))
            visible += sample->irradiance;
    }
    return set->untraced_irradiance > 0 ? visible + set->untraced_irradiance * visible / total
                                        : visible;
}

static double sum_lights(const World *world, Vec3 point, DirectionWeight *get_weight) {
    const Level *level = world->level;
    LightSet set = {.point = point, .get_weight = get_weight};
    for (int i = 0; i < level->lamps.count; i++)
        if (vec_is_within_xy(level->lamps.items[i].pose.position, point,
                             level->lamps.items[i].radius))
            add_light(&set, world, world_get_lamp_light(world, i, 1, FLICKER_SHOWN));
    for (int i = 0; i < level->patrols.count; i++)
        if (vec_is_within_xy(world->drones[i].pose.position, point, SEARCHLIGHT_RADIUS))
            add_light(&set, world, world_get_searchlight(world, i, 1));
    return trace_lights(&set, world);
}

double lighting_get_player_visibility(const World *world) {
    const Player *player = &world->player;
    if (player->torch)
        return 1;
    double light = sum_lights(world, player_get_chest_position(player), get_uniform_weight) +
                   rgb_get_luminance(world->level->ambient);
    if (level_get_cell_at(world->level, player->pose.position)->ceiling == MATERIAL_SKY)
        light += rgb_get_luminance(world->level->moonlight);
    light *= 1 - CROUCH_ATTENUATION * player->crouch;
    return light * light /
           (light * light + HALF_VISIBILITY_IRRADIANCE * HALF_VISIBILITY_IRRADIANCE);
}

double lighting_get_player_glare(const World *world) {
    double light = sum_lights(world, world->player.pose.position, get_glare_weight);
    return light * light / (light * light + HALF_GLARE_IRRADIANCE * HALF_GLARE_IRRADIANCE);
}
