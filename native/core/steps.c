#include "core/algorithm.h"
#include "core/secret.h"

uint32_t run_steps(const algorithm *algorithm, const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  uint32_t steps = job->request->steps;
  if (steps & STEP_SET_KEY) algorithm->set_key(job);
  if (steps & STEP_START) algorithm->start(job);
  if (steps & STEP_SEEK) algorithm->seek(job);
  if (steps & STEP_ABSORB) algorithm->absorb(job, in, length);
  if (steps & STEP_ENCRYPT) algorithm->encrypt(job, out, in, length);
  if (steps & STEP_DECRYPT) algorithm->decrypt(job, out, in, length);
  if (steps & STEP_SQUEEZE) algorithm->squeeze(job, out, length);
  if (!(steps & (STEP_TAG | STEP_VERIFY))) return 1;

  uint32_t tag_length = job->request->tag_length;
  uint8_t whole[MAX_TAG_BYTES] = {0};
  bool fits = !(steps & STEP_VERIFY) && tag_length % 16 == 0;
  algorithm->tag(job, fits ? out + data_written(steps, length) : whole);
  if (steps & STEP_VERIFY) return equal_tags(whole, in + data_read(steps, length), tag_length);
  if (!fits) copy_tag(out + data_written(steps, length), whole, tag_length);
  return 1;
}
