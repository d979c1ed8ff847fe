/* Entry point: dispatches to a subcommand, prints its error and returns the exit status. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/files.h"
#include "base/signals.h"
#include "base/suggestion.h"
#include "commands/commands.h"

typedef struct {
    const char *name, *usage, *summary;
    int (*run)(const Options *options, GError **error);
    OptionScope scope;
    int min_operand_count, max_operand_count;
} Subcommand;

static const Subcommand subcommands[] = {
    {"play", "[OPTION...]", "Open the window (the default)", command_run_play, FOR_PLAY, 0, 0},
    {"capture", "--out PATH [OPTION...]", "Render frames to PNG files or a pipe, with no window",
     command_run_capture, FOR_CAPTURE, 0, 0},
    {"compare", "[OPTION...] A B", "Compare two images, exactly by default", command_run_compare,
     FOR_COMPARE, 2, 2},
    {"test", "[OPTION...] [PATH...]", "Run *_test.lua scenarios against their golden frames",
     command_run_test, FOR_TEST, 0, INT_MAX},
    {"list", "[OPTION...] [EFFECT]", "Show the effects and their parameters", command_run_list,
     FOR_LIST, 0, 1},
    {"bench", "[OPTION...]", "Time the scene, each pass and the whole frame", command_run_bench,
     FOR_BENCH, 0, 0},
};

static void print_overview(void) {
    puts("Usage: nightglass [COMMAND] [OPTION...]\n\n"
         "A stealth game drawn on the CPU, and a tool for writing and testing screen effects.\n\n"
         "Commands:");
    for (size_t i = 0; i < G_N_ELEMENTS(subcommands); i++)
        printf("  %-9s%s\n", subcommands[i].name, subcommands[i].summary);
    puts("\n'nightglass COMMAND --help' shows a command's options. These are play's:");
}

static void print_help(const Subcommand *command, bool is_command_named) {
    if (is_command_named)
        printf("Usage: nightglass %s %s\n\n%s.\n\nOptions:\n", command->name, command->usage,
               command->summary);
    else
        print_overview();
    options_print_help(command->scope);
    puts("\nExit status: 0 success; 1 images differ or a test failed;\n"
         "2 bad usage, script, input or output.");
}

static const Subcommand *find_command(const char *name, GError **error) {
    Suggestion suggestion = {.unknown_name = name};
    for (size_t i = 0; i < G_N_ELEMENTS(subcommands); i++) {
        if (g_str_equal(name, subcommands[i].name))
            return &subcommands[i];
        suggestion_add_candidate(&suggestion, subcommands[i].name);
    }
    if (strchr(name, '.'))
        error_set(error,
                  "'%s' is not a command; pass a file with --input, --script, --level or --replay",
                  name);
    else
        error_set(error, "unknown command '%s'%s; 'nightglass --help' lists them", name,
                  suggestion_format_hint(&suggestion));
    return nullptr;
}

static bool check_operands(const Subcommand *command, const Options *options, GError **error) {
    if (options->operand_count > command->max_operand_count)
        return error_set(error, "unexpected argument '%s'; usage: nightglass %s %s",
                         options->operands[command->max_operand_count], command->name,
                         command->usage);
    if (options->operand_count < command->min_operand_count)
        return error_set(error, "too few arguments; usage: nightglass %s %s", command->name,
                         command->usage);
    return true;
}

static int run_command_line(int argc, char **argv, GError **error) {
    /* "help" and "help COMMAND" are aliases of --help. */
    char *help_argv[] = {argv[0], argc > 2 ? argv[2] : "--help", "--help", nullptr};
    if (argc > 1 && g_str_equal(argv[1], "help")) {
        argc = G_N_ELEMENTS(help_argv) - 1;
        argv = help_argv;
    }
    bool is_command_named = argc > 1 && argv[1][0] != '-';
    const Subcommand *command = find_command(is_command_named ? argv[1] : "play", error);
    g_auto(Options) options = options_create_default();
    if (!command || !options_parse(&options, command->scope, argc - is_command_named,
                                   argv + is_command_named, error))
        return EXIT_STATUS_BAD_INPUT;
    if (options.help)
        print_help(command, is_command_named);
    else if (options.version)
        puts("nightglass " NG_VERSION);
    if (options.help || options.version)
        return EXIT_STATUS_OK;
    if (!check_operands(command, &options, error))
        return EXIT_STATUS_BAD_INPUT;
    /* In play, SIGINT and SIGHUP become a quit request, so that a recording is saved. */
    if (command->scope == FOR_PLAY)
        signals_terminate_on_hangup();
    else
        signals_install_handlers();
    return command->run(&options, error);
}

/* GLib logs a fatal error when an allocation fails. This exits instead of aborting. */
static void handle_fatal_log(const char *, GLogLevelFlags, const char *message, void *) {
    fprintf(stderr, "nightglass: %s\n", message);
    quick_exit(EXIT_STATUS_BAD_INPUT); /* play's at_quick_exit handler saves user data */
}

int main(int argc, char **argv) {
    signals_ignore_write_failures();
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, handle_fatal_log, nullptr);

    g_autoptr(GError) error = nullptr;
    int status = run_command_line(argc, argv, &error);
    /* EPIPE is not an error for text output: a reader such as `head` may exit early. */
    if (!error && (fflush(stdout) != 0 || ferror(stdout)) && errno != EPIPE)
        files_set_errno_error("standard output", &error);
    if (!error)
        return status;
    fprintf(stderr, "nightglass: %s\n", error->message);
    return EXIT_STATUS_BAD_INPUT;
}
