/* Creates the canvas fixture, and measures what a test drew on it. */
#include "support/canvas_fixture.h"

#include "support/suite.h"

CanvasFixture canvas_fixture_create(int width, int height) {
    ng_image image;
    Font *font = font_load(nullptr);
    ck_assert(font && ng_image_create(&image, width, height, nullptr));
    return (CanvasFixture){canvas_from_image(&image), theme_from_frame_size(font, width, height)};
}

void canvas_fixture_destroy(CanvasFixture *fixture) {
    ng_image_destroy(&fixture->canvas.image);
    font_destroy(fixture->theme.font);
}

DrawnRegion canvas_fixture_measure_and_clear(const CanvasFixture *fixture) {
    const ng_image *image = &fixture->canvas.image;
    DrawnRegion region = {};
    int left = G_MAXINT, top = G_MAXINT, right = 0, bottom = 0;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->stride; x++) {
            uint32_t *pixel = ng_image_row(image, y) + x, color = *pixel & 0xffffff;
            *pixel = 0;
            if (!color)
                continue;
            left = MIN(left, x);
            top = MIN(top, y);
            right = MAX(right, x + 1);
            bottom = y + 1;
            region.area += (color >> 8 & 0xff) / 255.0;
            region.hash = region.hash * 1000003 + color + x;
        }
    if (right > 0)
        region.bounds = (Rect){left, top, right - left, bottom - top};
    return region;
}
