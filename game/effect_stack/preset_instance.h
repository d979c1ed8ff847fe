/* A preset in use: it has its own copies of the preset's passes, and a weight for crossfading. */
#pragma once

#include "effect_stack/tween.h"

#include <glib.h>

typedef struct Exposure {
    double value;
    double initial; /* as the scripts or the preset assigned it */
} Exposure;

typedef struct {
    char *preset_name;
    bool is_current;
    bool is_stale;  /* the preset was redefined after this instance was created */
    bool is_edited; /* by the user; the instance is then retained at weight 0 while not current */
    bool has_exposure;
    Exposure exposure;
    Tween weight;
    GPtrArray *covered; /* base passes */
    GPtrArray *removed; /* the instance's passes that the user removed */
} PresetInstance;
