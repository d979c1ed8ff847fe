/* Small sessions for tests. They last until the test ends, and a failure fails the test. */
#pragma once

#include "session/session.h"
#include "support/images.h"
#include "support/shell.h"
#include "support/suite.h"

enum { FIXTURE_WIDTH = 48, FIXTURE_HEIGHT = 32 };

/* At the small size, on one thread, with the scratch directory as the user's configuration
 * directory. Without a level or a replay, the scene is a photograph. */
Session *fixture_open_session(SessionOptions options);
/* With one script, whose state fixture_run_code can then reach. */
Session *fixture_open_with_code(const char *code);
/* Playing the script "look.lua", which this writes in the scratch directory. */
Session *fixture_open_with_script(const char *script, const char *level);

/* Runs more code in the state of the last fixture_open_with_code. fixture_try_code returns the
 * error, or nullptr. */
void fixture_run_code(const char *code);
const char *fixture_try_code(const char *code);

void fixture_press_key(Session *session, const char *key);
void fixture_run_ticks(Session *session, int ticks);
ng_image fixture_draw_frame(Session *session);
/* The names of the passes, in order, with a space after each. */
const char *fixture_list_pass_names(const Session *session);
/* The newest toast, or "". */
const char *fixture_get_last_toast(const Session *session);
double fixture_get_value(const Session *session, const char *name, const char *param);

/* A level of one room, with `extra` among its fields. Returns its path. */
const char *fixture_write_level(const char *extra);
