/* Hands the workspace's request to a background thread, and calls JavaScript back when it is done. */
#include "binding/addon.h"
#include "binding/pool.h"

enum { IDLE_MS = 1000 };

typedef struct {
  pool_job job;       /* first, so that its address is the slot's */
  napi_ref arrays[2]; /* keep the input and the output alive */
  bool is_taken;
} slot;

typedef struct {
  slot slots[MAX_JOBS];
  pool pool;
  workspace *shared;
  napi_threadsafe_function report;
  unsigned slots_taken;
} threads;

static void on_done(void *context, pool_job *done) {
  NAPI(napi_call_threadsafe_function)(((threads *)context)->report, done, napi_tsfn_nonblocking);
}

static void let_go_of_arrays(napi_env env, slot *slot) {
  for (int i = 0; i < 2; i++) {
    if (slot->arrays[i] != NULL) NAPI(napi_delete_reference)(env, slot->arrays[i]);
    slot->arrays[i] = NULL;
  }
}

/* On JavaScript's thread: onDone(slot, status). With no `env`, the realm is ending. */
static void report(napi_env env, napi_value callback, void *context, void *data) {
  if (env == NULL) return;
  threads *all = context;
  slot *done = data;
  let_go_of_arrays(env, done);
  done->is_taken = false;
  if (--all->slots_taken == 0) NAPI(napi_unref_threadsafe_function)(env, all->report);
  napi_value receiver, arguments[] = {number(env, (int32_t)(done - all->slots)), number(env, done->job.status)};
  if (NAPI(napi_get_undefined)(env, &receiver) != napi_ok) return;
  NAPI(napi_call_function)(env, receiver, callback, 2, arguments, NULL);
}

static bool take_arrays(napi_env env, slot *slot, const napi_value arrays[2]) {
  pool_job *job = &slot->job;
  job->in = job->out = job->state;
  return get_bytes(env, arrays[0], &job->in, &job->in_length) &&
         get_bytes(env, arrays[1], &job->out, &job->out_length) &&
         NAPI(napi_create_reference)(env, arrays[0], 1, &slot->arrays[0]) == napi_ok &&
         NAPI(napi_create_reference)(env, arrays[1], 1, &slot->arrays[1]) == napi_ok;
}

/* `files` is undefined, or a Float64Array: two file_spots and a length. */
static bool take_files(napi_env env, pool_job *job, napi_value files) {
  struct {
    file_spot in, out;
    double length;
  } given;
  napi_valuetype kind;
  napi_typedarray_type type;
  size_t count;
  void *data;
  if (NAPI(napi_typeof)(env, files, &kind) != napi_ok) return false;
  job->has_files = kind != napi_undefined;
  if (!job->has_files) return true;
  if (NAPI(napi_get_typedarray_info)(env, files, &type, &count, &data, NULL, NULL) != napi_ok) return false;
  if (type != napi_float64_array || count != sizeof given / sizeof(double)) return false;
  copy_bytes(&given, data, sizeof given);
  return file_run_open(&job->files, &given.in, &given.out, given.length);
}

/* send(input, output, threadLimit, files): the number of the job's slot, or undefined if no thread takes it.
 * Until it is done, nobody may touch, shrink or detach the arrays. */
static napi_value send_job(napi_env env, napi_callback_info info) {
  napi_value arguments[4];
  size_t count = 4;
  uint32_t limit;
  void *data;
  TRY(NAPI(napi_get_cb_info)(env, info, &count, arguments, NULL, &data));
  TRY(NAPI(napi_get_value_uint32)(env, arguments[2], &limit));
  threads *all = data;
  if (all->slots_taken == MAX_JOBS) return NULL;
  slot *chosen = all->slots;
  while (chosen->is_taken) chosen++;

  if (take_arrays(env, chosen, arguments) && take_files(env, &chosen->job, arguments[3])) {
    copy_bytes(&chosen->job.request, &all->shared->request, sizeof(request));
    copy_bytes(chosen->job.state, all->shared->state, STATE_BYTES);
    chosen->is_taken = pool_submit(&all->pool, &chosen->job, limit);
  }
  if (!chosen->is_taken) {
    let_go_of_arrays(env, chosen);
    return NULL;
  }
  /* Only work under way holds the process open. */
  if (all->slots_taken++ == 0) NAPI(napi_ref_threadsafe_function)(env, all->report);
  return number(env, (int32_t)(chosen - all->slots));
}

static void close_threads(void *all) { pool_close(&((threads *)all)->pool); }

/* Returns `send`. */
napi_value open_threads(napi_env env, napi_callback_info info) {
  napi_value callback, name, send;
  size_t count = 1;
  void *shared;
  TRY(NAPI(napi_get_cb_info)(env, info, &count, &callback, NULL, &shared));
  threads *all = lasting_memory(env, sizeof *all, NULL);
  if (all == NULL) return NULL;
  all->shared = shared;
  pool_open(&all->pool, on_done, all, IDLE_MS);
  TRY(NAPI(napi_create_string_utf8)(env, "snowmelt", NAPI_AUTO_LENGTH, &name));
  TRY(NAPI(napi_create_threadsafe_function)(env, callback, NULL, name, 0, 1, NULL, NULL, all, report, &all->report));
  TRY(NAPI(napi_unref_threadsafe_function)(env, all->report));
  /* Hooks run last first, so when a worker is terminated, its threads end before `report` and the arrays go. */
  TRY(NAPI(napi_add_env_cleanup_hook)(env, close_threads, all));
  TRY(NAPI(napi_create_function)(env, "send", NAPI_AUTO_LENGTH, send_job, all, &send));
  return send;
}
