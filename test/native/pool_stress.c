/* Drives the addon's thread pool for ThreadSanitizer: threads that come and go, changing limits, and pools that
 * close in mid-run. Each result is compared with the same request on this thread.
 *
 *   pool_stress [race]   with `race`, it touches a job's buffer too early, which must be reported */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "binding/exports.h"
#include "binding/pool.h"

#include "fail.h"

enum { JOBS = 24, ROUNDS = 60, CHUNK = 1000, CHUNKS = 9, IN = CHUNK * CHUNKS, OUT = IN + CHUNKS * TAG_BYTES };

static pool_job jobs[JOBS];
static uint8_t input[IN], outputs[JOBS][OUT];
static FILE *files[2];
static mutex lock;
static condition one_is_done;
static unsigned done_count;

static void on_done(void *context, pool_job *done) {
  (void)context, (void)done;
  mutex_lock(&lock);
  done_count++;
  mutex_unlock(&lock);
  condition_wake_one(&one_is_done);
}

static void wait_for(unsigned count) {
  mutex_lock(&lock);
  while (done_count < count) {
    if (!condition_wait(&one_is_done, &lock, 60000)) fail("a job never came back");
  }
  mutex_unlock(&lock);
}

/* It names no CPU feature, so the portable kernels run: ThreadSanitizer does not see a store of over 16 bytes. */
static void prepare(pool_job *job, unsigned number, uint8_t *out) {
  *job = (struct pool_job){.request = {.algorithm = number % 2 ? ALGORITHM_chacha_poly1305 : ALGORITHM_aes_gcm,
                                       .steps = STEP_EACH_CHUNK | STEP_START | STEP_ENCRYPT | STEP_TAG,
                                       .in_length = IN,
                                       .out_length = OUT,
                                       .variant = 20,
                                       .nonce_length = 12,
                                       .tag_length = TAG_BYTES,
                                       .chunk_bytes = CHUNK,
                                       .first_chunk = number},
                           .in = input,
                           .in_length = IN,
                           .out_length = OUT};
  job->out = out;
  memset(job->state, 1 + (int)number, STATE_BYTES);
}

static file_spot spot_in(FILE *file, double position) {
  struct stat found;
  if (fstat(fileno(file), &found) != 0) fail("cannot stat a file");
  return (file_spot){fileno(file), (double)found.st_ino, position};
}

/* The job reads `input` from one file, into a buffer of its own, and writes its own part of the other. */
static void add_files(pool_job *job, unsigned number) {
  static uint8_t buffers[JOBS][IN];
  file_spot from = spot_in(files[0], 0), to = spot_in(files[1], number * OUT);
  job->in = buffers[number];
  job->has_files = file_run_open(&job->files, &from, &to, IN);
  if (!job->has_files) fail("the files were refused");
}

static void check_result(unsigned number) {
  static pool_job same;
  static uint8_t expected[OUT];
  prepare(&same, number, expected);
  checked_call(&same.request, same.state, expected, OUT, input, IN);
  if (jobs[number].status != STATUS_DONE || memcmp(outputs[number], expected, OUT) != 0) fail("a wrong result");
}

static void check_wiped(const pool_job *job) {
  for (size_t i = 0; i < offsetof(struct pool_job, out); i++) {
    if (((const uint8_t *)job)[i] != 0) fail("a job kept its request or its key");
  }
}

static void let_threads_end(pool *threads) {
  for (unsigned left = 1; left > 0;) {
    mutex_lock(&threads->lock);
    left = threads->threads;
    mutex_unlock(&threads->lock);
  }
}

int main(int count, char **arguments) {
  static pool threads;
  bool plants_race = count > 1 && strcmp(arguments[1], "race") == 0;
  files[0] = tmpfile(), files[1] = tmpfile();
  if (!files[0] || !files[1] || fwrite(input, IN, 1, files[0]) != 1 || fflush(files[0]) != 0) fail("no scratch files");
  mutex_init(&lock);
  condition_init(&one_is_done);
  pool_open(&threads, on_done, NULL, 1);

  for (unsigned round = 0; round < ROUNDS; round++) {
    done_count = 0;
    for (unsigned i = 0; i < JOBS; i++) {
      prepare(&jobs[i], i, outputs[i]);
      if (i % 3 == 0) add_files(&jobs[i], i);
      if (!pool_submit(&threads, &jobs[i], 1 + (round + i / 8) % 6)) fail("no thread took a job");
      if (plants_race) outputs[i][0] = 0;
    }
    if (round % 4 == 3) {
      pool_close(&threads);
      pool_open(&threads, on_done, NULL, 1);
    } else {
      wait_for(JOBS);
      for (unsigned i = 0; i < JOBS; i++) check_result(i);
    }
    for (unsigned i = 0; i < JOBS; i++) check_wiped(&jobs[i]);
    if (round % 4 == 1) let_threads_end(&threads);
  }
  pool_close(&threads);
  printf("%d rounds\n", ROUNDS);
  return 0;
}
