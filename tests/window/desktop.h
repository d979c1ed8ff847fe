/* The real program in a real X window, on an Xvfb of the test's own. Both end with the test.
 * Waits are for conditions, and time out only after 60 s. */
#pragma once

#include <check.h>

#include "nightglass.h"
#include "support/shell.h"

/* Repeats until the condition holds. */
#define WAIT_UNTIL(condition)                                                                      \
    for (gint64 wait_start_time = g_get_monotonic_time(); !(condition);)                           \
    desktop_sleep_or_time_out(wait_start_time, #condition, __FILE__, __LINE__)
void desktop_sleep_or_time_out(gint64 start_time, const char *condition, const char *file,
                               int line);

void desktop_start(int width, int height);
/* Runs a shell command that can see the display, and returns its output. */
const char *desktop_run_command(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Starts `nightglass play` with these shell words, and waits until its window has the keyboard. */
void desktop_start_game(const char *arguments);
/* Makes the display available to a window in the test's own process. */
void desktop_export_display(void);
void desktop_stop_server(void);
/* Sends a signal, unless it is 0, and returns the exit status. */
int desktop_stop_game(int signal_number);
/* How often the program has written this text to stderr. */
int desktop_count_in_log(const char *text);
GPid desktop_get_game_pid(void);

/* The screen now. It lasts until the next call. */
const ng_image *desktop_capture_screen(void);
uint32_t desktop_read_pixel(int x, int y);
/* A hash of the screen's pixels, or of an image in the scratch directory. */
guint32 desktop_hash_screen(void);
guint32 desktop_hash_file(const char *path);
/* The hash once several consecutive captures are equal. */
guint32 desktop_hash_stable_screen(void);
