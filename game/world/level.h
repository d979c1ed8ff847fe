/* Immutable level data, as loaded from a file. The mutable state is in world.h. */
#pragma once

#include "world/light.h"

#include <glib.h>

constexpr double CELL_SIZE = 2.0;
constexpr int LEVEL_MAX_SIDE = 256;
constexpr int LEVEL_MAX_MATERIALS = 250;
constexpr int LEVEL_MAX_GROUPS = 64;
constexpr int LEVEL_MAX_DRONES = 1024;
constexpr int LEVEL_MAX_THINGS = 32000; /* of all kinds, including doors and waypoints */

#define LIST_OF(Type)                                                                              \
    struct {                                                                                       \
        Type *items;                                                                               \
        int count;                                                                                 \
    }

typedef LIST_OF(const char *) NameList;

#define LIST_APPEND(list, item)                                                                    \
    do {                                                                                           \
        (list).items = list_reserve_item((list).items, (list).count, sizeof *(list).items);        \
        (list).items[(list).count++] = (item);                                                     \
    } while (false)
void *list_reserve_item(void *items, int count, size_t item_size);

/* A door, window or fence is a thin panel through the cell's center. RayKind lists which rays pass
 * each. */
typedef enum { CELL_OPEN, CELL_WALL, CELL_DOOR, CELL_WINDOW, CELL_FENCE } CellKind;

/* Materials are indices into Level.materials, or one of these. */
constexpr int MATERIAL_SKY = 254;
constexpr int MATERIAL_NONE = 255;

typedef struct {
    uint8_t kind;
    /* For a wall cell, the material of its faces, or MATERIAL_NONE. For any other cell, the
     * material of adjacent faces that have none. See level_get_wall_material. */
    uint8_t wall;
    uint8_t floor, ceiling; /* a ceiling may be MATERIAL_SKY */
    uint8_t panel;          /* the material of a door, window or fence */
    bool panel_along_x;     /* the panel runs east to west */
    int16_t door;           /* index into Level.doors, or -1 */
    float height;           /* of the ceiling; under the sky, of the adjacent walls */
    float wet;              /* 0 to 1: puddle coverage */
} Cell;

/* A group is a power circuit. Switches, terminals and jammers turn it off; lamps, cables, vents,
 * drones and door locks depend on it. The first three are built in. */
enum {
    GROUP_MAINS, /* always powered */
    GROUP_ALARM, /* powered while any drone is chasing */
    GROUP_EXIT,  /* powered once every core is taken */
    GROUP_FIRST_NAMED
};

typedef struct {
    Pose pose;
    Rgb color;
    double intensity, radius;
    double cone;          /* a spot's half angle; 0 for a point light */
    double flicker;       /* 0 to 1: probability of a flicker burst */
    double pulse;         /* 0 to 1: depth of the periodic fade */
    double sweep;         /* amplitude of the periodic heading oscillation */
    bool spin;            /* one full rotation per period */
    double period, phase; /* seconds, and a fraction of the period */
    const char *fixture;  /* the prop kind that models the lamp, or "" */
    double beam;          /* volumetric scattering factor; 1 by default */
    bool breakable;       /* by a dart */
    int group;
} Lamp;

typedef struct {
    const char *kind;
    const char *material; /* for the kinds that take one, or "" */
    Pose pose;            /* the center of its base */
    /* The bounding box: along the heading, across it, and up. */
    double length, width, height;
    bool solid; /* blocks the player, darts, line of sight and light */
    Rgb color;
    int group; /* emissive parts are off without power */
} Prop;

typedef struct {
    const char *text;
    Pose pose; /* the center; the heading is the wall's normal */
    Rgb color;
    double size; /* the height of a letter */
    double glow; /* emission; 0 for none */
    int group;
} Sign;

/* Steam and smoke attenuate visibility. Coolant slows the player and amplifies footsteps. */
typedef enum { VOLUME_STEAM, VOLUME_SMOKE, VOLUME_COOLANT } VolumeKind;

typedef struct {
    VolumeKind kind;
    Vec3 low, high; /* opposite corners of a box */
    Rgb color;
    double density; /* extinction coefficient, per meter */
    int group;
} Volume;

/* A segment on the floor that damages the player while it is live. */
typedef struct {
    Vec3 from, to;
    double period, phase; /* live for the first half of each period; with 0, always */
    int group;
} Cable;

typedef struct {
    int column, row;
    int lock_group; /* locked while this group is powered; -1 for no lock */
} Door;

typedef enum { PICKUP_CORE, PICKUP_BATTERY, PICKUP_DARTS, PICKUP_MEDKIT } PickupKind;

typedef struct {
    PickupKind kind;
    Vec3 position; /* on the floor below it */
} Pickup;

