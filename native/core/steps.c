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

  uint8_t tag[MAX_TAG_BYTES] = {0};
  algorithm->tag(job, tag);
  if (steps & STEP_VERIFY) return equal_tags(tag, in + data_read(steps, length), job->request->tag_length);
  copy_tag(out + data_written(steps, length), tag, job->request->tag_length);
  return 1;
}
