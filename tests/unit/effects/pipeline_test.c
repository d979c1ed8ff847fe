/* Tests of the pipeline: pass fusion, validation, limits, memory and the thread pool. */
#include <glib.h>
#include <math.h>
#include <pthread.h>

#include "support/heap.h"
#include "support/pipeline_fixture.h"

static PipelineFixture *create_with_every_effect(int threads) {
    PipelineFixture *fixture = pipeline_fixture_create_with(NG_SIMD_BEST, threads, 1, "");
    for (int i = 0; i < ng_pipeline_effect_count(fixture->pipeline); i++) {
        pipeline_fixture_apply(fixture, ng_pipeline_effect(fixture->pipeline, i)->name);
        pipeline_fixture_apply(fixture, "mix=0.3");
    }
    return fixture;
}

TEST_EACH(fused_passes_match_separate_runs, 8) {
    ng_image input = test_image_create_photo(_i % 2 ? 320 : 301, 170), expected = input;
    PipelineFixture *combined = pipeline_fixture_create_with(NG_SIMD_BEST, 3, 1, "");
    for (int i = 0; i < 2 + _i; i++) {
        uint64_t choice = ng_random(_i, i);
        const char *name =
            ng_pipeline_effect(combined->pipeline,
                               (int)(choice % ng_pipeline_effect_count(combined->pipeline)))
                ->name;
        g_autofree char *pass = g_strconcat(name, choice >> 63 ? " mix=0.6" : "", nullptr);
        pipeline_fixture_apply(combined, pass);
        expected = pipeline_fixture_render(pipeline_fixture_create(pass), &expected, 3);
    }
    ng_image actual = pipeline_fixture_render(combined, &input, 3);
    ck_assert(test_image_is_equal(&actual, &expected));
}

TEST(an_empty_stack_is_an_opaque_copy) {
    ng_image input = test_image_create_noise(19, 3, 1),
             output = pipeline_fixture_render(pipeline_fixture_create(""), &input, 0);
    ck_assert_int_eq(test_image_get_max_error(&output, &input), 0);
    ck_assert_uint_eq(output.pixels[56] >> 24, 0xFF);
}

TEST(mix_blends_with_the_input) {
    ng_image input = test_image_create_solid(3, 3, 0x0064C8);
    ck_assert_uint_eq(
        pipeline_fixture_render(pipeline_fixture_create("invert mix=0.25"), &input, 0).pixels[4],
        0xFF4072A4);
}

TEST(passes_can_be_moved_and_removed) {
    PipelineFixture *fixture = pipeline_fixture_create("invert sepia blur");
    ng_pipeline_move(fixture->pipeline, fixture->pass, -5);
    ng_pipeline_remove(fixture->pipeline, ng_pipeline_pass(fixture->pipeline, 1));
    ck_assert_int_eq(ng_pipeline_pass_count(fixture->pipeline), 2);
    ck_assert_str_eq(ng_pass_effect(ng_pipeline_pass(fixture->pipeline, 0))->name, "blur");
    ck_assert_str_eq(ng_pass_effect(ng_pipeline_pass(fixture->pipeline, 1))->name, "sepia");
}

#define ASSERT_REJECTED(call, text)                                                                \
    ck_assert_msg(!(call) && strstr(error.message, text), "got: %s", error.message)

