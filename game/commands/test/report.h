/* The reports of `test --report`. `results` holds ScenarioResults, and `unused_goldens` paths. */
#pragma once

#include "commands/test/results.h"

bool report_write_junit(const char *path, const GPtrArray *results, GError **error);
bool report_write_html(const char *path, const GPtrArray *results, const GPtrArray *unused_goldens,
                       GError **error);
