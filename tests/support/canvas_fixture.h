/* A black canvas with a theme, for tests of UI drawing. */
#pragma once

#include "ui/theme.h"

typedef struct {
    Canvas canvas;
    Theme theme;
} CanvasFixture;

CanvasFixture canvas_fixture_create(int width, int height);
void canvas_fixture_destroy(CanvasFixture *fixture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CanvasFixture, canvas_fixture_destroy)

/* The pixels that are not black. `area` is the sum of their green channels, each in [0, 1]. */
typedef struct {
    Rect bounds;
    double area;
    uint64_t hash;
} DrawnRegion;

DrawnRegion canvas_fixture_measure_and_clear(const CanvasFixture *fixture);
