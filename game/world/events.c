#include "world/events.h"

#include <string.h>

const EventInfo event_table[EVENT_COUNT] = {
    [EVENT_STEP] = {"step", "A footstep; its strength is its loudness"},
    [EVENT_SPLASH] = {"splash", "A footstep in coolant"},
    [EVENT_TORCH_ON] = {"torch_on", "The torch came on"},
    [EVENT_TORCH_OFF] = {"torch_off", "The torch went off"},
    [EVENT_GOGGLES_ON] = {"goggles_on", "The goggles came on"},
    [EVENT_GOGGLES_OFF] = {"goggles_off", "The goggles went off"},
    [EVENT_THERMAL_ON] = {"thermal_on", "Thermal came on"},
    [EVENT_THERMAL_OFF] = {"thermal_off", "Thermal went off"},
    [EVENT_SCOPE_ON] = {"scope_on", "The scope was raised"},
    [EVENT_SCOPE_OFF] = {"scope_off", "The scope was lowered"},
    [EVENT_BATTERY_LOW] = {"battery_low", "The battery fell to a fifth"},
    [EVENT_BATTERY_EMPTY] = {"battery_empty", "The battery ran out"},
    [EVENT_FIRE] = {"fire", "A dart was fired"},
    [EVENT_DRY_FIRE] = {"dry_fire", "The trigger was pulled with no dart left"},
    [EVENT_DART_HIT] = {"dart_hit", "A dart struck a surface, which draws drones"},
    [EVENT_LAMP_BROKEN] = {"lamp_broken", "A dart killed a lamp"},
    [EVENT_CORE] = {"core", "A data core was taken"},
    [EVENT_BATTERY] = {"battery", "A battery was picked up"},
    [EVENT_DARTS] = {"darts", "Darts were picked up"},
    [EVENT_MEDKIT] = {"medkit", "A medical kit was picked up"},
    [EVENT_DOOR_OPEN] = {"door_open", "A door began to open"},
    [EVENT_DOOR_CLOSE] = {"door_close", "A door began to close"},
    [EVENT_DOOR_LOCKED] = {"door_locked", "The player came up to a locked door"},
    [EVENT_UNLOCK] = {"unlock", "A door was unlocked"},
    [EVENT_SWITCH] = {"switch", "A switch was thrown"},
    [EVENT_TERMINAL_ON] = {"terminal_on", "The player began to watch a terminal"},
    [EVENT_TERMINAL_NEXT] = {"terminal_next", "A terminal changed camera"},
    [EVENT_TERMINAL_OFF] = {"terminal_off", "The player left a terminal"},
    [EVENT_JAMMER_OFF] = {"jammer_off", "A jammer was switched off"},
    [EVENT_DRONE_SUSPICIOUS] = {"drone_suspicious", "A drone noticed something"},
    [EVENT_DRONE_ALERT] = {"drone_alert", "A drone began to chase"},
    [EVENT_DRONE_SEARCH] = {"drone_search", "A drone began to search"},
    [EVENT_DRONE_GIVE_UP] = {"drone_give_up", "A drone went back to its round"},
    [EVENT_DRONE_CHARGE] = {"drone_charge", "A drone began to charge a shot"},
    [EVENT_DRONE_FIRE] = {"drone_fire", "A drone fired"},
    [EVENT_DRONE_STUNNED] = {"drone_stunned", "A dart stunned a drone"},
    [EVENT_DRONE_WAKE] = {"drone_wake", "A stunned or sleeping drone started up"},
    [EVENT_SHOCK] = {"shock", "The player touched a live cable"},
    [EVENT_HIT] = {"hit", "The player was hurt; its strength is the health lost"},
    [EVENT_PROMPT] = {"prompt", "A new prompt appeared"},
    [EVENT_EXIT_OPEN] = {"exit_open", "The last core was taken"},
    [EVENT_WIN] = {"win", "The player reached the exit with every core"},
    [EVENT_LOSE] = {"lose", "The player's health ran out"},
};

int event_find(const char *name) {
    for (int kind = 0; kind < EVENT_COUNT; kind++)
        if (strcmp(event_table[kind].name, name) == 0)
            return kind;
    return -1;
}
