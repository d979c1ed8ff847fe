/* The specification of each command-line option. */
#pragma once

#include "commands/option_values.h"

typedef struct OptionSpec OptionSpec;

struct OptionSpec {
    const char *name;
    const char *value_name; /* nullptr for a flag */
    unsigned scopes;        /* bit mask of OptionScope */
    char short_name;        /* 0 if there is none */
    const char *help;
    /* Parses `text` into `options`. The caller prefixes an error with the option name. */
    bool (*parse)(const OptionSpec *spec, const char *text, Options *options, GError **error);
    size_t field_offset; /* of the destination in Options */
    int min, max;
    bool is_repeatable;
};

/* Terminated by an entry whose name is nullptr. */
extern const OptionSpec option_table[];
