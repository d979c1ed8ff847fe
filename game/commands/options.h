/* Command-line options. The table in option_table.c defines the command line, --help and the fields
 * of a scenario's test.start. */
#pragma once

#include "commands/option_values.h"

Options options_create_default(void);
void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

/* Parses argv[1] onward; argv[0] is the command name. */
bool options_parse(Options *options, OptionScope scope, int argc, char **argv, GError **error);
/* Sets one option by its long or short name. The `value` of a flag is "true" or "false". */
bool options_set(Options *options, OptionScope scope, const char *name, const char *value,
                 GError **error);
/* Rejects mutually exclusive options. options_parse calls this. */
bool options_validate(const Options *options, GError **error);
void options_print_help(OptionScope scope);

/* The presentation time of frame `index` in seconds, at --fps (default 60). */
double options_get_frame_time(const Options *options, int64_t index);
