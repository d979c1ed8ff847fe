/* nightglass bench: median and 99th-percentile frame times, per stage and per pass. */
#include <stdio.h>

#include "base/clock.h"
#include "commands/commands.h"
#include "commands/frame_source.h"
#include "commands/json.h"
#include "commands/percentile.h"
#include "image/image_file.h"

constexpr int DEFAULT_FRAME_COUNT = 300;
constexpr int WARM_UP_DRAW_COUNT = 2;
constexpr int RESERVED_SAMPLE_COUNT = 4096;
enum { STAGE_TICKS, STAGE_SCENE, STAGE_EFFECTS, STAGE_HUD, STAGE_FRAME, STAGE_COUNT };

/* Durations of one stage or pass in milliseconds, one for each frame in which it ran. */
typedef struct {
    const char *name, *effect; /* interned; `effect` is nullptr for a stage */
    GArray *samples;
    int64_t last_frame_index;
} TimingSeries;

/* `series` holds the stages at their STAGE_ indices, followed by the passes. */
typedef struct {
    FrameSource source;
    GArray *series;
} Bench;

static TimingSeries *get_series(const Bench *bench, guint index) {
    return &g_array_index(bench->series, TimingSeries, index);
}

static TimingSeries *add_series(Bench *bench, const char *name, const char *effect) {
    GArray *samples = g_array_sized_new(false, false, sizeof(double), RESERVED_SAMPLE_COUNT);
    TimingSeries series = {g_intern_string(name), g_intern_string(effect), samples, -1};
    g_array_append_val(bench->series, series);
    return get_series(bench, bench->series->len - 1);
}

static void clear_series(void *series) {
    g_array_unref(((TimingSeries *)series)->samples);
}

/* Pass names are not unique, so this uses the first series with that name which has no sample for
 * the current frame. */
static void record_pass(Bench *bench, const Pass *pass) {
    TimingSeries *series = nullptr;
    for (guint i = STAGE_COUNT; i < bench->series->len && !series; i++) {
        TimingSeries *candidate = get_series(bench, i);
        if (candidate->last_frame_index != bench->source.next_index &&
            g_str_equal(candidate->name, pass_get_name(pass)))
            series = candidate;
    }
    if (!series)
        series = add_series(bench, pass_get_name(pass), pass_get_effect(pass)->name);
    series->last_frame_index = bench->source.next_index;
    double milliseconds = pass_get_milliseconds(pass);
    g_array_append_val(series->samples, milliseconds);
}

static void record_frame(Bench *bench, double draw_milliseconds) {
    FrameTimings timings = bench->source.session->renderer.timings;
    const double stages[] = {timings.ticks, timings.scene, timings.effects, timings.hud,
                             timings.ticks + draw_milliseconds};
    for (int i = 0; i < STAGE_COUNT; i++)
        g_array_append_val(get_series(bench, i)->samples, stages[i]);
    const Stack *stack = session_get_stack(bench->source.session);
    for (int i = 0; i < stack_count_passes(stack); i++) {
        const Pass *pass = stack_get_pass(stack, i);
        if (pass_is_enabled(pass) && pass_get_mix(pass) * pass_get_scale(pass, PASS_MIX) > 0)
            record_pass(bench, pass);
    }
}

static void measure_frames(Bench *bench, const ng_image *frame, GError **error) {
    Session *session = bench->source.session;
    session->renderer.is_profiling = true;
    /* Warm-up draws exclude pass initialization and page faults from the samples. */
    for (int draw_count = 1 + WARM_UP_DRAW_COUNT; frame_source_advance(&bench->source, error);
         draw_count = 1) {
        double start_time = 0;
        for (int i = 0; i < draw_count; i++) {
            start_time = clock_get_seconds();
            if (!session_draw(session, frame, error))
                return;
        }
        if (!frame_source_is_skipping(&bench->source))
            record_frame(bench, (clock_get_seconds() - start_time) * 1000);
    }
}

static void print_row(const TimingSeries *series) {
    printf("%s%-*s %9.3f %9.3f\n", series->effect ? "  " : "", series->effect ? 24 : 26,
           series->name, percentile_compute(series->samples, 50),
           percentile_compute(series->samples, 99));
}

static void print_table(const Bench *bench, int thread_count, const char *simd) {
    Session *session = bench->source.session;
    printf("%dx%d, %u frames, %d thread%s, %s\n\n%-26s %9s %9s\n", session->renderer.width,
           session->renderer.height, get_series(bench, STAGE_FRAME)->samples->len, thread_count,
           thread_count == 1 ? "" : "s", simd, "ms", "median", "p99");
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        print_row(get_series(bench, stage));
        for (guint i = STAGE_COUNT; stage == STAGE_EFFECTS && i < bench->series->len; i++)
            print_row(get_series(bench, i));
    }
}

static void print_json_times(const char *prefix, const TimingSeries *series) {
    printf("%s\"median_ms\": %.6f, \"p99_ms\": %.6f}", prefix,
           percentile_compute(series->samples, 50), percentile_compute(series->samples, 99));
}

static void print_json(const Bench *bench, int thread_count, const char *simd) {
    Session *session = bench->source.session;
    printf(
        "{\n  \"width\": %d, \"height\": %d, \"frames\": %u, \"threads\": %d, \"simd\": \"%s\",\n",
        session->renderer.width, session->renderer.height,
        get_series(bench, STAGE_FRAME)->samples->len, thread_count, simd);
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        printf("  \"%s\": ", get_series(bench, stage)->name);
        print_json_times("{", get_series(bench, stage));
        puts(",");
    }
    fputs("  \"passes\": [", stdout);
    for (guint i = STAGE_COUNT; i < bench->series->len; i++) {
        fputs(i > STAGE_COUNT ? "," : "", stdout);
        json_print_string("\n    {\"name\": ", get_series(bench, i)->name);
        json_print_string(", \"effect\": ", get_series(bench, i)->effect);
        print_json_times(", ", get_series(bench, i));
    }
    puts("\n  ]\n}");
}

static void run_benchmark(Bench *bench, const Options *options, GError **error) {
    Session *session = bench->source.session;
    g_auto(ng_image) frame = {};
    if (frame_create_packed(&frame, session->renderer.width, session->renderer.height, error))
        measure_frames(bench, &frame, error);
    if (!*error && get_series(bench, STAGE_FRAME)->samples->len == 0)
        frame_source_set_empty_error(&bench->source, error);
    if (*error)
        return;
    auto print_results = options->json ? print_json : print_table;
    print_results(bench, ng_workers_count(session->renderer.cache->workers),
                  ng_simd_name(ng_simd_resolve(options->session.simd)));
}

int command_run_bench(const Options *options, GError **error) {
    static const char *const stage_names[] = {"ticks", "scene", "effects", "hud", "frame"};
    g_autoptr(GArray) series = g_array_new(false, false, sizeof(TimingSeries));
    g_array_set_clear_func(series, clear_series);
    Bench bench = {.series = series};
    for (int stage = 0; stage < STAGE_COUNT; stage++)
        add_series(&bench, stage_names[stage], nullptr);
    if (frame_source_open(&bench.source, options, DEFAULT_FRAME_COUNT, error))
        run_benchmark(&bench, options, error);
    frame_source_close(&bench.source);
    return *error ? EXIT_STATUS_BAD_INPUT : EXIT_STATUS_OK;
}
