/* Level geometry: floors, ceilings, walls and the skybox. Greedy meshing merges equal cells into
 * one quad, because the tiles on every seam are shaded twice. */
#include "render/level_render_data.h"

constexpr Rgb TRIM_COLOR = {0.3F, 0.31F, 0.34F};

static bool is_visible_open_cell(const VisibleCellSet *visible, int column, int row) {
    return !cell_is_wall(visible->level, column, row) && visible->flags[row][column];
}

/* A cell's floor or ceiling. */
typedef struct {
    int material; /* MATERIAL_SKY where there is nothing to draw */
    float z;
} Surface;

static Surface get_surface(const VisibleCellSet *visible, int column, int row, bool ceiling) {
    const Cell *cell = level_get_cell(visible->level, column, row);
    if (!is_visible_open_cell(visible, column, row))
        return (Surface){MATERIAL_SKY, 0};
    return ceiling ? (Surface){cell->ceiling, cell->height} : (Surface){cell->floor, 0};
}

static bool has_surface(const VisibleCellSet *visible, Surface surface, int column, int row,
                        bool ceiling) {
    Surface other = get_surface(visible, column, row, ceiling);
    return other.material == surface.material && other.z == surface.z;
}

static bool has_surface_span(const VisibleCellSet *visible, Surface surface, int begin, int end,
                             int row, bool ceiling) {
    while (begin < end && has_surface(visible, surface, begin, row, ceiling))
        begin++;
    return begin == end;
}

static void draw_surface(const FrameContext *frame, MeshBuilder *mesh, Surface surface, V3 low,
                         V3 high) {
    mesh_set_texture(mesh, frame->level_data->materials[surface.material], GRAY(1));
    V3 north_east = v3(high.x, low.y, surface.z), south_west = v3(low.x, high.y, surface.z);
    mesh->material.heat = surface.z > 0 ? HEAT_CEILING : HEAT_FLOOR;
    mesh->material.is_reflective = surface.z == 0;
    mesh_set_emission(mesh, GRAY(1), 3);
    if (surface.z > 0)
        mesh_add_quad(mesh, south_west, high, north_east, low);
    else
        mesh_add_quad(mesh, low, north_east, high, south_west);
}

static void draw_surfaces(const FrameContext *frame, MeshBuilder *mesh, bool ceiling) {
    const VisibleCellSet *visible = frame->visible;
    int next_rows[LEVEL_MAX_SIDE] = {}; /* in each column, the first row still to draw */
    for (int row = visible->top; row <= visible->bottom; row++)
        for (int column = visible->left; column <= visible->right; column++) {
            Surface surface = get_surface(visible, column, row, ceiling);
            if (row < next_rows[column] || surface.material >= MATERIAL_SKY)
                continue;
            int right = column + 1, bottom = row + 1;
            while (has_surface(visible, surface, right, row, ceiling) && row >= next_rows[right])
                right++;
            while (has_surface_span(visible, surface, column, right, bottom, ceiling))
                bottom++;
            for (int x = column; x < right; x++)
                next_rows[x] = bottom;
            draw_surface(frame, mesh, surface, v3(column * CELL, row * CELL, surface.z),
                         v3(right * CELL, bottom * CELL, surface.z));
        }
}

/* One side of a cell: a wall, or the step up from a neighbor's lower ceiling. */
typedef struct {
    int material;
    float bottom, top;
    bool is_outdoors;
} WallSegment;

constexpr WallSegment NO_SEGMENT = {.material = MATERIAL_NONE};

static WallSegment get_segment(const VisibleCellSet *visible, int column, int row, int step_x,
                               int step_y) {
    if (!is_visible_open_cell(visible, column, row))
        return NO_SEGMENT;
    const Cell *cell = level_get_cell(visible->level, column, row);
    const Cell *neighbor = level_get_cell(visible->level, column + step_x, row + step_y);
    bool is_outdoors = cell->ceiling == MATERIAL_SKY;
    if (neighbor->kind == CELL_WALL)
        return (WallSegment){level_get_wall_material(neighbor, cell), 0, cell->height, is_outdoors};
    if (neighbor->height < cell->height && !(is_outdoors && neighbor->ceiling == MATERIAL_SKY))
        return (WallSegment){cell->wall, neighbor->height, cell->height, is_outdoors};
    return NO_SEGMENT;
}

static bool is_same_segment(WallSegment a, WallSegment b) {
    return a.material == b.material && a.bottom == b.bottom && a.top == b.top &&
           a.is_outdoors == b.is_outdoors;
}

/* A strip that protrudes `depth` from a wall whose left end is at the mesh origin. */
static void draw_molding(const MeshBuilder *mesh, float length, float bottom, float top,
                         float depth) {
    mesh_add_aabb(mesh, v3(0, -length, bottom), v3(depth, 0, top));
}

