#include "base/job_queue.h"

#include <pthread.h>
#include <semaphore.h>

/* POSIX threads and semaphores, because ThreadSanitizer cannot see the locks of a GThreadPool. */
typedef struct {
    const JobQueue *queue;
    pthread_t thread;
    sem_t submitted, idle;
    bool should_exit;
} Job;

struct JobQueue {
    JobFunction *run;
    void *context;
    int job_count, next_index;
    Job jobs[];
};

static void wait_for_semaphore(sem_t *semaphore) {
    while (sem_wait(semaphore) != 0)
        continue;
}

static void *run_jobs(void *job_pointer) {
    Job *job = job_pointer;
    const JobQueue *queue = job->queue;
    for (;;) {
        wait_for_semaphore(&job->submitted);
        if (job->should_exit)
            return nullptr;
        queue->run((int)(job - queue->jobs), queue->context);
        sem_post(&job->idle);
    }
}

static void destroy_semaphores(Job *job) {
    sem_destroy(&job->submitted);
    sem_destroy(&job->idle);
}

JobQueue *job_queue_create(int job_count, JobFunction *run, void *context, GError **error) {
    JobQueue *queue = g_malloc(sizeof *queue + job_count * sizeof(Job));
    *queue = (JobQueue){.run = run, .context = context};
    for (; queue->job_count < job_count; queue->job_count++) {
        Job *job = &queue->jobs[queue->job_count];
        *job = (Job){.queue = queue};
        sem_init(&job->submitted, 0, 0);
        sem_init(&job->idle, 0, 1);
        int error_number = pthread_create(&job->thread, nullptr, run_jobs, job);
        if (error_number != 0) {
            error_set(error, "cannot start thread %d of %d: %s", queue->job_count + 1, job_count,
                      g_strerror(error_number));
            destroy_semaphores(job);
            job_queue_destroy(queue);
            return nullptr;
        }
    }
    return queue;
}

void job_queue_destroy(JobQueue *queue) {
    for (int i = 0; i < queue->job_count; i++) {
        Job *job = &queue->jobs[i];
        wait_for_semaphore(&job->idle);
        job->should_exit = true;
        sem_post(&job->submitted);
        pthread_join(job->thread, nullptr);
        destroy_semaphores(job);
    }
    g_free(queue);
}

int job_queue_wait_for_next(JobQueue *queue) {
    wait_for_semaphore(&queue->jobs[queue->next_index].idle);
    sem_post(&queue->jobs[queue->next_index].idle);
    return queue->next_index;
}

void job_queue_submit_next(JobQueue *queue) {
    Job *job = &queue->jobs[queue->next_index];
    wait_for_semaphore(&job->idle);
    sem_post(&job->submitted);
    queue->next_index = (queue->next_index + 1) % queue->job_count;
}
