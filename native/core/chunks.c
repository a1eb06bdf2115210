/* A run of chunks under one AEAD key. A chunk's nonce is the request's, XORed with the chunk's big-endian index. */
#include "core/algorithm.h"

/* Doing this twice gives the request's own nonce back. */
static void toggle_nonce(request *request, uint64_t index, bool is_last) {
  uint8_t *end = request->nonce + request->nonce_length;
  if (request->marks_last) *--end ^= is_last;
  store64_be(end - 8, load64_be(end - 8) ^ index);
}

/* It goes on after a forgery, so that nothing here branches on a tag. The caller wipes what is not good. */
status run_chunks(const algorithm *algorithm, const job *job, uint8_t *out, const uint8_t *in) {
  request *request = job->request;
  if (request->chunk_bytes == 0 || request->nonce_length < 9 || request->nonce_length > sizeof request->nonce) {
    return STATUS_REFUSED;
  }
  size_t tag_read = is_decrypting(job) ? request->tag_length : 0, tag_written = request->tag_length - tag_read;
  size_t in_left = request->in_length, out_left = request->out_length;
  uint64_t index = request->first_chunk;
  uint32_t all_good = 1;
  request->good_chunks = 0;
  do {
    size_t taken = smaller(in_left, request->chunk_bytes), length = taken - tag_read;
    if (taken < tag_read || out_left < tag_written || out_left - tag_written < length) return STATUS_REFUSED;
    bool is_last = request->is_last && taken == in_left;
    request->message_length = length;
    toggle_nonce(request, index, is_last);
    all_good &= run_steps(algorithm, job, out, in, length);
    toggle_nonce(request, index++, is_last);
    request->good_chunks += all_good;
    in += taken, in_left -= taken;
    out += length + tag_written, out_left -= length + tag_written;
  } while (in_left > 0);
  return out_left == 0 ? status_of(all_good) : STATUS_REFUSED;
}
