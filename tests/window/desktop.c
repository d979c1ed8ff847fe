#include "window/desktop.h"

#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "image/image_file.h"

enum { TIMEOUT_SECONDS = 60, POLL_INTERVAL_MICROSECONDS = 15000, STABLE_SAMPLE_COUNT = 5 };

static GPid server, program;
static int display;
static ng_image screen;

static char *read_log(void) {
    char *text = nullptr;
    return g_file_get_contents(scratch_get_path("stderr.txt"), &text, nullptr, nullptr)
               ? text
               : g_strdup("");
}

void desktop_sleep_or_time_out(gint64 start_time, const char *condition, const char *file,
                               int line) {
    if (g_get_monotonic_time() - start_time > TIMEOUT_SECONDS * G_USEC_PER_SEC)
        ck_abort_msg("%s:%d: timed out waiting for: %s\n%.1500s", file, line, condition,
                     read_log());
    g_usleep(POLL_INTERVAL_MICROSECONDS);
}

/* A failed test exits without running its exit handlers. */
static void die_with_parent(G_GNUC_UNUSED void *context) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static GPid spawn_command(const char *command, int *output) {
    const char *arguments[] = {"bash", "-c", command, nullptr};
    g_auto(GStrv) variables = shell_create_environment();
    GPid child;
    ck_assert(g_spawn_async_with_pipes(scratch_get_path(""), (char **)arguments, variables,
                                       G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                                       die_with_parent, nullptr, &child, nullptr, output, nullptr,
                                       nullptr));
    return child;
}

static int end_process(GPid *process, int signal_number) {
    int status = 0;
    if (*process == 0)
        return 0;
    kill(*process, signal_number);
    waitpid(*process, &status, 0);
    *process = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static void stop_processes(void) {
    end_process(&program, SIGKILL);
    end_process(&server, SIGTERM);
    ng_image_destroy(&screen);
}

void desktop_start(int width, int height) {
    g_autofree char *command = g_strdup_printf(
        "exec Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 %dx%dx24 2>xvfb.txt", width,
        height);
    int output;
    server = spawn_command(command, &output);
    atexit(stop_processes);
    FILE *server_output = fdopen(output, "r");
    char number[16];
    ck_assert_msg(fgets(number, sizeof number, server_output), "Xvfb did not start");
    fclose(server_output);
    display = (int)g_ascii_strtoll(number, nullptr, 10);
    ck_assert(ng_image_create(&screen, width, height, nullptr));
}

const char *desktop_run_command(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return shell_run_checked("export DISPLAY=:%d; %s", display, command);
}

static bool has_window_focus(void) {
    int status;
    if (waitpid(program, &status, WNOHANG) == program)
        ck_abort_msg("the program ended at once: %.1500s", read_log());
    return strstr(desktop_run_command("xdotool getwindowfocus -f getwindowname || true"),
                  "Nightglass");
}

/* Isolated from the real desktop's audio and D-Bus. */
void desktop_start_game(const char *arguments) {
    g_autofree char *command = g_strdup_printf(
        "export DISPLAY=:%d SDL_AUDIODRIVER=dummy DBUS_SESSION_BUS_ADDRESS=disabled: "
        "DBUS_SYSTEM_BUS_ADDRESS=disabled:; exec nightglass play %s 2>stderr.txt",
        display, arguments);
    program = spawn_command(command, nullptr);
    WAIT_UNTIL(has_window_focus());
}

void desktop_export_display(void) {
    g_autofree char *name = g_strdup_printf(":%d", display);
    g_setenv("DISPLAY", name, true);
    g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", true);
    g_setenv("DBUS_SYSTEM_BUS_ADDRESS", "disabled:", true);
}

void desktop_stop_server(void) {
    end_process(&server, SIGTERM);
}

int desktop_stop_game(int signal_number) {
    return end_process(&program, signal_number);
}

int desktop_count_in_log(const char *text) {
    g_autofree char *log = read_log();
    int count = 0;
    for (const char *at = strstr(log, text); at; at = strstr(at + 1, text))
        count++;
    return count;
}

GPid desktop_get_game_pid(void) {
    return program;
}

/* At this depth, the file ends with the screen's rows, four bytes to a pixel. */
const ng_image *desktop_capture_screen(void) {
    desktop_run_command("xwd -root -silent -out screen.xwd");
    g_autofree char *bytes = nullptr;
    size_t length, row = screen.width * sizeof(uint32_t);
    ck_assert(g_file_get_contents(scratch_get_path("screen.xwd"), &bytes, &length, nullptr));
    ck_assert_uint_gt(length, screen.height * row);
    for (int y = 0; y < screen.height; y++)
        memcpy(ng_image_row(&screen, y), bytes + length - (screen.height - y) * row, row);
    return &screen;
}

uint32_t desktop_read_pixel(int x, int y) {
    return ng_image_row(desktop_capture_screen(), y)[x] & 0xffffff;
}

static guint32 hash_image(const ng_image *image) {
    guint32 sum = 0;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            sum = sum * 16777619u + (ng_image_row(image, y)[x] & 0xffffff);
    return sum;
}

guint32 desktop_hash_screen(void) {
    return hash_image(desktop_capture_screen());
}

guint32 desktop_hash_file(const char *path) {
    g_auto(ng_image) image = {0};
    ck_assert(image_load(scratch_get_path(path), &image, nullptr));
    return hash_image(&image);
}

static bool is_screen_stable(guint32 *last, int *repeats) {
    guint32 now = desktop_hash_screen();
    *repeats = now == *last && now != 0 ? *repeats + 1 : 0;
    *last = now;
    return *repeats == STABLE_SAMPLE_COUNT;
}

guint32 desktop_hash_stable_screen(void) {
    guint32 last = 0;
    int repeats = 0;
    WAIT_UNTIL(is_screen_stable(&last, &repeats));
    return last;
}
