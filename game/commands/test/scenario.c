/* The scenario driver: implements the Lua `test` API's callbacks on a headless session. */
#include "commands/test/scenario.h"

#include "base/clock.h"
#include "base/files.h"
#include "commands/test/golden.h"
#include "commands/test/stall.h"
#include "image/image_file.h"
#include "script/sandbox/file_access.h"
#include "script/sandbox/read_policy.h"
#include "script/sandbox/sandbox.h"
#include "script/test_api.h"
#include "session/session.h"
#include "world/actions.h"

/* In seconds: much less than a frame interval, and much more than the rounding error. */
constexpr double TIME_EPSILON = 1e-9;

constexpr guint MAX_FRAME_COUNT = 10000;
constexpr guint MAX_SCRIPT_COUNT = 256;
constexpr size_t MAX_OPTION_MEBIBYTES = 64;
constexpr size_t MAX_REPORT_MEBIBYTES = 256;
/* Above this rate, the game time limit does not bound the frame count, so frames count as calls. */
constexpr double MAX_EXEMPT_FRAME_RATE = 240;

typedef struct {
    const Options *command_options;
    ScenarioResult *result;
    GError *write_error;
    Sandbox *sandbox;
    SessionCache *cache;
    Options pending_options;      /* for the next test.start */
    GStringChunk *option_strings; /* storage for the strings in pending_options */
    Options active_options;       /* only frame_rate and skip_count are set */
    Session *session;
    ng_image framebuffer;
    int64_t tick_count;        /* since test.start */
    int64_t next_frame_index;  /* of the first frame that a capture would not have drawn yet */
    bool is_framebuffer_valid; /* also requires an unchanged drawn_access_count */
    unsigned drawn_access_count;
    size_t option_bytes, report_bytes;
    StallDetector stall;
    CpuClock clock;
    double last_cpu_time; /* CPU time of the last measurement */
} Scenario;

/* The CPU time since the last measurement. */
static double measure_cpu_seconds(Scenario *scenario) {
    double previous = scenario->last_cpu_time;
    scenario->last_cpu_time = cpu_clock_read(&scenario->clock);
    return scenario->last_cpu_time - previous;
}

static bool check_progress(const Scenario *scenario, GError **error) {
    return !stall_is_detected(&scenario->stall) ||
           error_set(error,
                     "the scenario ran past its time limit of %d s between two passing frames "
                     "(an endless loop?)",
                     STALL_SECONDS);
}

static void begin_call(void *context) {
    measure_cpu_seconds(context);
}

static bool end_call(void *context, GError **error) {
    Scenario *scenario = context;
    stall_add_call(&scenario->stall, measure_cpu_seconds(scenario));
    return check_progress(scenario, error);
}

static double get_next_frame_time(const Scenario *scenario) {
    return options_get_frame_time(&scenario->active_options, scenario->next_frame_index);
}

/* Redraws only if the state changed, so repeated test.pixel calls share one frame. */
static bool update_framebuffer(Scenario *scenario, GError **error) {
    unsigned access_count = script_get_access_count(scenario->session->reloader.content.script);
    if (scenario->is_framebuffer_valid && access_count == scenario->drawn_access_count)
        return true;
    if (get_next_frame_time(scenario) <=
        scenario->session->simulation.clock.elapsed_seconds + TIME_EPSILON)
        scenario->next_frame_index++;
    scenario->drawn_access_count = access_count;
    scenario->is_framebuffer_valid = session_draw(scenario->session, &scenario->framebuffer, error);
    return scenario->is_framebuffer_valid;
}

/* Runs one tick per iteration, so that slow hooks are detected at low frame rates too. */
static bool run_ticks_until(Scenario *scenario, double elapsed, GError **error) {
    for (double now = scenario->session->simulation.clock.elapsed_seconds;;) {
        double next = MIN(now + TICK_SECONDS, elapsed);
        if (!simulation_run_until(&scenario->session->simulation, next, error))
            return false;
        double cpu_seconds = measure_cpu_seconds(scenario);
        stall_add_wait(&scenario->stall, MIN(cpu_seconds, TICK_SECONDS));
        stall_add_overrun(&scenario->stall, MAX(cpu_seconds - TICK_SECONDS, 0));
        if (!check_progress(scenario, error))
            return false;
        if (next == elapsed)
            return true;
        now = next;
    }
}

