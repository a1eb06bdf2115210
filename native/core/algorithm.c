#include "core/algorithm.h"
#include "core/secret.h"

bool has_steps(const algorithm *algorithm, uint32_t steps) {
  uint32_t known = (algorithm->set_key ? STEP_SET_KEY : 0) | (algorithm->start ? STEP_START : 0) |
                   (algorithm->seek ? STEP_SEEK : 0) | (algorithm->absorb ? STEP_ABSORB : 0) |
                   (algorithm->encrypt ? STEP_ENCRYPT : 0) | (algorithm->decrypt ? STEP_DECRYPT : 0) |
                   (algorithm->squeeze ? STEP_SQUEEZE : 0) | (algorithm->tag ? STEP_TAG | STEP_VERIFY : 0);
  return (steps & ~known) == 0;
}

static size_t data_read(const request *request) {
  return request->steps & (STEP_ABSORB | STEP_ENCRYPT | STEP_DECRYPT) ? request->length : 0;
}

static size_t data_written(const request *request) {
  return request->steps & (STEP_ENCRYPT | STEP_DECRYPT | STEP_SQUEEZE) ? request->length : 0;
}

size_t bytes_read(const request *request) {
  return data_read(request) + (request->steps & STEP_VERIFY ? TAG_BYTES : 0);
}

size_t bytes_written(const request *request) {
  return data_written(request) + (request->steps & STEP_TAG ? TAG_BYTES : 0);
}

uint32_t run_steps(const algorithm *algorithm, const job *job, uint8_t *out, const uint8_t *in) {
  uint32_t steps = job->request->steps;
  size_t length = job->request->length;

  if (steps & STEP_SET_KEY) algorithm->set_key(job);
  if (steps & STEP_START) algorithm->start(job);
  if (steps & STEP_SEEK) algorithm->seek(job);
  if (steps & STEP_ABSORB) algorithm->absorb(job, in, length);
  if (steps & STEP_ENCRYPT) algorithm->encrypt(job, out, in, length);
  if (steps & STEP_DECRYPT) algorithm->decrypt(job, out, in, length);
  if (steps & STEP_SQUEEZE) algorithm->squeeze(job, out, length);
  if (steps & STEP_TAG) algorithm->tag(job, out + data_written(job->request));
  if (!(steps & STEP_VERIFY)) return 1;

  uint8_t expected[TAG_BYTES];
  algorithm->tag(job, expected);
  return equal_16_bytes(expected, in + data_read(job->request));
}
