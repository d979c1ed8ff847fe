/* Cases for `make bench`. Commands run in bash, in a temporary directory; $NG is the program. */
#pragma once

typedef struct {
    const char *name;
    const char *command;
    const char *setup_command;       /* runs once beforehand, untimed */
    const char *peer, *peer_command; /* another program that does the same work */
    const char *note_command;        /* runs last; its output is appended to the row */
} BenchmarkRow;

/* Generates the input files that several rows use. */
extern const char shared_setup_command[];
/* Each `command` is options for `nightglass bench`. Every array ends with a null name. */
extern const BenchmarkRow frame_rows[];
/* Commands that open a window and print a time in milliseconds. */
extern const BenchmarkRow window_rows[];
/* Commands that are timed from start to exit. */
extern const BenchmarkRow command_rows[];
