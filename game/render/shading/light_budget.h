/* Reduces a frame's array of SceneLight to a budget. An array within `max_count` is unchanged. */
#pragma once

#include "render/shading/scene_light.h"

/* Replaces each cluster of similar lights by one light with their summed color. A cluster lies
 * within one map cell, so the result may still exceed `max_count`. */
void light_budget_merge(GArray *lights, guint max_count);
/* Selects the `max_count` lights that contribute most to the view from `eye`. */
void light_budget_select(GArray *lights, guint max_count, V3 eye);
