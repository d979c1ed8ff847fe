/* The conditions and results of loading the scripts, which saved presets and user state refer to.
 */
#pragma once

#include <glib.h>

typedef struct LoadInfo {
    GPtrArray *script_ids; /* of the top-level scripts that have run */
    bool is_over_image;
    bool is_finished;
    bool has_requested_preset; /* --preset was given */
    char *scripted_preset;     /* current after the scripts ran */
    char *initial_preset;      /* current after --preset and dropped files also ran */
} LoadInfo;
