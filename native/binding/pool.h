/* Background threads that carry out requests, first come first served. Free of Node-API, so that ThreadSanitizer
 * can run it alone. One thread owns a pool, and only that one calls these functions. */
#pragma once

#include "binding/file_run.h"
#include "binding/thread.h"

/* A request with its own state and buffers. From pool_submit until `on_done`, all of that is the pool's. */
typedef struct pool_job {
  _Alignas(64) request request;
  _Alignas(64) uint8_t state[STATE_BYTES];
  uint8_t *out, *in;
  size_t out_length, in_length;
  bool has_files; /* the pool closes them */
  file_run files;
  int status; /* as file_run_convert gives it; the request and the state are wiped by the time that it is reported */
  struct pool_job *next;
} pool_job;

typedef struct pool pool;

typedef struct {
  pool *pool;
  thread thread;
  enum { WORKER_NONE, WORKER_RUNNING, WORKER_ENDED } state; /* a thread that has ended must still be joined */
} worker;

struct pool {
  void (*on_done)(void *context, pool_job *); /* called on the thread that did the work */
  void *context;
  unsigned idle_ms; /* a thread ends after this long without work */

  mutex lock; /* guards all that follows */
  condition has_work;
  pool_job *first, *last;
  unsigned waiting, working, threads, limit;
  bool closing;
  worker workers[MAX_THREADS];
};

void pool_open(pool *, void (*on_done)(void *, pool_job *), void *context, unsigned idle_ms);

/* At most `limit` threads work from now on. False if there is no thread and none can start; the job is wiped then.
 */
bool pool_submit(pool *, pool_job *, unsigned limit);

/* Waits for the jobs that have begun, and wipes and drops the others. No thread is left afterwards. */
void pool_close(pool *);
