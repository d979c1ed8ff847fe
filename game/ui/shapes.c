/* Anti-aliased canvas shapes, rasterized from signed distance functions (negative inside). */
#include "ui/canvas.h"

#include <glib.h>
#include <math.h>

typedef float DistanceFunction(const void *shape, Point point);

static Point subtract_points(Point a, Point b) {
    return (Point){a.x - b.x, a.y - b.y};
}

static float dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

static float cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}

static float length(Point a) {
    return sqrtf(dot(a, a));
}

/* Defined for every float, including NaN. */
static int clamp_to_int(float value) {
    return value > -NG_MAX_SIDE ? (int)MIN(value, 2 * NG_MAX_SIDE) : -NG_MAX_SIDE;
}

static Rect get_bounds(Point a, Point b, float margin) {
    int x = clamp_to_int(MIN(a.x, b.x) - margin - 1), y = clamp_to_int(MIN(a.y, b.y) - margin - 1);
    return (Rect){x, y, clamp_to_int(MAX(a.x, b.x) + margin + 2) - x,
                  clamp_to_int(MAX(a.y, b.y) + margin + 2) - y};
}

/* The distance bounds a span of pixels that are all outside or all inside, so only edge pixels are
 * evaluated individually. */
static inline __attribute__((always_inline)) void rasterize_shape(const Canvas *canvas, Rect bounds,
                                                                  DistanceFunction *get_distance,
                                                                  const void *shape,
                                                                  UiColor color) {
    uint8_t coverage[NG_MAX_SIDE];
    Rect area = rect_intersect(bounds, canvas->clip);
    for (int y = area.y; y < area.y + area.height; y++) {
        CoverageMask span = {coverage, 0, 1};
        for (int x = area.x, end = area.x + area.width; x < end;) {
            float distance = get_distance(shape, (Point){x + 0.5f, y + 0.5f});
            int span_length = CLAMP(clamp_to_int(fabsf(distance) + 0.5f), 1, end - x);
            bool is_covered = distance < 0.5f;
            if (is_covered)
                for (int i = 0; i < span_length; i++)
                    coverage[span.width++] = (uint8_t)(255 * MIN(0.5f - distance, 1));
            if (span.width > 0 && (!is_covered || x + span_length == end)) {
                canvas_fill_mask(canvas, (is_covered ? end : x) - span.width, y, &span, color);
                span.width = 0;
            }
            x += span_length;
        }
    }
}

typedef struct {
    Point from, to;
    float radius;
} Capsule;

static inline float get_capsule_distance(const void *shape, Point point) {
    const Capsule *capsule = shape;
    Point direction = subtract_points(capsule->to, capsule->from);
    Point offset = subtract_points(point, capsule->from);
    float t = dot(offset, direction) / MAX(dot(direction, direction), 1e-6f);
    t = CLAMP(t, 0, 1);
    return length(subtract_points(offset, (Point){direction.x * t, direction.y * t})) -
           capsule->radius;
}

void canvas_stroke_line(const Canvas *canvas, Point from, Point to, float thickness,
                        UiColor color) {
    Capsule capsule = {from, to, thickness / 2};
    rasterize_shape(canvas, get_bounds(from, to, capsule.radius), get_capsule_distance, &capsule,
                    color);
}

typedef struct {
    Point center;
    float inner_radius, outer_radius;
} Ring;

static inline float get_ring_distance(const void *shape, Point point) {
    const Ring *ring = shape;
    float radius = length(subtract_points(point, ring->center));
    return MAX(radius - ring->outer_radius, ring->inner_radius - radius);
}

static void fill_ring(const Canvas *canvas, Ring ring, UiColor color) {
    rasterize_shape(canvas, get_bounds(ring.center, ring.center, ring.outer_radius),
                    get_ring_distance, &ring, color);
}

void canvas_fill_circle(const Canvas *canvas, Point center, float radius, UiColor color) {
    fill_ring(canvas, (Ring){center, -INFINITY, radius}, color);
}

/* An arc is symmetric about `axis`, the unit vector from its center to its midpoint. */
typedef struct {
    Point center, axis, end;
    float radius, half_thickness;
} Arc;

static inline float get_arc_distance(const void *shape, Point point) {
    const Arc *arc = shape;
    Point offset = subtract_points(point, arc->center);
    Point local = {fabsf(cross(arc->axis, offset)), dot(arc->axis, offset)};
    bool is_past_end = cross(local, arc->end) > 0;
    float distance =
        is_past_end ? length(subtract_points(local, arc->end)) : fabsf(length(local) - arc->radius);
    return distance - arc->half_thickness;
}