static void draw_wall(const FrameContext *frame, MeshBuilder mesh, WallSegment segment, V3 left,
                      V3 right) {
    mesh_set_texture(&mesh, frame->level_data->materials[segment.material], GRAY(1));
    mesh_set_emission(&mesh, GRAY(1), 3);
    mesh.material.heat = HEAT_WALL + (left.x == right.x ? 4 : 0);
    Quad *quad =
        mesh_add_quad(&mesh, v3(left.x, left.y, segment.top), v3(right.x, right.y, segment.top),
                      v3(right.x, right.y, segment.bottom), v3(left.x, left.y, segment.bottom));
    if (!quad)
        return;
    float length = v3_length(v3_sub(right, left));
    mesh.origin = left;
    mesh.axes = (Axes){quad->normal, v3_scale(quad->tangent, -1), v3(0, 0, 1)};
    mesh_set_builtin(&mesh, BUILTIN_STEEL, TRIM_COLOR);
    draw_molding(&mesh, length, segment.bottom - 0.005F, segment.bottom + 0.16F, 0.04F);
    draw_molding(&mesh, length, segment.top - (segment.is_outdoors ? 0.3F : 0.14F),
                 segment.top + 0.005F, segment.is_outdoors ? 0.18F : 0.07F);
}

/* Draws the walls at (step_x, step_y) from their cells, merged along rows or columns. */
static void draw_walls(const FrameContext *frame, const MeshBuilder *mesh, int step_x, int step_y) {
    const VisibleCellSet *visible = frame->visible;
    int run_x = step_x == 0, run_y = step_y == 0;
    for (int row = visible->top; row <= visible->bottom; row++)
        for (int column = visible->left; column <= visible->right; column++) {
            WallSegment segment = get_segment(visible, column, row, step_x, step_y);
            if (segment.material >= MATERIAL_SKY ||
                is_same_segment(segment,
                                get_segment(visible, column - run_x, row - run_y, step_x, step_y)))
                continue;
            int length = 1;
            while (is_same_segment(segment, get_segment(visible, column + length * run_x,
                                                        row + length * run_y, step_x, step_y)))
                length++;
            V3 start = v3((column + (step_x > 0)) * CELL, (row + (step_y > 0)) * CELL, 0);
            V3 end = v3(start.x + length * run_x * CELL, start.y + length * run_y * CELL, 0);
            bool rightward = step_x > 0 || step_y < 0;
            draw_wall(frame, *mesh, segment, rightward ? start : end, rightward ? end : start);
        }
}

/* Draws a post on each convex corner. */
static void draw_corners(const FrameContext *frame, MeshBuilder mesh) {
    const VisibleCellSet *visible = frame->visible;
    const Axes axes = mesh.axes;
    mesh.material.heat = HEAT_PROP;
    mesh_set_builtin(&mesh, BUILTIN_STEEL, TRIM_COLOR);
    for (int row = visible->top + 1; row <= visible->bottom; row++)
        for (int column = visible->left + 1; column <= visible->right; column++) {
            int wall_count = 0, visible_count = 0;
            float height = 0;
            for (int i = 0; i < 4; i++) {
                const Cell *cell = level_get_cell(visible->level, column - i % 2, row - i / 2);
                wall_count += cell->kind == CELL_WALL;
                visible_count += is_visible_open_cell(visible, column - i % 2, row - i / 2);
                height = maxf(height, cell->kind == CELL_WALL ? 0 : cell->height);
            }
            V3 corner = v3(column * CELL, row * CELL, 0);
            if (wall_count != 1 || visible_count == 0 ||
                !projection_is_sphere_visible(&mesh.draw_list->projection, corner, height))
                continue;
            mesh_set_transform(&mesh, corner, &axes, height);
            mesh_add_beveled_box(&mesh, v3(0, 0, 0), v3(0.2F, 0.2F, height), 0.04F);
        }
}

/* A skybox around the eye, which also fills every gap. The volumetrics stage adds its color. */
static void draw_sky(const FrameContext *frame, MeshBuilder mesh) {
    const float star_repeat = 0.55F * SKY_DISTANCE, moon_width = 0.055F * SKY_DISTANCE;
    mesh.origin = mesh.draw_list->projection.eye;
    mesh.material =
        (Material){.texture = frame->level_data->stars, .emission = GRAY(2.5F), .is_sky = true};
    int first = mesh.draw_list->count;
    V3 corner = v3(SKY_DISTANCE, SKY_DISTANCE, SKY_DISTANCE);
    mesh_add_aabb(&mesh, corner, v3_scale(corner, -1));
    for (int i = first; i < mesh.draw_list->count; i++) {
        Quad *quad = &mesh.draw_list->quads[i];
        quad->u = quad->v = 0;
        quad->u_scale = quad->v_scale = 1 / star_repeat;
    }
    V3 forward = v3_scale(v3_normalize(MOON_DIRECTION), -1),
       right = v3_normalize(v3_cross(v3(0, 0, 1), forward));
    mesh.axes = (Axes){forward, right, v3_cross(forward, right)};
    mesh.material =
        (Material){.texture = frame->level_data->moon, .emission = GRAY(2.5F), .is_sky = true};
    if (frame->visible->has_sky)
        mesh_add_rect(&mesh, v3(-0.9F * SKY_DISTANCE, 0, 0), moon_width, moon_width);
}

void level_geometry_draw(const FrameContext *frame, MeshBuilder mesh) {
    draw_sky(frame, mesh);
    draw_surfaces(frame, &mesh, false);
    draw_surfaces(frame, &mesh, true);
    BOTH_SIDES(step) {
        draw_walls(frame, &mesh, step, 0);
        draw_walls(frame, &mesh, 0, step);
    }
    draw_corners(frame, mesh);
}
