/* A level's resolved textures, models and baked maps, and the per-frame stages that read them. */
#pragma once

#include "render/models/props.h"
#include "render/shading/lighting.h"
#include "render/shading/texture_cache.h"
#include "world/view.h"

typedef struct {
    const PropKind *kind;
    const Texture *texture;
    Axes axes;
    V3 half_extent;     /* of its axis-aligned bounding box */
    bool is_above_roof; /* if so, it is potentially visible whenever the sky is */
} PropInstance;

typedef struct {
    Level *level;
    MeshResources resources;
    const Texture *materials[LEVEL_MAX_MATERIALS];
    const Texture *sky, *stars, *moon, *coolant;
    /* Parallel to the level's props, lamps (nullptr for no fixture), signs and doors. */
    PropInstance *props;
    const PropKind **fixtures;
    const Texture **signs;
    float *door_fractions; /* each door's open fraction in the current frame */
    LevelMaps *maps;
    Lighting *lighting;
} LevelRenderData;

[[nodiscard]] LevelRenderData *level_render_data_create(const Level *level, TextureCache *cache,
                                                        ng_workers *workers, GError **error);
/* Accepts nullptr. */
void level_render_data_destroy(LevelRenderData *level_data);

/* The inputs of the current frame. */
typedef struct {
    const LevelRenderData *level_data;
    const World *world;
    const VisibleCellSet *visible;
    double blend;
    Flicker flicker;
} FrameContext;

/* Each appends its potentially visible quads to mesh.draw_list. */
void level_geometry_draw(const FrameContext *frame, MeshBuilder mesh);
void model_instances_draw(const FrameContext *frame, MeshBuilder mesh);
/* Fills frame->level_data->lighting. */
void light_sources_collect(const FrameContext *frame, V3 eye);
