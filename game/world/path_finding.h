/* Path finding for drones. */
#pragma once

#include "world/world_state.h"

typedef struct PathFinder PathFinder;

PathFinder *path_finder_create(const Level *level);
void path_finder_destroy(PathFinder *finder);

/* All searches of a tick draw on one budget of node expansions, which bounds the tick's time. */
void path_finder_start_tick(PathFinder *finder);
bool path_finder_is_over_budget(const PathFinder *finder);

/* Returns the cell that contains `position` or, if that is blocked, the nearest one that a collider
 * of `radius` can reach in a straight line. */
int path_finder_find_nearest_cell(const PathFinder *finder, const DoorState *doors, Vec3 position,
                                  double radius);

/* Writes the first cells of the shortest path, including `start`, and returns their count. Avoids
 * locked doors. After max_expansions, the path leads to the visited cell nearest to `goal`. */
int path_finder_find_path(PathFinder *finder, const DoorState *doors, int start, int goal,
                          int max_expansions, uint16_t path[DRONE_PATH_STEPS]);
