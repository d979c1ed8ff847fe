/* Caches shadow maps across frames, and renders one again when its light or a door moves. */
#pragma once

#include "render/shading/scene_light.h"

typedef struct ShadowCache ShadowCache;

ShadowCache *shadow_cache_create(void);
void shadow_cache_destroy(ShadowCache *cache);
/* Sets `shadow` in at most MAX_SHADOW_MAPS lights. The maps are valid until the next call. */
void shadow_cache_assign_maps(ShadowCache *cache, const LevelMaps *maps,
                              const float *door_fractions, GArray *light_array);
