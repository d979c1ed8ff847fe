/* Runs one scenario file against its golden frames. */
#pragma once

#include "commands/options.h"
#include "commands/test/results.h"
#include "session/cache.h"

/* Script errors and mismatches are stored in `result`. Returns false only if a golden cannot be
 * written, or the read policy denies access to it. */
bool scenario_run(ScenarioResult *result, const Options *command_options, SessionCache *cache,
                  GError **error);