void canvas_stroke_arc(const Canvas *canvas, Point center, float radius, float thickness,
                       float start, float sweep, UiColor color) {
    float half_sweep = fabsf(sweep) / 2;
    if (half_sweep >= (float)NG_PI) {
        fill_ring(canvas, (Ring){center, radius - thickness / 2, radius + thickness / 2}, color);
        return;
    }
    Point axis = {(float)ng_sin(start + sweep / 2), (float)-ng_cos(start + sweep / 2)};
    Point end = {radius * (float)ng_sin(half_sweep), radius * (float)ng_cos(half_sweep)};
    Arc arc = {center, axis, end, radius, thickness / 2};
    Point apex = {center.x + axis.x * radius, center.y + axis.y * radius};
    Rect apex_bounds =
        get_bounds(apex, apex, length(subtract_points(end, (Point){0, radius})) + thickness / 2);
    rasterize_shape(canvas,
                    rect_intersect(apex_bounds, get_bounds(center, center, radius + thickness / 2)),
                    get_arc_distance, &arc, color);
}

typedef struct {
    Point vertices[3], edges[3]; /* edges are unit vectors, in clockwise order */
} Triangle;

static inline float get_triangle_distance(const void *shape, Point point) {
    const Triangle *triangle = shape;
    float distance = -INFINITY;
    for (int i = 0; i < 3; i++) {
        float edge_distance =
            cross(subtract_points(point, triangle->vertices[i]), triangle->edges[i]);
        distance = MAX(distance, edge_distance);
    }
    return distance;
}

void canvas_fill_triangle(const Canvas *canvas, Point a, Point b, Point c, UiColor color) {
    float area = cross(subtract_points(b, a), subtract_points(c, a));
    if (!(fabsf(area) > 0))
        return;
    Triangle triangle = {.vertices = {a, area > 0 ? b : c, area > 0 ? c : b}};
    for (int i = 0; i < 3; i++) {
        Point edge = subtract_points(triangle.vertices[(i + 1) % 3], triangle.vertices[i]);
        triangle.edges[i] = (Point){edge.x / length(edge), edge.y / length(edge)};
    }
    Point min = {fminf(a.x, fminf(b.x, c.x)), fminf(a.y, fminf(b.y, c.y))};
    Point max = {fmaxf(a.x, fmaxf(b.x, c.x)), fmaxf(a.y, fmaxf(b.y, c.y))};
    rasterize_shape(canvas, get_bounds(min, max, 0), get_triangle_distance, &triangle, color);
}

static void fill_corners(const Canvas *canvas, Rect rect, int radius, float inner_radius,
                         UiColor color) {
    for (int corner = 0; corner < 4; corner++) {
        int right = corner % 2, lower = corner / 2;
        Rect square = {rect.x + right * (rect.width - radius),
                       rect.y + lower * (rect.height - radius), radius, radius};
        Point center = {square.x + !right * radius, square.y + !lower * radius};
        Canvas clipped = canvas_intersect_clip(canvas, square);
        fill_ring(&clipped, (Ring){center, inner_radius, radius}, color);
    }
}

static int clamp_to_half_size(int radius, Rect rect) {
    return MAX(0, MIN(radius, MIN(rect.width, rect.height) / 2));
}

static void fill_top_and_bottom(const Canvas *canvas, Rect rect, int thickness, UiColor color) {
    canvas_fill_rect(canvas, (Rect){rect.x, rect.y, rect.width, thickness}, color);
    canvas_fill_rect(
        canvas, (Rect){rect.x, rect.y + rect.height - thickness, rect.width, thickness}, color);
}

void canvas_fill_rounded_rect(const Canvas *canvas, Rect rect, int radius, UiColor color) {
    radius = clamp_to_half_size(radius, rect);
    fill_corners(canvas, rect, radius, -INFINITY, color);
    fill_top_and_bottom(canvas, rect_inset(rect, radius, 0), radius, color);
    canvas_fill_rect(canvas, rect_inset(rect, 0, radius), color);
}

void canvas_stroke_rounded_rect(const Canvas *canvas, Rect rect, int radius, int thickness,
                                UiColor color) {
    thickness = clamp_to_half_size(thickness, rect);
    radius = clamp_to_half_size(MAX(radius, thickness), rect);
    fill_corners(canvas, rect, radius, radius - thickness, color);
    fill_top_and_bottom(canvas, rect_inset(rect, radius, 0), thickness, color);
    Rect edges = rect_inset(rect, 0, radius);
    canvas_fill_rect(canvas, (Rect){edges.x, edges.y, thickness, edges.height}, color);
    canvas_fill_rect(
        canvas, (Rect){edges.x + edges.width - thickness, edges.y, thickness, edges.height}, color);
}
