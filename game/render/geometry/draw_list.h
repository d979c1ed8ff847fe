/* The draw list: one frame's planar quads in world space, with their materials. */
#pragma once

#include "render/geometry/projection.h"

typedef struct {
    const struct Texture *texture;
    Rgb tint;           /* multiplies the texture's color */
    Rgb emission;       /* multiplies its emission channel */
    uint8_t heat;       /* for the frame's heat plane */
    bool is_sky;        /* unlit */
    bool is_reflective; /* on the floor: samples the planar reflection where glossy or wet */
} Material;

typedef struct {
    V3 corners[4]; /* clockwise from the front; a triangle repeats one */
    V3 center;
    V3 normal, tangent, bitangent;  /* the last two point along +u and +v */
    float u, v;                     /* texture coordinates at corners[0] */
    float u_scale, v_scale;         /* their change per meter */
    float curvature_u, curvature_v; /* the normal's change per meter, for smooth shading */
    Material material;
} Quad;

typedef struct {
    Projection projection;
    Quad *quads; /* grows on demand; free it with g_free */
    int count, capacity;
    int submitted_count;  /* calls of draw_list_add_quad, including back faces */
    int level_quad_count; /* the first quads are the sky, floors, ceilings and walls */
} DrawList;

/* Appends a quad with a repeating texture. Returns nullptr if it is back-facing or degenerate, and
 * otherwise a pointer that is valid until the next call. */
Quad *draw_list_add_quad(DrawList *list, const V3 corners[4], const Material *material,
                         float texture_aspect);
/* Maps the whole texture once onto a rectangular `quad`, which may be nullptr. */
void quad_fit_texture(Quad *quad);
