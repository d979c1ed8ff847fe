/* Builds pipelines from a text description, and renders with them. */
#include "support/pipeline_fixture.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

static GSList *fixtures, *pools;

static void destroy_pools(void) {
    g_slist_free_full(pools, (GDestroyNotify)ng_workers_destroy);
}

PipelineFixture *pipeline_fixture_wrap(ng_pipeline *pipeline) {
    ck_assert_ptr_nonnull(pipeline);
    PipelineFixture *fixture = g_new0(PipelineFixture, 1);
    fixtures = g_slist_prepend(fixtures, fixture);
    fixture->pipeline = pipeline;
    return fixture;
}

PipelineFixture *pipeline_fixture_create_with(ng_simd simd, int threads, uint64_t seed,
                                              const char *stack) {
    if (!pools)
        atexit(destroy_pools);
    pools = g_slist_prepend(pools, ng_workers_create(threads, nullptr));
    PipelineFixture *fixture =
        pipeline_fixture_wrap(ng_pipeline_create(&(ng_options){simd, pools->data, seed}, nullptr));
    pipeline_fixture_apply(fixture, stack);
    return fixture;
}

PipelineFixture *pipeline_fixture_create(const char *stack) {
    return pipeline_fixture_create_with(NG_SIMD_BEST, 1, 1, stack);
}

static int get_param_index(const PipelineFixture *fixture, const char *param) {
    int index = ng_effect_find_param(ng_pass_effect(fixture->pass), param);
    ck_assert_msg(index >= 0, "no parameter %s", param);
    return index;
}

static void set_param(PipelineFixture *fixture, const char *param, ng_value value) {
    ng_error error = {};
    bool is_accepted = ng_pass_set(fixture->pass, get_param_index(fixture, param), value, &error);
    ck_assert_msg(is_accepted, "%s", error.message);
    ng_asset_release(value.asset);
}

static void apply_setting(PipelineFixture *fixture, const char *name, char *text) {
    if (!strcmp(name, "mix")) {
        ng_pass_set_mix(fixture->pass, g_ascii_strtod(text, nullptr));
        return;
    }
    const ng_param *param = &ng_pass_effect(fixture->pass)->params[get_param_index(fixture, name)];
    ng_value value = {.v = {ng_param_find_choice(param, text)}};
    for (int i = 0; !param->choices && i < ng_type_components(param->type); i++)
        value.v[i] = g_ascii_strtod(text + (*text == ','), &text);
    ck_assert_msg(param->choices || !*text, "%s: '%s' is not a number", name, text);
    set_param(fixture, name, value);
}

void pipeline_fixture_apply(PipelineFixture *fixture, const char *stack) {
    g_auto(GStrv) tokens = g_strsplit(stack, " ", -1);
    for (char **token = tokens; *token; token++) {
        char *equals = strchr(*token, '=');
        if (equals) {
            *equals = '\0';
            apply_setting(fixture, *token, equals + 1);
        } else if (**token) {
            fixture->pass = ng_pipeline_add(fixture->pipeline, *token, nullptr);
            ck_assert_msg(fixture->pass, "no effect %s", *token);
        }
    }
}

void pipeline_fixture_set_image(PipelineFixture *fixture, const char *param,
                                const ng_image *image) {
    set_param(fixture, param, (ng_value){.asset = ng_asset_from_picture(image, nullptr)});
}

void pipeline_fixture_set_cube(PipelineFixture *fixture, const char *text) {
    ng_error error = {};
    ng_asset *cube = ng_asset_from_cube(text, strlen(text), &error);
    ck_assert_msg(cube, "%s", error.message);
    set_param(fixture, "file", (ng_value){.asset = cube});
}

double pipeline_fixture_get_value(const PipelineFixture *fixture, const char *param,
                                  int component) {
    return ng_pass_get(fixture->pass, ng_effect_find_param(ng_pass_effect(fixture->pass), param))
        .v[component];
}

void pipeline_fixture_render_into(PipelineFixture *fixture, const ng_image *input,
                                  const ng_image *output, double time) {
    ng_error error = {};
    if (!ng_pipeline_run(fixture->pipeline, &(ng_frame){*input, fixture->planes}, output, time,
                         &error))
        ck_abort_msg("%s", error.message);
}

ng_image pipeline_fixture_render(PipelineFixture *fixture, const ng_image *input, double time) {
    ng_image output = test_image_create_solid(input->width, input->height, 0);
    pipeline_fixture_render_into(fixture, input, &output, time);
    return output;
}

ng_image pipeline_fixture_render_range(PipelineFixture *fixture, const ng_image *input,
                                       double start_time, double end_time, int fps) {
    ng_image output = test_image_create_solid(input->width, input->height, 0);
    for (int frame = 1; frame <= (int)round((end_time - start_time) * fps); frame++)
        pipeline_fixture_render_into(fixture, input, &output, start_time + (double)frame / fps);
    return output;
}
