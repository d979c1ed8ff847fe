/* Runs a fused group of passes row by row on the thread pool, and profiles each pass. */
#include "core/fused_group.h"

#include <string.h>
#include <time.h>

#include "core/pass.h"

constexpr int ROWS_PER_POLL = 16;

static double read_profile_clock(const ng_executor *executor) {
    struct timespec now = {};
    if (executor->is_profiling)
        clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

/* Only worker 0, the caller's thread, may call the interrupt function. */
static bool poll_interrupt(ng_executor *executor, bool may_call) {
    if (may_call && executor->interrupt && !executor->is_interrupted &&
        executor->interrupt(executor->interrupt_context))
        executor->is_interrupted = true;
    return executor->is_interrupted;
}

static void prepare_pass(const ng_fused_group *group, ng_pass *pass) {
    ng_job *job = &pass->job;
    if (group->time < job->time)
        ng_pass_reset(pass);
    job->elapsed = job->frame_count ? group->time - job->time : 0;
    job->time = group->time;
    job->input = group->source;
    job->planes = group->planes;
    job->scratch = pass->heap->scratch;
    double start = read_profile_clock(group->executor);
    if (job->effect->kernel->prepare_frame)
        job->effect->kernel->prepare_frame(job);
    pass->milliseconds = read_profile_clock(group->executor) - start;
}

static void run_pass_on_row(const ng_executor *executor, const ng_pass *pass, ng_row row,
                            int worker) {
    const ng_job *job = &pass->job;
    uint32_t *out = row.out;
    row.scratch = ng_pass_get_worker_scratch(job, worker);
    if (pass->mix < 1)
        row.out = ng_image_row(&executor->unmixed_rows, worker);
    job->effect->kernel->process_row(job, &row);
    if (pass->mix < 1)
        executor->catalog->mix_row(out, row.in, row.out, pass->mix, job->width);
}

static void run_passes_on_rows(void *context, int begin, int end, int worker) {
    const ng_fused_group *group = context;
    ng_executor *executor = group->executor;
    ng_worker_state *state = &executor->worker_states[worker];
    double start_time = read_profile_clock(executor);
    for (int y = begin; y < end; y++) {
        ng_row row = {.y = y,
                      .in = ng_image_row(&group->source, y),
                      .out = ng_image_row(&group->target, y),
                      .is_consecutive = y == state->next_row};
        if (!group->count)
            executor->catalog->copy_row(row.out, row.in, group->target.width);
        for (int i = 0; i < group->count; i++) {
            if (poll_interrupt(executor, worker == 0 && (y + i) % ROWS_PER_POLL == 0))
                return;
            run_pass_on_row(executor, group->passes[i], row, worker);
            row.in = row.out;
            double end_time = read_profile_clock(executor);
            state->milliseconds[i] += end_time - start_time;
            start_time = end_time;
        }
        state->next_row = y + 1;
    }
}

/* Divides the group's wall time among its passes in proportion to the workers' time in each. */
static void distribute_time(const ng_fused_group *group, int worker_count, double milliseconds) {
    const ng_worker_state *worker_states = group->executor->worker_states;
    double total = 0;
    for (int i = 0; i < worker_count * group->count; i++)
        total += worker_states[i % worker_count].milliseconds[i / worker_count];
    for (int i = 0; total > 0 && i < worker_count * group->count; i++) {
        double fraction = worker_states[i % worker_count].milliseconds[i / worker_count] / total;
        group->passes[i / worker_count]->milliseconds += fraction * milliseconds;
    }
}

void ng_fused_group_run(ng_fused_group *group) {
    ng_executor *executor = group->executor;
    ng_workers *workers = executor->workers;
    for (int i = 0; i < group->count; i++) {
        if (poll_interrupt(executor, true))
            return;
        prepare_pass(group, group->passes[i]);
    }
    for (int i = 0; i < ng_workers_count(workers); i++) {
        executor->worker_states[i].next_row = -1;
        memset(executor->worker_states[i].milliseconds, 0, group->count * sizeof(double));
    }
    double start = read_profile_clock(executor);
    ng_parallel_for_rows(workers, group->target.width, group->target.height, run_passes_on_rows,
                         group);
    distribute_time(group, ng_workers_count(workers), read_profile_clock(executor) - start);
    for (int i = 0; i < group->count; i++)
        group->passes[i]->job.frame_count++;
}
