/* Player damage and electrified cables. */
#include "world/hazards.h"

#include "world/devices.h"
#include "world/drone_senses.h"
#include "world/event_queue.h"
#include "world/view.h"

constexpr double CABLE_RADIUS = 0.35;
constexpr double CABLE_DAMAGE = 0.25;
constexpr double CABLE_LOUDNESS = 0.7;
constexpr double KNOCKBACK_SPEED = 5.0;
constexpr double HURT_SECONDS = 0.8; /* also the invulnerability period */

void player_apply_damage(World *world, double damage, Vec3 from) {
    Player *player = &world->player;
    if (player->hurt > 0 || world->outcome != OUTCOME_PLAYING)
        return;
    player->health = fmax(0, player->health - damage);
    player->hurt = 1;
    player->damage_origin = from;
    player->velocity = vec_scale(vec_direction_xy(from, player->pose.position), KNOCKBACK_SPEED);
    devices_close_terminal(world);
    world_emit_event(world, EVENT_HIT, from, damage);
    if (player->health == 0) {
        world->outcome = OUTCOME_LOST;
        world_emit_player_event(world, EVENT_LOSE);
    }
}

void hazards_tick(World *world) {
    Player *player = &world->player;
    player->hurt = move_toward(player->hurt, 0, TICK_SECONDS / HURT_SECONDS);
    if (player->hurt > 0 || world->outcome != OUTCOME_PLAYING)
        return;
    for (int i = 0; i < world->level->cables.count; i++) {
        const Cable *cable = &world->level->cables.items[i];
        Vec3 contact = segment_find_closest_point(cable->from, cable->to, player->pose.position);
        if (vec_distance_xy(contact, player->pose.position) < CABLE_RADIUS &&
            world_is_cable_live(world, i)) {
            world_emit_event(world, EVENT_SHOCK, contact, 1);
            player_apply_damage(world, CABLE_DAMAGE, contact);
            player->noise = fmax(player->noise, CABLE_LOUDNESS);
            drones_report_noise(world, player_get_chest_position(player), CABLE_LOUDNESS);
            return;
        }
    }
}
