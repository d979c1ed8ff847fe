/* Parses glyph paths, flattens their Bezier curves, and computes signed distances. */
#include "font/stroker.h"

#include <glib.h>
#include <math.h>

constexpr int CURVE_SEGMENTS = 16;
constexpr int STROKE_WIDTH = 8;
/* The control point ratio of a quarter arc. A circle has 0.552; more makes bowls squarer. */
constexpr double ARC_KAPPA = 0.59;

typedef struct {
    GlyphShape *shape;
    const char *path;
    Point offset, position;
    double radius;
    int subpath_start;
} PathParser;

static double read_number(PathParser *parser) {
    char *end;
    double number = g_ascii_strtod(parser->path, &end);
    g_assert(end != parser->path);
    parser->path = end;
    return number;
}

static Point read_point(PathParser *parser) {
    double x = read_number(parser) + parser->offset.x;
    return (Point){x, read_number(parser) + parser->offset.y};
}

static void line_to(PathParser *parser, Point to, double radius) {
    GlyphShape *shape = parser->shape;
    g_assert(shape->count < MAX_SEGMENTS);
    if (shape->count == 0)
        shape->left = shape->right = to.x;
    shape->segments[shape->count++] = (Segment){parser->position, to, radius, false};
    shape->left = fmin(shape->left, fmin(parser->position.x, to.x));
    shape->right = fmax(shape->right, fmax(parser->position.x, to.x));
    shape->top = fmax(shape->top, fmax(parser->position.y, to.y));
    parser->position = to;
}

static Point lerp_point(Point a, Point b, double t) {
    return (Point){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t};
}

static void curve_to(PathParser *parser, Point first, Point second, Point to) {
    Point from = parser->position;
    for (int step = 1; step <= CURVE_SEGMENTS; step++) {
        double t = (double)step / CURVE_SEGMENTS;
        Point center = lerp_point(first, second, t);
        Point left = lerp_point(lerp_point(from, first, t), center, t);
        Point right = lerp_point(center, lerp_point(second, to, t), t);
        line_to(parser, lerp_point(left, right, t), parser->radius);
    }
}

static void execute_command(PathParser *parser, char command) {
    switch (command) {
    case 'M':
        parser->position = read_point(parser);
        parser->subpath_start = parser->shape->count;
        break;
    case 'L':
        line_to(parser, read_point(parser), parser->radius);
        break;
    case 'H':
        line_to(parser, (Point){read_number(parser) + parser->offset.x, parser->position.y},
                parser->radius);
        break;
    case 'V':
        line_to(parser, (Point){parser->position.x, read_number(parser) + parser->offset.y},
                parser->radius);
        break;
    case 'h':
    case 'v': {
        Point to = read_point(parser);
        Point corner =
            command == 'h' ? (Point){to.x, parser->position.y} : (Point){parser->position.x, to.y};
        curve_to(parser, lerp_point(parser->position, corner, ARC_KAPPA),
                 lerp_point(to, corner, ARC_KAPPA), to);
        break;
    }
    case 'C': {
        Point first = read_point(parser), second = read_point(parser);
        curve_to(parser, first, second, read_point(parser));
        break;
    }
    case 'O':
        parser->position = read_point(parser);
        line_to(parser, parser->position, read_number(parser));
        break;
    case 'W':
        parser->radius = read_number(parser) / 2;
        break;
    case 'F':
        for (int i = parser->subpath_start; i < parser->shape->count; i++)
            parser->shape->segments[i].is_filled = true;
        break;
    default:
        g_assert(command == ' ');
    }
}

void shape_append_path(GlyphShape *shape, const char *path, Point offset) {
    PathParser parser = {
        .shape = shape, .path = path, .offset = offset, .radius = STROKE_WIDTH / 2.0};
    while (*parser.path)
        execute_command(&parser, *parser.path++);
}

static double get_centerline_distance(const Segment *segment, Point point) {
    double dx = segment->to.x - segment->from.x, dy = segment->to.y - segment->from.y;
    double px = point.x - segment->from.x, py = point.y - segment->from.y;
    double t = (px * dx + py * dy) / fmax(dx * dx + dy * dy, 1e-9);
    t = CLAMP(t, 0, 1);
    return sqrt((px - dx * t) * (px - dx * t) + (py - dy * t) * (py - dy * t));
}

static bool crosses_ray_to_right(const Segment *segment, Point point) {
    if ((segment->from.y > point.y) == (segment->to.y > point.y))
        return false;
    double t = (point.y - segment->from.y) / (segment->to.y - segment->from.y);
    return lerp_point(segment->from, segment->to, t).x > point.x;
}

double shape_get_distance(const GlyphShape *shape, Point point) {
    double outside = INFINITY, inside = INFINITY;
    bool is_enclosed = false;
    for (int i = 0; i < shape->count; i++) {
        const Segment *segment = &shape->segments[i];
        double distance = get_centerline_distance(segment, point);
        outside = fmin(outside, distance - segment->radius);
        if (segment->is_filled) {
            inside = fmin(inside, distance + segment->radius);
            is_enclosed ^= crosses_ray_to_right(segment, point);
        }
    }
    return is_enclosed ? -inside : outside;
}
