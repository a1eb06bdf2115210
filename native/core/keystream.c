#include "core/keystream.h"

/* A partial block is made together with the whole ones before it, up to this many bytes, because a
 * vector kernel makes several blocks in the time of one. */
enum { TAIL_BYTES = 512 };

static void xor_blocks(keystream *stream, block_function *cipher, const job *job, uint8_t *out, const uint8_t *in,
                       size_t blocks) {
  cipher(job, stream->next_block, out, in, blocks);
  stream->next_block += blocks;
}

void keystream_seek(keystream *stream, block_function *cipher, const job *job) {
  size_t offset = job->request->seek_offset % BLOCK_BYTES;
  keystream_start(stream, job->request->seek_block);
  if (offset == 0) return;
  zero_bytes(stream->last_block, BLOCK_BYTES);
  xor_blocks(stream, cipher, job, stream->last_block, stream->last_block, 1);
  stream->spare_bytes = BLOCK_BYTES - offset;
}

/* Not inlined, so that its pad is off the stack while a MAC runs: wasm's stack is small. */
__attribute__((noinline)) void keystream_xor(keystream *stream, block_function *cipher, const job *job, uint8_t *out,
                                             const uint8_t *in, size_t length) {
  size_t spare = stream->spare_bytes % BLOCK_BYTES;
  size_t head = smaller(spare, length);
  xor_bytes(out, in, stream->last_block + BLOCK_BYTES - spare, head);
  stream->spare_bytes = spare - head;
  out += head, in += head, length -= head;

  size_t tail = length % BLOCK_BYTES == 0 ? 0 : length % TAIL_BYTES;
  size_t bulk = length - tail;
  if (bulk > 0) xor_blocks(stream, cipher, job, out, in, bulk / BLOCK_BYTES);
  if (tail == 0) return;

  _Alignas(64) uint8_t pad[TAIL_BYTES];
  size_t blocks = tail / BLOCK_BYTES + 1;
  zero_blocks(pad, blocks);
  xor_blocks(stream, cipher, job, pad, pad, blocks);
  xor_bytes(out + bulk, in + bulk, pad, tail);
  copy_bytes(stream->last_block, pad + (blocks - 1) * BLOCK_BYTES, BLOCK_BYTES);
  stream->spare_bytes = blocks * BLOCK_BYTES - tail;
}
