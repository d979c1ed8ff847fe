/* A work-stealing thread pool. Each worker takes chunks from the front of its own range, which
 * keeps adjacent rows in its cache. An idle worker steals from the back of another range. */
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "core/error.h"
#include "core/kernel.h"
#include "simd/memory.h"
#include "simd/scalar_math.h"

/* Spans the gap between two parallel loops of a frame, since waking a thread costs more. */
constexpr int YIELDS_BEFORE_SLEEP = 200;
/* Large enough to amortize dispatch, and small enough to balance the workers' load. */
constexpr int PIXELS_PER_CHUNK = 24576;

typedef struct {
    alignas(NG_ALIGNMENT) _Atomic uint64_t chunks; /* end << 32 | begin */
    ng_workers *pool;
    pthread_t thread;
} worker;

struct ng_workers {
    int count;
    /* Read only while a chunk is held, so the caller may rewrite them once all are complete. */
    ng_task *task;
    void *context;
    int item_count, grain;

    atomic_int pending_count;
    atomic_uint generation;
    atomic_bool is_stopping;
    pthread_mutex_t mutex;
    pthread_cond_t batch_started, batch_completed;
    worker workers[];
};

/* Removes a chunk from the owner's range and returns its index, or -1 if the range is empty. */
static int take_chunk(worker *owner, bool from_back) {
    uint64_t chunks = atomic_load(&owner->chunks);
    while ((uint32_t)chunks < chunks >> 32) {
        uint64_t remaining = from_back ? chunks - (1ULL << 32) : chunks + 1;
        if (atomic_compare_exchange_weak(&owner->chunks, &chunks, remaining))
            return (int)(from_back ? remaining >> 32 : (uint32_t)chunks);
    }
    return -1;
}

static void wake_all(ng_workers *pool, pthread_cond_t *condition) {
    pthread_mutex_lock(&pool->mutex);
    pthread_cond_broadcast(condition);
    pthread_mutex_unlock(&pool->mutex);
}

static void run_chunks(ng_workers *pool, int self) {
    int completed_count = 0;
    for (int offset = 0; offset < pool->count; offset++) {
        worker *owner = &pool->workers[(self + offset) % pool->count];
        for (;; completed_count++) {
            int chunk = take_chunk(owner, offset > 0);
            if (chunk < 0)
                break;
            int begin = chunk * pool->grain;
            pool->task(pool->context, begin, begin + ng_min(pool->grain, pool->item_count - begin),
                       self);
        }
    }
    if (completed_count &&
        atomic_fetch_sub(&pool->pending_count, completed_count) == completed_count)
        wake_all(pool, &pool->batch_completed);
}

static bool has_new_batch(ng_workers *pool, unsigned last_generation) {
    return atomic_load(&pool->generation) != last_generation;
}

static bool is_batch_complete(ng_workers *pool, [[maybe_unused]] unsigned last_generation) {
    return atomic_load(&pool->pending_count) == 0;
}

static void wait_until(ng_workers *pool, pthread_cond_t *condition,
                       bool (*predicate)(ng_workers *, unsigned), unsigned last_generation) {
    for (int i = 0; i < YIELDS_BEFORE_SLEEP; i++) {
        if (predicate(pool, last_generation))
            return;
        sched_yield();
    }
    pthread_mutex_lock(&pool->mutex);
    while (!predicate(pool, last_generation))
        pthread_cond_wait(condition, &pool->mutex);
    pthread_mutex_unlock(&pool->mutex);
}

static void *run_worker(void *argument) {
    worker *self = argument;
    ng_workers *pool = self->pool;
    for (unsigned last_generation = 0;;) {
        wait_until(pool, &pool->batch_started, has_new_batch, last_generation);
        last_generation = atomic_load(&pool->generation);
        if (atomic_load(&pool->is_stopping))
            return nullptr;
        run_chunks(pool, (int)(self - pool->workers));
    }
}

static void start_batch(ng_workers *pool) {
    atomic_fetch_add(&pool->generation, 1);
    wake_all(pool, &pool->batch_started);
}

static int count_usable_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

/* The workers block all signals, so that those are delivered to the host's threads. */
static void start_threads(ng_workers *pool, int threads) {
    sigset_t all_signals, previous_mask;
    sigfillset(&all_signals);
    pthread_sigmask(SIG_SETMASK, &all_signals, &previous_mask);
    for (pool->count = 1; pool->count < threads; pool->count++) {
        worker *next = &pool->workers[pool->count];
        next->pool = pool;
        if (pthread_create(&next->thread, nullptr, run_worker, next) != 0)
            break;
    }
    pthread_sigmask(SIG_SETMASK, &previous_mask, nullptr);
}

ng_workers *ng_workers_create(int threads, ng_error *error) {
    if (threads < 0 || threads > NG_MAX_THREADS) {
        ng_set_error(error, "%d threads is outside the limit of 1 to %d", threads, NG_MAX_THREADS);
        return nullptr;
    }
    if (threads == 0)
        threads = ng_min(count_usable_cores(), NG_MAX_THREADS);
    ng_workers *pool = ng_allocate_zeroed(sizeof *pool + threads * sizeof(worker), error);
    if (!pool)
        return nullptr;
    pthread_mutex_init(&pool->mutex, nullptr);
    pthread_cond_init(&pool->batch_started, nullptr);
    pthread_cond_init(&pool->batch_completed, nullptr);
    start_threads(pool, threads);
    if (pool->count == threads)
        return pool;
    ng_set_error(error, "the system could start only %d of %d threads", pool->count, threads);
    ng_workers_destroy(pool);
    return nullptr;
}

void ng_workers_destroy(ng_workers *workers) {
    if (!workers)
        return;
    atomic_store(&workers->is_stopping, true);
    start_batch(workers);
    for (int i = 1; i < workers->count; i++)
        pthread_join(workers->workers[i].thread, nullptr);
    pthread_cond_destroy(&workers->batch_started);
    pthread_cond_destroy(&workers->batch_completed);
    pthread_mutex_destroy(&workers->mutex);
    free(workers);
}

int ng_workers_count(const ng_workers *workers) {
    return workers ? workers->count : 1;
}

void ng_workers_run(ng_workers *workers, int count, int grain, ng_task *task, void *context) {
    grain = ng_max(grain, 1);
    if (ng_workers_count(workers) == 1 || count <= grain) {
        for (int begin = 0; begin < count; begin += ng_min(grain, count - begin))
            task(context, begin, begin + ng_min(grain, count - begin), 0);
        return;
    }
    uint64_t chunks = (count - 1) / grain + 1;
    workers->task = task;
    workers->context = context;
    workers->item_count = count;
    workers->grain = grain;
    atomic_store(&workers->pending_count, (int)chunks);
    for (int i = 0; i < workers->count; i++) {
        uint64_t begin = chunks * i / workers->count, end = chunks * (i + 1) / workers->count;
        atomic_store(&workers->workers[i].chunks, end << 32 | begin);
    }
    start_batch(workers);
    run_chunks(workers, 0);
    wait_until(workers, &workers->batch_completed, is_batch_complete, 0);
}

void ng_parallel_for_rows(ng_workers *workers, int width, int height, ng_task *task,
                          void *context) {
    ng_workers_run(workers, height, PIXELS_PER_CHUNK / ng_pad_width(width), task, context);
}
