/* The models that levels can name: props and light fixtures. */
#pragma once

#include "base/suggestion.h"
#include "render/models/mesh_builder.h"
#include "render/shading/level_maps.h"

/* A prop fills `size`, centered above the mesh origin. A fixture's origin is the light, rotated to
 * its heading, and `size` holds its pitch, its height above the floor and its headroom. */
typedef void ModelFunction(MeshBuilder *mesh, V3 size);

typedef struct {
    const char *name;
    ModelFunction *draw;
    const char *material; /* the default for mesh->texture */
    Footprint footprint;
} PropKind;

/* Each list ends with a nullptr name. */
extern const PropKind cargo_kinds[], furniture_kinds[], machine_kinds[], structure_kinds[];
extern const PropKind fixture_kinds[];

/* Looks up names->typed. If it is unknown, adds every name to `names` and returns nullptr. */
const PropKind *prop_kind_find(Suggestion *names);
const PropKind *fixture_kind_find(Suggestion *names);

/* Loops over -1 and 1, for symmetric parts. */
#define BOTH_SIDES(side) for (int(side) = -1; (side) <= 1; (side) += 2)

/* The number of segments of about `pitch` in `length`. */
static inline int count_segments(float length, float pitch) {
    return (int)clampf(length / pitch + 0.5F, 1, 64);
}

/* The center of segment `i` of a `length` that is centered on 0. */
static inline float get_segment_center(float length, int count, int i) {
    return length * (((float)i + 0.5F) / (float)count - 0.5F);
}

constexpr Rgb AMBER = {1, 0.42F, 0.06F};
constexpr Rgb RED = {1, 0.05F, 0.03F};
constexpr Rgb GREEN = {0.08F, 1, 0.3F};
constexpr Rgb CYAN = {0.08F, 0.7F, 1};
