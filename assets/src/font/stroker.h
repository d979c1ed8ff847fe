/* Converts the paths of outlines.h to stroked segments, with a signed distance function. */
#pragma once

typedef struct {
    double x, y;
} Point;

typedef struct {
    Point from, to;
    double radius;
    bool is_filled; /* an edge of a filled shape */
} Segment;

constexpr int MAX_SEGMENTS = 512;

typedef struct {
    Segment segments[MAX_SEGMENTS];
    int count;
    double left, right, top; /* the bounds of the centerline */
} GlyphShape;

void shape_append_path(GlyphShape *shape, const char *path, Point offset);
/* Returns the signed distance from `point` to the glyph: negative inside. */
double shape_get_distance(const GlyphShape *shape, Point point);
