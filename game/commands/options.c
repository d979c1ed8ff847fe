/* Command-line parsing with getopt_long, validation and --help output. */
#include "commands/options.h"

#include <getopt.h>
#include <stdio.h>

#include "base/suggestion.h"
#include "commands/option_table.h"

constexpr double DEFAULT_FRAME_RATE = 60;
/* An option with no short name has this getopt code plus its table index. */
constexpr int FIRST_LONG_CODE = 256;
constexpr int HELP_COLUMN = 30;

Options options_create_default(void) {
    return (Options){.session.seed = SESSION_DEFAULT_SEED,
                     .scripts = g_array_new(false, false, sizeof(ScriptSource)),
                     .allowed_directories = g_ptr_array_new_null_terminated(1, nullptr, true),
                     .given_values = g_hash_table_new(nullptr, nullptr)};
}

void options_clear(Options *options) {
    g_clear_pointer(&options->scripts, g_array_unref);
    g_clear_pointer(&options->allowed_directories, g_ptr_array_unref);
    g_clear_pointer(&options->given_values, g_hash_table_unref);
}

double options_get_frame_time(const Options *options, int64_t index) {
    FrameRate rate =
        options->frame_rate.frames > 0 ? options->frame_rate : (FrameRate){DEFAULT_FRAME_RATE, 1};
    return index * rate.seconds / rate.frames;
}

bool options_validate(const Options *options, GError **error) {
    const SessionOptions *session = &options->session;
    if (session->input && (session->replay || session->level || session->record))
        return error_set(error, "--input cannot be combined with --%s",
                         session->replay  ? "replay"
                         : session->level ? "level"
                                          : "record");
    return true;
}

static bool report_unknown_option(OptionScope scope, const char *prefix, const char *name,
                                  GError **error) {
    Suggestion suggestion = {.unknown_name = name};
    for (const OptionSpec *option = option_table; option->name; option++) {
        if (option->scopes & scope)
            suggestion_add_candidate(&suggestion, option->name);
        else if (g_str_equal(option->name, name))
            return error_set(error, "option '%s%s' belongs to another command", prefix, name);
    }
    if (!*suggestion_format_hint(&suggestion))
        return error_set(error, "unknown option '%s%s'", prefix, name);
    return error_set(error, "unknown option '%s%s' (did you mean '%s%s'?)", prefix, name, prefix,
                     suggestion.best_match);
}

static bool apply_option(Options *options, const OptionSpec *option, const char *prefix,
                         const char *value, GError **error) {
    const char *previous = g_hash_table_lookup(options->given_values, option);
    if (previous && !g_str_equal(previous, value))
        return error_set(error, "option '%s%s' takes one value, but was given '%s' and '%s'",
                         prefix, option->name, previous, value);
    if (!option->is_repeatable)
        g_hash_table_insert(options->given_values, (void *)option, (void *)value);
    if (option->parse(option, value, options, error))
        return true;
    g_prefix_error(error, "%s%s '%s': ", prefix, option->name, value);
    return false;
}

bool options_set(Options *options, OptionScope scope, const char *name, const char *value,
                 GError **error) {
    for (const OptionSpec *option = option_table; option->name; option++) {
        bool is_short_name = name[0] && name[0] == option->short_name && !name[1];
        if (option->scopes & scope && (is_short_name || g_str_equal(option->name, name)))
            return apply_option(options, option, "", value, error);
    }
    return report_unknown_option(scope, "", name, error);
}

static int get_getopt_code(const OptionSpec *option) {
    return option->short_name ? option->short_name : FIRST_LONG_CODE + (int)(option - option_table);
}

static const OptionSpec *find_by_getopt_code(OptionScope scope, int code) {
    for (const OptionSpec *option = option_table; option->name; option++)
        if (option->scopes & scope && get_getopt_code(option) == code)
            return option;
    return nullptr;
}

/* Sets the error for an `argument` that getopt_long rejected. */
static bool report_getopt_error(OptionScope scope, const char *argument, GError **error) {
    const OptionSpec *option = find_by_getopt_code(scope, optopt);
    if (option && option->value_name)
        return error_set(error, "option '%s' needs a value: %s", argument, option->value_name);
    if (option)
        return error_set(error, "option '--%s' takes no value", option->name);
    if (optopt)
        return error_set(error, "unknown option '-%c'", optopt);
    g_autofree char *name = g_strndup(argument + 2, strcspn(argument + 2, "="));
    return report_unknown_option(scope, "--", name, error);
}

bool options_parse(Options *options, OptionScope scope, int argc, char **argv, GError **error) {
    g_autoptr(GArray) long_options = g_array_new(true, true, sizeof(struct option));
    g_autoptr(GString) short_options = g_string_new(":");
    for (const OptionSpec *option = option_table; option->name; option++) {
        if (!(option->scopes & scope))
            continue;
        struct option entry = {option->name, option->value_name != nullptr, nullptr,
                               get_getopt_code(option)};
        g_array_append_val(long_options, entry);
        if (option->short_name)
            g_string_append_printf(short_options, "%c%s", option->short_name,
                                   option->value_name ? ":" : "");
    }
    optind = 0;
    while (true) {
        int code = getopt_long(argc, argv, short_options->str, (void *)long_options->data, nullptr);
        if (code < 0)
            break;
        const OptionSpec *option = find_by_getopt_code(scope, code);
        if (!option)
            return report_getopt_error(scope, argv[optind - 1], error);
        if (!apply_option(options, option, "--", option->value_name ? optarg : "true", error))
            return false;
    }
    options->operands = argv + optind;
    options->operand_count = argc - optind;
    return options_validate(options, error);
}

void options_print_help(OptionScope scope) {
    for (const OptionSpec *option = option_table; option->name; option++) {
        if (!(option->scopes & scope))
            continue;
        int width = option->short_name ? printf("  -%c, ", option->short_name) : printf("      ");
        width += printf("--%s %s", option->name, option->value_name ? option->value_name : "");
        printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
    }
}
