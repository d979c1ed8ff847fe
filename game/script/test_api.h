/* The `test` table of scenarios. It validates arguments, and a TestDriver executes the calls. */
#pragma once

#include "script/sandbox/sandbox.h"

/* The limit on game time after test.start. Engine time is exempt from Lua's timeout, so this is
 * what ends an infinite loop. */
constexpr int TEST_MAX_HOURS = 4;
constexpr int TEST_MAX_SECONDS = TEST_MAX_HOURS * 60 * 60;

/* Each callback receives the driver's context. A false result becomes a Lua error. */
typedef struct {
    /* test.start clears the options, sets each in command-line syntax, and starts a session. */
    void (*clear_options)(void *context);
    bool (*set_option)(void *context, const char *name, const char *value, GError **error);
    bool (*start_session)(void *context, GError **error);
    bool (*send_key)(void *context, const char *name, bool is_down, GError **error);
    bool (*turn_view)(void *context, double right, double up, GError **error); /* radians */
    bool (*run_ticks)(void *context, int ticks, GError **error);
    bool (*finish_replay)(void *context, GError **error);
    bool (*check_frame)(void *context, const char *name, int tolerance, int max_pixels,
                        GError **error);
    bool (*read_pixel)(void *context, int x, int y, uint32_t *pixel, GError **error);
    /* These surround each call that runs the engine. A false result ends the scenario, even inside
     * pcall. */
    void (*begin_call)(void *context);
    bool (*end_call)(void *context, GError **error);
} TestDriver;

/* Runs a scenario file in the sandbox. */
bool test_api_run(Sandbox *sandbox, const char *path, const TestDriver *driver, void *context,
                  GError **error);
