/* run-shader-bench FILTER NAME.lua...: times the effect NAME against NAME.glsl on llvmpipe at
 * 1080p, and checks that their images match. The two are interleaved, and medians are reported. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "commands/difference.h"
#include "llvmpipe.h"
#include "script/script.h"
#include "support/images.h"

constexpr int WIDTH = 1920;
constexpr int HEIGHT = 1080;
constexpr int SEED = 1;
constexpr int ROUND_COUNT = 9;
constexpr double TIME = 12.3;
constexpr DifferenceThreshold THRESHOLD = {.tolerance = 3, .max_pixels = WIDTH * HEIGHT / 1000};

static const char long_shader[] =
    "fx.define('long', { shader = function(uv)\n"
    "  local c = sl.scene(uv)\n"
    "  for i = 1, 250 do c = sl.sin(c * (1 + i / 1000) + uv.x) + c.gbr end\n"
    "  return c\n"
    "end })";

static double get_time_ms(void) {
    return (double)g_get_monotonic_time() / 1e3;
}

static int compare_times(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static double get_median(double ms[ROUND_COUNT]) {
    qsort(ms, ROUND_COUNT, sizeof *ms, compare_times);
    return ms[ROUND_COUNT / 2];
}

static Script *load_script(const ng_options *options, ScriptSource source) {
    g_autoptr(GError) error = nullptr;
    Script *script = script_create(options, nullptr, nullptr, &error);
    if (!script || !script_load(script, &(ScriptLoadOptions){&source, .source_count = 1}, &error))
        g_error("%s", error->message);
    return script;
}

static void load_glsl(const char *stem) {
    g_autofree char *path = g_strconcat(stem, ".glsl", nullptr), *source = nullptr;
    g_autoptr(GError) error = nullptr;
    if (!g_file_get_contents(path, &source, nullptr, &error))
        g_error("%s", error->message);
    llvmpipe_load_shader(source, TIME, SEED);
}

/* Returns whether the two images match within THRESHOLD. */
static bool compare_shader(const ng_options *options, const ng_image *scene, const char *path) {
    g_autofree char *stem = g_strndup(path, strlen(path) - strlen(".lua"));
    g_autofree char *name = g_path_get_basename(stem);
    g_autoptr(Script) script = load_script(options, (ScriptSource){.text = path});
    ng_pipeline *pipeline = stack_get_pipeline(script_get_stack(script));
    ng_error error;
    if (!ng_pipeline_add(pipeline, name, &error))
        g_error("%s", error.message);
    load_glsl(stem);

    ng_image actual = test_image_copy(scene), expected = test_image_copy(scene);
    double lua_ms[ROUND_COUNT], llvmpipe_ms[ROUND_COUNT];
    for (int round = 0; round < ROUND_COUNT; round++) {
        double start = get_time_ms();
        if (!ng_pipeline_run(pipeline, &(ng_frame){.color = *scene}, &actual, TIME, &error))
            g_error("%s", error.message);
        lua_ms[round] = get_time_ms() - start;
        llvmpipe_draw_frame();
        llvmpipe_ms[round] = get_time_ms() - start - lua_ms[round];
    }
    llvmpipe_read_pixels(&expected);
    Difference difference = difference_measure(&actual, &expected, THRESHOLD);
    printf("%-12s %8.2f %11.2f %7.1fx  %s%s\n", name, get_median(lua_ms), get_median(llvmpipe_ms),
           get_median(llvmpipe_ms) / get_median(lua_ms),
           difference.is_within_threshold ? "" : "DIFFERENT: ", difference.summary);
    return difference.is_within_threshold;
}

static double time_loading(const ng_options *options, const char *code) {
    double ms[ROUND_COUNT];
    for (int round = 0; round < ROUND_COUNT; round++) {
        double start = get_time_ms();
        Script *script = load_script(options, (ScriptSource){code, .is_code = true});
        ms[round] = get_time_ms() - start;
        script_destroy(script);
    }
    return get_median(ms);
}

int main(int argc, char **argv) {
    ng_options options = {.workers = ng_workers_create(0, nullptr), .seed = SEED};
    ng_image scene = test_image_create_photo(WIDTH, HEIGHT);
    printf("%s with %d threads, against %s\n\n", ng_simd_name(ng_simd_resolve(options.simd)),
           ng_workers_count(options.workers), llvmpipe_create_context(&scene));
    printf("%-12s %8s %11s %8s\n", "shader", "Lua ms", "llvmpipe ms", "ratio");
    bool all_match = true;
    for (int i = 2; i < argc; i++) {
        if (strstr(argv[i], argv[1]))
            all_match &= compare_shader(&options, &scene, argv[i]);
    }
    printf("\nLoading the shipped scripts: %.2f ms; with a shader of 1,000 operations: %.2f ms\n",
           time_loading(&options, ""), time_loading(&options, long_shader));
    ng_workers_destroy(options.workers);
    return all_match ? EXIT_SUCCESS : EXIT_FAILURE;
}
