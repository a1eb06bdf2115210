/* Refuses a request that was wiped, half written or made up, before any step is taken. */
#include "core/algorithm.h"

enum {
  SEAL_RUN = STEP_EACH_CHUNK | STEP_START | STEP_ENCRYPT | STEP_TAG,
  OPEN_RUN = STEP_EACH_CHUNK | STEP_START | STEP_DECRYPT | STEP_VERIFY,
};

static uint32_t steps_of(const algorithm *algorithm) {
  return (algorithm->set_key ? STEP_SET_KEY : 0) | (algorithm->start ? STEP_START : 0) |
         (algorithm->seek ? STEP_SEEK : 0) | (algorithm->absorb ? STEP_ABSORB : 0) |
         (algorithm->encrypt ? STEP_ENCRYPT : 0) | (algorithm->decrypt ? STEP_DECRYPT : 0) |
         (algorithm->squeeze ? STEP_SQUEEZE : 0) | (algorithm->tag ? STEP_TAG | STEP_VERIFY : 0);
}

status run_request(const algorithm *algorithm, const job *job, uint8_t *out, const uint8_t *in) {
  request *request = job->request;
  uint32_t steps = request->steps;
  if (algorithm == NULL || request->tag_length < MIN_TAG_BYTES || request->tag_length > MAX_TAG_BYTES) {
    return STATUS_REFUSED;
  }
  request->kept_bytes = algorithm->kept_bytes;
  if (steps == STEP_PERFORM && algorithm->perform) return algorithm->perform(job, out, in);
  if ((steps & ~STEP_DECRYPT) == STEP_EACH_ENTRY && algorithm->each_entry) return algorithm->each_entry(job, out, in);
  if ((steps == SEAL_RUN || steps == OPEN_RUN) && algorithm->each_chunk) {
    return algorithm->each_chunk(algorithm, job, out, in);
  }
  if (steps == 0 || steps & ~steps_of(algorithm)) return STATUS_REFUSED;

  uint32_t tag_read = steps & STEP_VERIFY ? request->tag_length : 0;
  uint32_t tag_written = steps & STEP_TAG ? request->tag_length : 0;
  if (request->in_length < tag_read || request->out_length < tag_written) return STATUS_REFUSED;
  size_t read = request->in_length - tag_read, written = request->out_length - tag_written;
  size_t length = read > written ? read : written;
  if (read != data_read(steps, length) || written != data_written(steps, length)) return STATUS_REFUSED;
  return status_of(run_steps(algorithm, job, out, in, length));
}
