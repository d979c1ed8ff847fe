/* Test discovery: finds scenario files and unused goldens. */
#pragma once

#include "commands/test/results.h"

typedef struct {
    GPtrArray *scenario_paths;
    GPtrArray *unused_goldens;
} ScenarioSuite;

/* Each of `paths` is a scenario file, or a directory tree with at least one *_test.lua; the default
 * is the working directory. Goldens with no scenario file are added to unused_goldens. */
bool scenario_suite_discover(ScenarioSuite *suite, char *const *paths, int count, GError **error);
void scenario_suite_clear(ScenarioSuite *suite);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScenarioSuite, scenario_suite_clear)

/* Adds the scenario's goldens that `result` does not reference, unless it ended with an error. */
void scenario_suite_add_unused_goldens(ScenarioSuite *suite, const ScenarioResult *result);
