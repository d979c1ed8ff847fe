/* Golden frames. Those of ci/look_test.lua are the PNG files in ci/look_test/. */
#pragma once

#include "commands/difference.h"
#include "commands/options.h"
#include "commands/test/results.h"

/* Free both results with g_free. `frame_name` is escaped to prevent path traversal. */
char *golden_get_directory(const char *scenario_path);
char *golden_get_path(const char *scenario_path, const char *frame_name);

/* Compares `actual` with the golden and fills in `frame`. With --update, it writes a golden that is
 * missing or differs; it returns false only if that write fails. */
bool golden_check(FrameResult *frame, const ng_image *actual, DifferenceThreshold threshold,
                  const Options *options, GError **error);
