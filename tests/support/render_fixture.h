/* A test fixture that renders a world to frames. */
#pragma once

#include "render/render.h"

typedef struct {
    World *world;
    ng_workers *workers;
    SceneRenderer *renderer;
} RenderFixture;

/* Takes ownership of `world`. */
RenderFixture render_fixture_create(World *world, ng_simd simd, int thread_count);
void render_fixture_destroy(RenderFixture *fixture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RenderFixture, render_fixture_destroy)

/* Sets the player's pose, without collision checks. */
void render_fixture_set_pose(const RenderFixture *fixture, Pose pose);
/* The frame is freed when the test ends. */
ng_frame render_fixture_draw(const RenderFixture *fixture, int width, int height, double exposure);
