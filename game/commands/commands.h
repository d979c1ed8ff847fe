/* Subcommand entry points. Each returns the exit status, and sets `error` if that is
 * EXIT_STATUS_BAD_INPUT. */
#pragma once

#include "commands/options.h"

int command_run_play(const Options *options, GError **error);
int command_run_capture(const Options *options, GError **error);
int command_run_compare(const Options *options, GError **error);
int command_run_test(const Options *options, GError **error);
int command_run_list(const Options *options, GError **error);
int command_run_bench(const Options *options, GError **error);
