/* A walking-distance field (Dijkstra map), on a grid fine enough to pass between props. */
#pragma once

#include "world/world_state.h"

constexpr double NAVIGATION_SPACING = 0.5;

typedef struct NavigationField NavigationField;

/* `level` must outlive the field. */
NavigationField *navigation_field_create(const Level *level);
void navigation_field_destroy(NavigationField *field);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavigationField, navigation_field_destroy)

/* Clears the distances and sources. Doors whose lock group is `powered` become obstacles. */
void navigation_field_reset(NavigationField *field, const bool powered[LEVEL_MAX_GROUPS]);
/* Adds as a source each node in interaction range (`distance`) of `target`. */
void navigation_field_add_source(NavigationField *field, Vec3 target, double distance);
/* Computes the distances from the sources. */
void navigation_field_flood_fill(NavigationField *field);
/* Fills from the level's start, and opens each lock whose device is reachable. */
void navigation_field_fill_from_start(NavigationField *field);

/* Whether a reached node is within `distance` of `target`, with no wall between them. */
bool navigation_field_is_reachable(const NavigationField *field, Vec3 target, double distance);
/* Returns the position of the reached node nearest to `target`. */
Vec3 navigation_field_find_nearest(const NavigationField *field, Vec3 target);

typedef struct {
    Vec3 waypoint;             /* the farthest node of the route that is in line of sight */
    double remaining_distance; /* meters from waypoint to the source */
} NavigationRoute;

/* Finds the route from `from` to the nearest source. Returns false if there is none. */
bool navigation_field_find_route(const NavigationField *field, Vec3 from, NavigationRoute *route);