/* A usable object. Switches and terminals are wall-mounted; jammers are free-standing. */
typedef enum { DEVICE_SWITCH, DEVICE_TERMINAL, DEVICE_JAMMER } DeviceKind;

typedef struct {
    DeviceKind kind;
    Pose pose;         /* the center */
    const char *label; /* shown while the device is usable */
    int group;         /* the group that it turns off; GROUP_MAINS for none */
    double radius;     /* of a jammer's field */
} Device;

/* Terminals cycle through all cameras of the level, starting with the nearest. */
typedef struct {
    Pose pose;
    const char *label;
} SecurityCamera;

typedef struct {
    Vec3 position;
    double wait_seconds; /* seconds */
    double heading;      /* while waiting; NAN to scan */
} Waypoint;

/* One drone's route. It spawns at the first waypoint, and sleeps while `group` is unpowered. */
typedef struct {
    int first_waypoint, waypoint_count; /* in Level.waypoints */
    double speed;
    int group;
} Patrol;

/* Shows `text` while the player is inside the box, until done_event occurs there. */
typedef struct {
    Vec3 low, high;
    const char *text; /* names actions in braces: "Press {torch}" */
    int done_event;   /* an EventKind, or -1 */
    int group;
} Prompt;

/* The boxes of the solid props, binned by cell. collision_grid.h builds and queries it. */
typedef struct {
    struct OrientedBox *boxes;
    int *cell_offsets; /* cell i has the boxes from cell_offsets[i] up to cell_offsets[i + 1] */
} CollisionGrid;

typedef struct {
    const char *name;  /* the file name, without directory or extension */
    const char *path;  /* of the file */
    const char *title; /* the display name */
    const char *brief; /* one line that states the objective */
    const char *next;  /* the level that follows, as --level takes it, or "" */

    int column_count, row_count;
    Cell *cells;   /* row by row; the outermost are all walls */
    double height; /* the default cell height */
    const char *sky;
    Rgb ambient;       /* uniform ambient light */
    Rgb moonlight;     /* additional ambient light under the sky */
    Rgb haze;          /* the fog color */
    double visibility; /* the distance at which fog opacity is 0.5 */

    Pose start;
    Pose exit; /* the cell's center; the heading points away from the nearest wall */
    bool has_start, has_exit;
    int darts;
    double drain; /* scales the battery's drain */

    NameList materials, groups;
    bool is_lock[LEVEL_MAX_GROUPS]; /* whether the group locks any door */
    LIST_OF(Lamp) lamps;
    LIST_OF(Prop) props;
    LIST_OF(Sign) signs;
    LIST_OF(Volume) volumes;
    LIST_OF(Cable) cables;
    LIST_OF(Door) doors;
    LIST_OF(Pickup) pickups;
    LIST_OF(Device) devices;
    LIST_OF(SecurityCamera) cameras;
    LIST_OF(Waypoint) waypoints;
    LIST_OF(Patrol) patrols;
    LIST_OF(Prompt) prompts;

    GStringChunk *strings;
    CollisionGrid collision_grid;
} Level;

/* Levels are reference-counted. level_unref accepts nullptr. */
Level *level_create(void);
Level *level_ref(const Level *level);
void level_unref(Level *level);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Level, level_unref)

int level_count_cores(const Level *level);

/* Indices start at 0 here, and at 1 in files and messages. Out of bounds is a wall cell. */
static inline const Cell *level_get_cell(const Level *level, int column, int row) {
    bool is_inside =
        column >= 0 && row >= 0 && column < level->column_count && row < level->row_count;
    return &level->cells[is_inside ? row * level->column_count + column : 0];
}

static inline bool level_is_wall(const Level *level, int column, int row) {
    return level_get_cell(level, column, row)->kind == CELL_WALL;
}

static inline int cell_from_coordinate(double coordinate) {
    return (int)floor(coordinate / CELL_SIZE);
}

static inline const Cell *level_get_cell_at(const Level *level, Vec3 position) {
    return level_get_cell(level, cell_from_coordinate(position.x),
                          cell_from_coordinate(position.y));
}

/* Returns an index into Level.cells. `position` must be in bounds. */
static inline int level_get_cell_index(const Level *level, Vec3 position) {
    return cell_from_coordinate(position.y) * level->column_count +
           cell_from_coordinate(position.x);
}

static inline Vec3 cell_get_center(int column, int row) {
    return (Vec3){(column + 0.5) * CELL_SIZE, (row + 0.5) * CELL_SIZE, 0};
}

/* Returns the material of the face of `wall` that borders the cell `from`. */
static inline int level_get_wall_material(const Cell *wall, const Cell *from) {
    return wall->wall != MATERIAL_NONE ? wall->wall : from->wall;
}

static inline bool lamp_is_moving(const Lamp *lamp) {
    return lamp->spin || lamp->sweep > 0;
}