TEST(invalid_values_are_rejected_and_change_nothing) {
    PipelineFixture *fixture = pipeline_fixture_create("radial_blur");
    ng_error error = {};
    ASSERT_REJECTED(ng_pass_set_number(fixture->pass, "amount", 2, &error),
                    "amount must be from 0 to 1, not 2");
    ASSERT_REJECTED(ng_pass_set_number(fixture->pass, "amount", NAN, &error), "amount is NaN");
    ASSERT_REJECTED(ng_pass_set_number(fixture->pass, "samples", 2.5, &error),
                    "must be an integer");
    ASSERT_REJECTED(ng_pass_set_number(fixture->pass, "size", 1, &error), "no parameter 'size'");
    ASSERT_REJECTED(ng_pipeline_add(fixture->pipeline, "blurr", &error), "unknown effect 'blurr'");
    ck_assert_double_eq(pipeline_fixture_get_value(fixture, "amount", 0), 0.2);

    ng_image a = test_image_create_solid(4, 4, 0), b = test_image_create_solid(4, 5, 0),
             c = test_image_create_solid(4, 4, 0);
    ASSERT_REJECTED(ng_pipeline_run(fixture->pipeline, &(ng_frame){.color = a}, &b, 0, &error),
                    "4x4 but the output is 4x5");
    ASSERT_REJECTED(ng_pipeline_run(fixture->pipeline, &(ng_frame){.color = a}, &a, 0, &error),
                    "two distinct images");
    ASSERT_REJECTED(
        ng_pipeline_run(fixture->pipeline, &(ng_frame){.color = a}, &c, INFINITY, &error), "time");
}

TEST(invalid_arguments_are_rejected_or_ignored) {
    PipelineFixture *fixture = pipeline_fixture_create("invert night_vision"),
                    *other = pipeline_fixture_create("sepia");
    ng_error error = {};
    ng_pipeline_remove(fixture->pipeline, nullptr);
    ng_pipeline_remove(fixture->pipeline, other->pass);
    ng_pipeline_move(fixture->pipeline, other->pass, 0);
    ck_assert_ptr_eq(ng_pipeline_pass(fixture->pipeline, 1), fixture->pass);
    ck_assert_ptr_null(ng_pipeline_pass(fixture->pipeline, 2));
    ck_assert_ptr_null(
        ng_pipeline_effect(fixture->pipeline, ng_pipeline_effect_count(fixture->pipeline)));
    ck_assert_double_eq(ng_pass_get(fixture->pass, -1).v[0], 0);
    ASSERT_REJECTED(ng_pass_set_number(fixture->pass, "mask", 1, &error), "mask is a file");

    ng_image valid = test_image_create_solid(4, 4, 0), no_stride = test_image_create_solid(4, 4, 0);
    no_stride.stride = 0;
    ASSERT_REJECTED(
        ng_pipeline_run(fixture->pipeline, &(ng_frame){.color = valid}, &no_stride, 0, &error),
        "stride, 0 pixels, is less than its width, 4");
    ASSERT_REJECTED(ng_asset_from_picture(&(ng_image){nullptr, 4, 4, 4}, &error), "no pixels");
}

TEST(each_limit_error_states_its_limit) {
    PipelineFixture *fixture = pipeline_fixture_create("");
    ng_error error = {};
    ASSERT_REJECTED(ng_size_check(16385, 1, &error), "16384 pixels a side");
    ASSERT_REJECTED(ng_size_check(9000, 9000, &error), "64 megapixels");
    ASSERT_REJECTED(ng_workers_create(257, &error), "1 to 256");
    for (int i = 0; i < NG_MAX_PASSES; i++)
        pipeline_fixture_apply(fixture, "trails");
    ASSERT_REJECTED(ng_pipeline_add(fixture->pipeline, "invert", &error), "limit of 1024 passes");
    ASSERT_REJECTED(ng_pipeline_reserve(fixture->pipeline, 3840, 2160, &error), "limit of 2 GiB");
}

TEST_EACH(enabling_a_reserved_pass_allocates_nothing, 2) {
    int width = _i ? 70 : 64;
    PipelineFixture *fixture = create_with_every_effect(1);
    ng_image input = test_image_create_photo(width, 36),
             output = test_image_create_solid(width, 36, 0);
    for (int i = 0; i < ng_pipeline_pass_count(fixture->pipeline); i++)
        ng_pass_set_enabled(ng_pipeline_pass(fixture->pipeline, i), false);
    ck_assert(ng_pipeline_reserve(fixture->pipeline, width, 36, nullptr));
    size_t before = heap_get_allocated_bytes();
    for (int i = 0; i < ng_pipeline_pass_count(fixture->pipeline); i++) {
        ng_pass_set_enabled(ng_pipeline_pass(fixture->pipeline, i), true);
        pipeline_fixture_render_into(fixture, &input, &output, i);
    }
    size_t after = heap_get_allocated_bytes();
    ck_assert_uint_eq(after, before);
}

