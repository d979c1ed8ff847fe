/* Immediate-mode mesh builder, in model space: x forward, y right, z up, in meters. Models are
 * rebuilt every frame, so they can animate and choose their level of detail. */
#pragma once

#include "render/geometry/draw_list.h"
#include "render/shading/texture.h"

/* The textures that every level loads. */
typedef enum : uint8_t {
    BUILTIN_PAINT,
    BUILTIN_STEEL,
    BUILTIN_CASING,
    BUILTIN_VENT,
    BUILTIN_HAZARD,
    BUILTIN_LAMP,
    BUILTIN_SCREEN,
    BUILTIN_COUNT
} BuiltinTexture;

constexpr int CIRCLE_STEPS = 48;

typedef struct {
    const Texture *builtin[BUILTIN_COUNT];
    V3 circle[CIRCLE_STEPS + 1];
} MeshResources;

typedef struct {
    DrawList *draw_list;
    const MeshResources *resources;
    V3 origin;
    Axes axes;
    Material material;
    bool fit_uv;            /* each quad maps the whole texture once */
    float pixels_per_meter; /* at the model's distance */
    double time;

    /* Parameters of the current instance. */
    const Texture *texture;
    Rgb color;
    float power; /* 0 to 1; scales emission */
} MeshBuilder;

/* Heat plane values at ambient temperature. */
constexpr int HEAT_FLOOR = 22;
constexpr int HEAT_CEILING = 27;
constexpr int HEAT_WALL = 34;
constexpr int HEAT_PROP = 46;

#define GRAY(level) ((Rgb){level, level, level})

/* Sets the model transform, and the level of detail for a bounding sphere of `radius`. */
void mesh_set_transform(MeshBuilder *mesh, V3 origin, const Axes *axes, float radius);
/* Each returns a transformed copy. Positive yaw turns right, and positive pitch turns up. */
MeshBuilder mesh_translate(const MeshBuilder *mesh, V3 to);
MeshBuilder mesh_rotate_yaw(const MeshBuilder *mesh, double angle);
MeshBuilder mesh_rotate_pitch(const MeshBuilder *mesh, double angle);
MeshBuilder mesh_align_z(const MeshBuilder *mesh, V3 from, V3 direction);

void mesh_set_texture(MeshBuilder *mesh, const Texture *texture, Rgb tint);
void mesh_set_builtin(MeshBuilder *mesh, BuiltinTexture builtin, Rgb tint);
/* Sets the emission of the current texture, scaled by mesh->power. */
void mesh_set_emission(MeshBuilder *mesh, Rgb color, float strength);
/* Selects BUILTIN_LAMP with this emission. */
void mesh_set_lamp(MeshBuilder *mesh, Rgb color, float strength);

/* Whether a feature of `size` meters spans enough pixels to be drawn. */
static inline bool mesh_is_resolvable(const MeshBuilder *mesh, float size) {
    return size * mesh->pixels_per_meter >= 1.5F;
}

/* Corners run clockwise from the texture's top left. Returns nullptr if the quad is culled. */
Quad *mesh_add_quad(const MeshBuilder *mesh, V3 a, V3 b, V3 c, V3 d);
/* A rectangle that faces +x and maps the whole texture. */
void mesh_add_rect(const MeshBuilder *mesh, V3 center, float width, float height);
void mesh_add_aabb(const MeshBuilder *mesh, V3 low, V3 high);
/* A box whose bottom face is centered on `base`. */
void mesh_add_box(const MeshBuilder *mesh, V3 base, V3 size);
/* The same with beveled vertical and top edges. */
void mesh_add_beveled_box(const MeshBuilder *mesh, V3 base, V3 size, float bevel);

typedef struct {
    float radius, z;
} Ring;

/* Revolves a profile about the z axis. With z up, the outside is to the right of the profile's
 * direction, and a radius of 0 caps an end. */
void mesh_add_lathe(const MeshBuilder *mesh, const Ring *rings, int count);
#define MESH_ADD_LATHE(mesh, ...)                                                                  \
    mesh_add_lathe(mesh, (const Ring[]){__VA_ARGS__},                                              \
                   sizeof((const Ring[]){__VA_ARGS__}) / sizeof(Ring))

/* A cylinder with open ends. */
void mesh_add_tube(const MeshBuilder *mesh, V3 from, V3 to, float radius);
/* A capped cylinder whose bottom is centered on `base`. */
void mesh_add_cylinder(const MeshBuilder *mesh, V3 base, float radius, float height);
void mesh_add_ellipsoid(const MeshBuilder *mesh, V3 center, float radius, float half_height);
