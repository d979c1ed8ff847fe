/* A ring buffer of jobs that run in parallel. The caller stores each job's data by index. */
#pragma once

#include "base/error.h"

typedef struct JobQueue JobQueue;
typedef void JobFunction(int job_index, void *context);

/* Starts one thread for each job. */
JobQueue *job_queue_create(int job_count, JobFunction *run, void *context, GError **error);
/* Waits for the submitted jobs. */
void job_queue_destroy(JobQueue *queue);
/* Blocks until the next job is idle, and returns its index. The caller then owns its data. */
int job_queue_wait_for_next(JobQueue *queue);
/* Hands that job to a thread, and advances to the following one. */
void job_queue_submit_next(JobQueue *queue);
