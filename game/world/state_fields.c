/* The reflection table of WorldState: each member's name, type, offset and help string. */
#include "world/state.h"

#include <string.h>

#define TYPE_OF(member)                                                                            \
    _Generic((WorldState){}.member,                                                                \
        double: STATE_NUMBER,                                                                      \
        int: STATE_INTEGER,                                                                        \
        bool: STATE_BOOLEAN,                                                                       \
        const char *: STATE_STRING)
#define FIELD(member, help) {#member, TYPE_OF(member), offsetof(WorldState, member), help}

const StateField state_fields[] = {
    FIELD(level, "The level's name; empty with no level"),
    FIELD(title, "The level's title"),
    FIELD(brief, "A line that says what to do in the level"),
    FIELD(outcome, "\"playing\", \"won\" or \"lost\""),
    FIELD(elapsed, "Seconds played; stops at the outcome"),
    FIELD(x, "Meters east of the map's corner"),
    FIELD(y, "Meters south of the map's corner"),
    FIELD(heading, "Radians to the right of east"),
    FIELD(pitch, "Radians above the horizon"),
    FIELD(speed, "Meters a second"),
    FIELD(health, "0 to 1"),
    FIELD(battery, "0 to 1"),
    FIELD(darts, "Darts left"),
    FIELD(cores, "Cores taken"),
    FIELD(cores_total, "Cores in the level"),
    FIELD(times_spotted, "How often the alarm has been raised"),
    FIELD(torch, "Whether the torch is on"),
    FIELD(goggles, "Whether the goggles are on"),
    FIELD(thermal, "Whether thermal is on"),
    FIELD(terminal, "Whether the view is a security camera's"),
    FIELD(exit_open, "Whether every core has been taken"),
    FIELD(scope, "0 lowered to 1 raised"),
    FIELD(zoom, "The view's magnification"),
    FIELD(focus, "Meters to what is in the center of the view"),
    FIELD(sprint, "0 at walking pace or less to 1 at a full sprint"),
    FIELD(crouch, "0 standing to 1 crouched"),
    FIELD(lit, "0 to 1: how well drones can see the player"),
    FIELD(noise, "0 to 1: how loud the player is"),
    FIELD(glare, "0 to 1: how much light shines into the player's eyes"),
    FIELD(hurt, "1 at a hit, fading to 0 within a second"),
    FIELD(hurt_bearing, "Radians to the right at which the last hit came"),
    FIELD(jammer, "0 outside any jammer's field to 1 beside one"),
    FIELD(steam, "0 to 1: how deep the player is in steam"),
    FIELD(smoke, "0 to 1: how deep the player is in smoke"),
    FIELD(coolant, "0 to 1: how deep the player is in coolant"),
    FIELD(alert, "The worst drone's mood: \"calm\", \"suspicious\", \"search\" or \"chase\""),
    FIELD(suspicion, "0 to 1: how near the most suspicious drone is to giving chase"),
    FIELD(threat_bearing, "Radians to the right at which that drone, or else the nearest, is"),
    FIELD(threat_distance, "Meters to that drone; 0 with none"),
    FIELD(goal, "What to head for: \"core\", \"exit\" or \"lock\"; empty while jammed"),
    FIELD(goal_bearing, "Radians to the right at which the way to the goal leads"),
    FIELD(goal_distance, "Meters to walk to the goal"),
    FIELD(use, "What the use action would do; empty for nothing"),
    FIELD(target, "What a dart would hit through the scope: \"drone\", \"lamp\" or empty"),
    FIELD(prompt, "A hint that names actions in braces, as in \"Press {torch}\"; or empty"),
    FIELD(camera, "The label of the security camera being watched; or empty"),
};

const int state_field_count = G_N_ELEMENTS(state_fields);

const StateField *state_field_find(const char *name) {
    for (int i = 0; i < state_field_count; i++)
        if (strcmp(state_fields[i].name, name) == 0)
            return &state_fields[i];
    return nullptr;
}
