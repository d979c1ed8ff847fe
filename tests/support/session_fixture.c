#include "support/session_fixture.h"

#include "image/image_file.h"
#include "script/sandbox/loader.h"
#include "script/sandbox/sandbox.h"

static GPtrArray *sessions, *sandboxes;

static void close_sessions(void) {
    for (guint i = 0; i < sessions->len; i++)
        session_close(sessions->pdata[i]);
    for (guint i = 0; i < sandboxes->len; i++)
        sandbox_destroy(sandboxes->pdata[i]);
}

static void initialize_fixture(void) {
    if (sessions)
        return;
    sessions = g_ptr_array_new();
    sandboxes = g_ptr_array_new();
    g_setenv("XDG_CONFIG_HOME", scratch_get_path(".config"), true);
    ng_image photo = test_image_create_photo(FIXTURE_WIDTH, FIXTURE_HEIGHT);
    ASSERT_OK(image_save(scratch_get_path("photo.png"), &photo, IMAGE_OPAQUE, &error));
    atexit(close_sessions);
}

Session *fixture_open_session(SessionOptions options) {
    initialize_fixture();
    options.width = FIXTURE_WIDTH;
    options.height = FIXTURE_HEIGHT;
    options.thread_count = 1;
    options.seed = options.seed ? options.seed : SESSION_DEFAULT_SEED;
    if (!options.level && !options.replay)
        options.input = scratch_get_path("photo.png");
    Session *session = nullptr;
    ASSERT_OK(session = session_open(&options, &error));
    g_ptr_array_add(sessions, session);
    return session;
}

Session *fixture_open_with_code(const char *code) {
    initialize_fixture();
    Sandbox *sandbox = sandbox_create(1);
    g_ptr_array_add(sandboxes, sandbox);
    ScriptSource source = {code, true};
    return fixture_open_session((SessionOptions){
        .mode = SESSION_TEST, .scripts = &source, .script_count = 1, .sandbox = sandbox});
}

Session *fixture_open_with_script(const char *script, const char *level) {
    ScriptSource source = {scratch_write_file("look.lua", script), false};
    return fixture_open_session((SessionOptions){
        .mode = SESSION_PLAY, .scripts = &source, .script_count = 1, .level = level});
}

const char *fixture_try_code(const char *code) {
    g_autoptr(GError) error = nullptr;
    sandbox_run_text(sandboxes->pdata[sandboxes->len - 1], "code", code, SANDBOX_TRUSTED, 0,
                     &error);
    return error ? g_intern_string(error->message) : nullptr;
}

void fixture_run_code(const char *code) {
    const char *failure = fixture_try_code(code);
    ck_assert_msg(!failure, "%s\nin: %s", failure, code);
}

void fixture_press_key(Session *session, const char *key) {
    ASSERT_OK(simulation_handle_key(&session->simulation, key, true, &error) &&
              simulation_handle_key(&session->simulation, key, false, &error));
}

void fixture_run_ticks(Session *session, int ticks) {
    ASSERT_OK(simulation_run_until(&session->simulation,
                                   session->simulation.clock.elapsed_seconds + ticks * TICK_SECONDS,
                                   &error));
}

ng_image fixture_draw_frame(Session *session) {
    ng_image frame = test_image_create_solid(session->renderer.width, session->renderer.height, 0);
    ASSERT_OK(session_draw(session, &frame, &error));
    return frame;
}

const char *fixture_list_pass_names(const Session *session) {
    g_autoptr(GString) names = g_string_new("");
    const Stack *stack = session_get_stack(session);
    for (int i = 0; i < stack_count_passes(stack); i++)
        g_string_append_printf(names, "%s ", pass_get_name(stack_get_pass(stack, i)));
    return g_intern_string(names->str);
}

const char *fixture_get_last_toast(const Session *session) {
    const ToastQueue *toasts = &session->notifications.toasts;
    return toasts->count ? toasts->items[toasts->count - 1].text : "";
}

double fixture_get_value(const Session *session, const char *name, const char *param) {
    const Pass *pass = stack_find_pass(session_get_stack(session), name);
    ck_assert_msg(pass, "no pass '%s' among: %s", name, fixture_list_pass_names(session));
    if (g_str_equal(param, "enabled"))
        return pass_is_enabled(pass);
    if (g_str_equal(param, "mix"))
        return pass_get_mix(pass);
    return pass_get_value(pass, ng_effect_find_param(pass_get_effect(pass), param)).v[0];
}

const char *fixture_write_level(const char *extra) {
    g_autofree char *text = g_strdup_printf("return { %s map = [[\n"
                                            "########\n"
                                            "#.@....#\n"
                                            "#C....X#\n"
                                            "########\n"
                                            "]] }",
                                            extra);
    return scratch_write_file("room.lua", text);
}