/* Visits the same frame times as a capture, but draws only if the pipeline has temporal history. */
static bool run_frames_until(Scenario *scenario, double elapsed, GError **error) {
    Session *session = scenario->session;
    Stack *stack = session_get_stack(session);
    bool is_exempt =
        options_get_frame_time(&scenario->active_options, 1) >= 1 / MAX_EXEMPT_FRAME_RATE;
    for (; get_next_frame_time(scenario) < elapsed - TIME_EPSILON; scenario->next_frame_index++) {
        if (!run_ticks_until(scenario, get_next_frame_time(scenario), error) ||
            !stack_apply(stack, error))
            return false;
        if (ng_pipeline_has_history(stack_get_pipeline(stack)) &&
            !session_draw(session, &scenario->framebuffer, error))
            return false;
        if (is_exempt)
            stall_add_wait(&scenario->stall, measure_cpu_seconds(scenario));
        else
            stall_add_call(&scenario->stall, measure_cpu_seconds(scenario));
    }
    return run_ticks_until(scenario, elapsed, error);
}

static bool wait_ticks(void *context, int tick_count, GError **error) {
    Scenario *scenario = context;
    scenario->is_framebuffer_valid = false;
    stall_add_call(&scenario->stall, measure_cpu_seconds(scenario));
    scenario->tick_count += tick_count;
    const Options *options = &scenario->active_options;
    double skipped_seconds = options_get_frame_time(options, options->skip_count);
    double elapsed = skipped_seconds + (double)scenario->tick_count / TICKS_PER_SECOND;
    if (elapsed > TEST_MAX_SECONDS)
        return error_set(error, "the scenario has run past the limit of %d hours of game time",
                         TEST_MAX_HOURS);
    return run_frames_until(scenario, elapsed, error);
}

static void clear_options(void *context) {
    Scenario *scenario = context;
    options_clear(&scenario->pending_options);
    g_string_chunk_clear(scenario->option_strings);
    scenario->option_bytes = 0;
    scenario->pending_options = options_create_default();
}

static bool set_option(void *context, const char *name, const char *value, GError **error) {
    Scenario *scenario = context;
    GArray *scripts = scenario->pending_options.scripts;
    scenario->option_bytes += strlen(value);
    if (scenario->option_bytes > MAX_OPTION_MEBIBYTES * MEBIBYTE)
        return error_set(error, "test.start's options exceed the limit of %zu MiB",
                         MAX_OPTION_MEBIBYTES);
    if (!options_set(&scenario->pending_options, FOR_SCENARIO, name,
                     g_string_chunk_insert(scenario->option_strings, value), error))
        return false;
    return scripts->len <= MAX_SCRIPT_COUNT ||
           error_set(error, "test.start exceeds the limit of %u scripts", MAX_SCRIPT_COUNT);
}

static void close_session(Scenario *scenario) {
    g_clear_pointer(&scenario->session, session_close);
    ng_image_destroy(&scenario->framebuffer);
}

static bool start_session(void *context, GError **error) {
    Scenario *scenario = context;
    close_session(scenario);
    stall_add_restart(&scenario->stall);
    SessionOptions options = scenario->pending_options.session;
    const SessionOptions *overrides = &scenario->command_options->session;
    options.mode = SESSION_TEST;
    options.sandbox = scenario->sandbox;
    options.allowed_directories = overrides->allowed_directories;
    options.is_code_untrusted = true;
    options.cache = scenario->cache;
    options.simd = overrides->simd ? overrides->simd : options.simd;
    options.thread_count = overrides->thread_count ? overrides->thread_count : options.thread_count;
    if (!options_validate(&scenario->pending_options, error))
        return false;
    Session *session = session_open(&options, error);
    scenario->session = session;
    if (!session)
        return false;
    if (!image_allocate(&scenario->framebuffer, session->renderer.width, session->renderer.height,
                        error))
        return false;
    scenario->active_options = (Options){.frame_rate = scenario->pending_options.frame_rate,
                                         .skip_count = scenario->pending_options.skip_count};
    scenario->tick_count = 0;
    scenario->next_frame_index = 0;
    return wait_ticks(scenario, 0, error);
}

static bool set_key_state(void *context, const char *name, bool is_down, GError **error) {
    Scenario *scenario = context;
    scenario->is_framebuffer_valid = false;
    return simulation_handle_key(&scenario->session->simulation, name, is_down, error);
}

/* Uses two ticks, because the turn field of one tick cannot represent 180 degrees. */
static bool rotate_view(void *context, double right, double up, GError **error) {
    for (int half = 0; half < 2; half++) {
        simulation_turn_view(&((Scenario *)context)->session->simulation, right / 2, up / 2);
        if (!wait_ticks(context, 1, error))
            return false;
    }
    return true;
}

