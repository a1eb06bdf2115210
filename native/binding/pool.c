#include "binding/pool.h"

static void clear_job(pool_job *job) {
  if (job->has_files) file_run_close(&job->files);
  zero_bytes(job, offsetof(struct pool_job, out));
  __asm__ volatile("" : : "r"(job) : "memory");
}

static bool may_begin(const pool *pool) { return pool->first != NULL && pool->working < pool->limit; }

/* With the lock held. Null means that the thread should end. */
static pool_job *take_next(pool *pool) {
  for (bool in_time = true; !pool->closing && !may_begin(pool);) {
    if (!in_time) return NULL;
    in_time = condition_wait(&pool->has_work, &pool->lock, pool->idle_ms);
  }
  if (pool->closing) return NULL;
  pool_job *next = pool->first;
  pool->first = next->next;
  pool->waiting--, pool->working++;
  return next;
}

static int carry_out(pool_job *e) {
  if (e->has_files)
    return file_run_convert(&e->files, &e->request, e->state, e->out, e->out_length, e->in, e->in_length);
  return (int)checked_call(&e->request, e->state, e->out, e->out_length, e->in, e->in_length);
}

static THREAD_FUNCTION(serve, argument) {
  worker *worker = argument;
  pool *pool = worker->pool;
  mutex_lock(&pool->lock);
  for (pool_job *next; (next = take_next(pool)) != NULL; pool->working--) {
    mutex_unlock(&pool->lock);
    next->status = carry_out(next);
    clear_job(next);
    pool->on_done(pool->context, next);
    mutex_lock(&pool->lock);
  }
  worker->state = WORKER_ENDED;
  pool->threads--;
  mutex_unlock(&pool->lock);
  return 0;
}

/* With the lock held, and fewer than MAX_THREADS threads. One that has ended no longer needs the lock to end. */
static void add_thread(pool *pool) {
  worker *worker = pool->workers;
  while (worker->state == WORKER_RUNNING) worker++;
  if (worker->state == WORKER_ENDED) thread_join(worker->thread);
  worker->pool = pool;
  worker->state = thread_start(&worker->thread, serve, worker) ? WORKER_RUNNING : WORKER_NONE;
  if (worker->state == WORKER_RUNNING) pool->threads++;
}

void pool_open(pool *pool, void (*on_done)(void *, pool_job *), void *context, unsigned idle_ms) {
  *pool = (struct pool){.on_done = on_done, .context = context, .idle_ms = idle_ms};
  mutex_init(&pool->lock);
  condition_init(&pool->has_work);
}

bool pool_submit(pool *pool, pool_job *job, unsigned limit) {
  mutex_lock(&pool->lock);
  pool->limit = limit == 0 ? 1 : (unsigned)smaller(limit, MAX_THREADS);
  bool all_have_work = pool->waiting + pool->working >= pool->threads;
  if (!pool->closing && all_have_work && pool->threads < pool->limit) add_thread(pool);
  bool accepted = pool->threads > 0;
  if (accepted) {
    job->next = NULL;
    *(pool->first == NULL ? &pool->first : &pool->last->next) = job;
    pool->last = job;
    pool->waiting++;
  } else {
    clear_job(job);
  }
  mutex_unlock(&pool->lock);
  condition_wake_one(&pool->has_work);
  return accepted;
}

void pool_close(pool *pool) {
  bool must_join[MAX_THREADS];
  mutex_lock(&pool->lock);
  pool->closing = true;
  for (; pool->first != NULL; pool->first = pool->first->next) clear_job(pool->first);
  for (int i = 0; i < MAX_THREADS; i++) must_join[i] = pool->workers[i].state != WORKER_NONE;
  mutex_unlock(&pool->lock);
  condition_wake_all(&pool->has_work);
  for (int i = 0; i < MAX_THREADS; i++) {
    if (must_join[i]) thread_join(pool->workers[i].thread);
  }
}
