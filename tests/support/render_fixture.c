/* A test fixture that renders a world to frames. */
#include "support/render_fixture.h"

#include "image/image_file.h"
#include "simd/isa.h"
#include "support/images.h"
#include "support/suite.h"
#include "world/world.h"

RenderFixture render_fixture_create(World *world, ng_simd simd, int thread_count) {
    RenderFixture fixture = {world, ng_workers_create(thread_count, nullptr), nullptr};
    fixture.renderer = render_create(simd, fixture.workers, image_load);
    g_autoptr(GError) error = nullptr;
    if (!render_load_level(fixture.renderer, world->level, &error))
        ck_abort_msg("%s", error->message);
    return fixture;
}

void render_fixture_destroy(RenderFixture *fixture) {
    render_destroy(fixture->renderer);
    ng_workers_destroy(fixture->workers);
    world_destroy(fixture->world);
}

void render_fixture_set_pose(const RenderFixture *fixture, Pose pose) {
    fixture->world->player.pose = fixture->world->player.previous_pose = pose;
}

ng_frame render_fixture_draw(const RenderFixture *fixture, int width, int height, double exposure) {
    ng_frame frame = {test_image_create_solid(ng_pad_width(width), height, 0),
                      test_image_create_solid(ng_pad_width(width), height, UINT32_MAX)};
    frame.color.width = frame.planes.width = width;
    render_draw(fixture->renderer, fixture->world, (SceneView){.blend = 1, .exposure = exposure},
                &frame);
    return frame;
}
