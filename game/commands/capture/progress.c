/* Prints the frame count, frame rate and estimated remaining time. */
#include "commands/capture/progress.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/descriptor.h"

constexpr double REFRESH_SECONDS = 0.1;
#define ERASE_TO_LINE_END "\033[K"

Progress progress_start(int64_t total_count) {
    return (Progress){.is_enabled = total_count != 1 && descriptor_is_terminal(STDERR_FILENO),
                      .total_count = total_count,
                      .start_time = clock_get_seconds()};
}

static void print_progress(const Progress *progress, double now) {
    double completed = progress->completed_count, total = progress->total_count;
    double rate = completed / fmax(now - progress->start_time, 1e-6);
    if (total > 0)
        fprintf(stderr, "\rframe %.0f/%.0f (%d%%), %.0f fps, %.0f s left" ERASE_TO_LINE_END,
                completed, total, (int)(100 * completed / total), rate, (total - completed) / rate);
    else
        fprintf(stderr, "\rframe %.0f, %.0f fps" ERASE_TO_LINE_END, completed, rate);
}

void progress_increment(Progress *progress) {
    progress->completed_count++;
    double now = progress->is_enabled ? clock_get_seconds() : 0;
    if (now - progress->last_print_time >= REFRESH_SECONDS) {
        progress->last_print_time = now;
        print_progress(progress, now);
    }
}

void progress_finish(const Progress *progress) {
    if (!progress->last_print_time)
        return;
    print_progress(progress, clock_get_seconds());
    fputc('\n', stderr);
}
