/* Asynchronous PNG encoding: worker threads write files while the next frames are drawn. */
#pragma once

#include "base/file_spool.h"
#include "nightglass.h"

typedef struct PngQueue PngQueue;

PngQueue *png_queue_create(int width, int height, int thread_count, GError **error);
/* Waits for pending writes and frees `queue`. Reports a failed write unless `error` is set. */
void png_queue_finish(PngQueue *queue, GError **error);

/* Blocks until an image is free to draw into. Returns nullptr if an earlier write failed. */
const ng_image *png_queue_acquire_image(PngQueue *queue, GError **error);
/* Queues the acquired image for writing to `path`, through `spool` unless that is nullptr. */
void png_queue_submit(PngQueue *queue, const char *path, FileSpool *spool);