TEST(a_parked_pass_frees_its_buffers_and_can_be_restored) {
    constexpr int WIDTH = 640;
    constexpr int HEIGHT = 360;
    PipelineFixture *fixture = pipeline_fixture_create("trails");
    ng_image input = test_image_create_photo(WIDTH, HEIGHT),
             output = test_image_create_solid(WIDTH, HEIGHT, 0);
    pipeline_fixture_render_into(fixture, &input, &output, 0);
    size_t running = heap_get_allocated_bytes();
    ng_pass_set_parked(fixture->pass, true);
    ck_assert(ng_pipeline_reserve(fixture->pipeline, WIDTH, HEIGHT, nullptr));
    pipeline_fixture_render_into(fixture, &input, &output, 1);
    ck_assert_uint_le(heap_get_allocated_bytes() + sizeof(uint32_t) * WIDTH * HEIGHT, running);
    ck_assert(!ng_pipeline_has_history(fixture->pipeline));
    ng_pass_set_parked(fixture->pass, false);
    ck_assert(ng_pipeline_has_history(fixture->pipeline));
}

TEST(history_is_reported_until_it_is_cleared) {
    PipelineFixture *fixture = pipeline_fixture_create("blur trails");
    ng_image input = test_image_create_solid(1, 1, 0);
    pipeline_fixture_render(fixture, &input, 0);
    ng_pass_set_enabled(fixture->pass, false);
    ck_assert(ng_pipeline_has_history(fixture->pipeline));
    pipeline_fixture_render(fixture, &input, 1);
    ck_assert(!ng_pipeline_has_history(fixture->pipeline));
}

typedef struct {
    PipelineFixture *fixture;
    ng_image input, output;
} RenderTask;

static void *render_frames(void *context) {
    RenderTask *task = context;
    for (int frame = 0; frame < 4; frame++)
        pipeline_fixture_render_into(task->fixture, &task->input, &task->output, frame);
    return nullptr;
}

TEST(two_pipelines_run_concurrently) {
    RenderTask tasks[3];
    for (int i = 0; i < 3; i++)
        tasks[i] = (RenderTask){create_with_every_effect(2), test_image_create_photo(320, 180),
                                test_image_create_solid(320, 180, i)};
    render_frames(&tasks[0]);
    pthread_t other;
    ck_assert_int_eq(pthread_create(&other, nullptr, render_frames, &tasks[1]), 0);
    render_frames(&tasks[2]);
    pthread_join(other, nullptr);
    ck_assert(test_image_is_equal(&tasks[0].output, &tasks[1].output) &&
              test_image_is_equal(&tasks[0].output, &tasks[2].output));
}

static void count_items(void *context, int begin, int end, [[maybe_unused]] int worker) {
    for (int i = begin; i < end; i++)
        ((int *)context)[i]++;
}

TEST_EACH(workers_handle_each_item_once, 3) {
    ng_workers *workers = ng_workers_create((int[]){1, 2, 9}[_i], nullptr);
    int mismatch_count = 0;
    for (int iteration = 0; iteration < 300; iteration++) {
        int counts[100] = {}, count = (int)(ng_random(_i, iteration) % 100);
        ng_workers_run(workers, count, 1 + iteration % 7, count_items, counts);
        for (int i = 0; i < 100; i++)
            mismatch_count += counts[i] != (i < count);
    }
    ng_workers_destroy(workers);
    ck_assert_int_eq(mismatch_count, 0);
}