static bool finish_replay(void *context, GError **error) {
    Session *session = ((Scenario *)context)->session;
    if (simulation_get_replay_length(&session->simulation) < 0)
        return error_set(error, "test.start was given no replay");
    while (!simulation_has_replay_ended(&session->simulation))
        if (!wait_ticks(context, 1, error))
            return false;
    return true;
}

static size_t count_report_bytes(const FrameResult *frame) {
    GBytes *images[] = {frame->expected, frame->actual, frame->difference};
    size_t byte_count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(images); i++)
        byte_count += images[i] ? g_bytes_get_size(images[i]) : 0;
    return byte_count;
}

static bool check_frame_limits(const Scenario *scenario, const char *name, GError **error) {
    if (!*name)
        return error_set(error, "the frame name is empty");
    if (strlen(name) > NAME_MAX)
        return error_set(error, "a frame's name exceeds the limit of %d bytes", NAME_MAX);
    if (scenario->result->frames->len == MAX_FRAME_COUNT)
        return error_set(error, "the scenario exceeds the limit of %u frames", MAX_FRAME_COUNT);
    return scenario->report_bytes <= MAX_REPORT_MEBIBYTES * MEBIBYTE ||
           error_set(error, "the scenario's images exceed the report's limit of %zu MiB",
                     MAX_REPORT_MEBIBYTES);
}

static bool check_frame(void *context, const char *name, int tolerance, int max_pixels,
                        GError **error) {
    Scenario *scenario = context;
    ScenarioResult *result = scenario->result;
    if (!check_frame_limits(scenario, name, error))
        return false;
    g_autofree char *path = golden_get_path(result->path, name);
    g_autoptr(GError) policy_error = nullptr;
    /* A golden that is a symbolic link could otherwise copy any image into the report. */
    if (!read_policy_check(sandbox_get_read_policy(scenario->sandbox), nullptr, path,
                           &policy_error) &&
        !scenario->write_error)
        error_set(&scenario->write_error, "refusing a golden behind a symbolic link: %s",
                  policy_error->message);
    for (guint i = 0; i < result->frames->len; i++)
        if (g_str_equal(((FrameResult *)result->frames->pdata[i])->golden_path, path))
            return error_set(error, "the frame name '%s' is used twice", name);
    if (!scenario->write_error) {
        if (!update_framebuffer(scenario, error))
            return false;
        FrameResult *frame = scenario_result_add_frame(result, name, path);
        golden_check(frame, &scenario->framebuffer, (DifferenceThreshold){tolerance, max_pixels},
                     scenario->command_options, &scenario->write_error);
        scenario->report_bytes += count_report_bytes(frame);
        if (!frame_result_has_failed(frame))
            scenario->stall = (StallDetector){};
    }
    return !scenario->write_error || error_set(error, "%s", scenario->write_error->message);
}

static bool read_pixel(void *context, int x, int y, uint32_t *pixel, GError **error) {
    Scenario *scenario = context;
    const ng_image *framebuffer = &scenario->framebuffer;
    if (x >= framebuffer->width || y >= framebuffer->height)
        return error_set(error, "pixel %d, %d is outside the %dx%d frame", x, y, framebuffer->width,
                         framebuffer->height);
    if (!update_framebuffer(scenario, error))
        return false;
    *pixel = ng_image_row(framebuffer, y)[x];
    return true;
}

bool scenario_run(ScenarioResult *result, const Options *command_options, SessionCache *cache,
                  GError **error) {
    static const TestDriver driver = {clear_options, set_option, start_session, set_key_state,
                                      rotate_view,   wait_ticks, finish_replay, check_frame,
                                      read_pixel,    begin_call, end_call};
    double start_time = clock_get_seconds();
    g_autoptr(Sandbox) sandbox = sandbox_create(SESSION_DEFAULT_SEED);
    sandbox_allow_directories(sandbox, command_options->session.allowed_directories);
    g_autoptr(GStringChunk) option_strings = g_string_chunk_new(PATH_MAX);
    Scenario scenario = {.command_options = command_options,
                         .result = result,
                         .sandbox = sandbox,
                         .cache = cache,
                         .option_strings = option_strings};
    g_autoptr(GError) script_error = nullptr;
    if (!test_api_run(sandbox, result->path, &driver, &scenario, &script_error))
        result->error = g_strdup(script_error->message);
    close_session(&scenario);
    options_clear(&scenario.pending_options);
    result->seconds = clock_get_seconds() - start_time;
    if (scenario.write_error)
        g_propagate_error(error, scenario.write_error);
    return !scenario.write_error;
}
