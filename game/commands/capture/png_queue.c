#include "commands/capture/png_queue.h"

#include "base/files.h"
#include "base/job_queue.h"
#include "image/image_file.h"

/* A job uses about 10 bytes per pixel, so this limits the queue to 1 GB. */
constexpr int MAX_QUEUED_PIXELS = 100000000;

typedef struct {
    ng_image image;
    PngEncoder *encoder;
    char *path;
    FileSpool *spool;
    GError *error;
} EncodeJob;

struct PngQueue {
    JobQueue *job_queue;
    int width, height;
    int job_count, current_index;
    EncodeJob jobs[];
};

static void encode_and_write(int job_index, void *context) {
    EncodeJob *job = &((PngQueue *)context)->jobs[job_index];
    if (!job->encoder)
        job->encoder = png_encoder_create(job->image.width, job->image.height, IMAGE_OPAQUE);
    size_t length = 0;
    const uint8_t *encoded = png_encoder_encode_image(job->encoder, &job->image, &length);
    if (job->spool)
        file_spool_add(job->spool, job->path, encoded, length, &job->error);
    else
        files_write(job->path, encoded, length, &job->error);
}

PngQueue *png_queue_create(int width, int height, int thread_count, GError **error) {
    /* One extra job lets every thread encode while the next frame is drawn. */
    int job_count = MIN(thread_count + (thread_count > 1), MAX_QUEUED_PIXELS / (width * height));
    g_autofree PngQueue *queue = g_malloc0(sizeof *queue + job_count * sizeof(EncodeJob));
    *queue = (PngQueue){.width = width, .height = height, .job_count = job_count};
    queue->job_queue = job_queue_create(job_count, encode_and_write, queue, error);
    return queue->job_queue ? g_steal_pointer(&queue) : nullptr;
}

/* Reports the job's failure, unless `error` is set already. */
static void take_job_error(EncodeJob *job, GError **error) {
    if (job->error)
        g_propagate_error(*error ? nullptr : error, g_steal_pointer(&job->error));
}

const ng_image *png_queue_acquire_image(PngQueue *queue, GError **error) {
    queue->current_index = job_queue_wait_for_next(queue->job_queue);
    EncodeJob *job = &queue->jobs[queue->current_index];
    take_job_error(job, error);
    if (!*error && !job->image.pixels)
        image_allocate(&job->image, queue->width, queue->height, error);
    return *error ? nullptr : &job->image;
}

void png_queue_submit(PngQueue *queue, const char *path, FileSpool *spool) {
    EncodeJob *job = &queue->jobs[queue->current_index];
    g_free(job->path);
    job->path = g_strdup(path);
    job->spool = spool;
    job_queue_submit_next(queue->job_queue);
}

void png_queue_finish(PngQueue *queue, GError **error) {
    int oldest_index = job_queue_wait_for_next(queue->job_queue);
    job_queue_destroy(queue->job_queue);
    for (int i = 0; i < queue->job_count; i++) {
        EncodeJob *job = &queue->jobs[(oldest_index + i) % queue->job_count];
        take_job_error(job, error);
        g_clear_pointer(&job->encoder, png_encoder_destroy);
        ng_image_destroy(&job->image);
        g_free(job->path);
    }
    g_free(queue);
}
