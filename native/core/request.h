/* What JavaScript and C share. The build reads the enums and the request from this file, and writes their values
 * and offsets for src/engine (scripts/lib/layout.ts), so keep to one plain member or constant in a line. */
#pragma once

#include "core/bytes.h"

/* A cipher or hash takes the steps that a request names, in this order. */
enum step {
  STEP_SET_KEY = 1, /* work that depends on the key alone */
  STEP_START = 2,   /* begins a message */
  STEP_SEEK = 4,
  STEP_ABSORB = 8,   /* reads data */
  STEP_ENCRYPT = 16, /* reads and writes data, in place or apart */
  STEP_DECRYPT = 32,
  STEP_SQUEEZE = 64,      /* writes data */
  STEP_TAG = 128,         /* writes a tag after the output */
  STEP_VERIFY = 256,      /* checks the tag after the input */
  STEP_EACH_CHUNK = 512,  /* takes the other steps once for each chunk of a run */
  STEP_PERFORM = 1024,    /* the only step of an operation that is neither a cipher nor a hash */
  STEP_EACH_ENTRY = 2048, /* the only step of a batch, but for STEP_DECRYPT */
};

/* Zero is a refusal, so that nothing unfinished passes for a result. */
typedef enum {
  STATUS_REFUSED = 0,  /* the request makes no sense, or does not fit its buffers */
  STATUS_REJECTED = 1, /* the data is wrong: a tag, a padding, a point of low order */
  STATUS_DONE = 2,
  STATUS_CUT_SHORT = 3, /* a file ended inside a run */
} status;

enum {
  TAG_BYTES = 16, /* of Poly1305, GHASH and CMAC */
  MIN_TAG_BYTES = 4,
  MAX_TAG_BYTES = 32,
  STATE_BYTES = 896,
  WINDOW_BYTES = 131072, /* holds any chunk of a format that has runs, or a batch of 64 packets from a network */
  MAX_THREADS = 64,
  MAX_JOBS = 256, /* requests that are out on threads at one time */
};

/* Added to scrypt's variant; see scrypt.c. */
enum {
  SCRYPT_HALVED = 1073741824,
};

/* Batches: see batch.h, packets.h and sponge_batch.c. */
enum {
  ENTRY_WORDS = 4,
  PACKET_HEAD_BYTES = 112,
  PACKET_NONCE_END = 48,
  KECCAK_STATE_BYTES = 200,
  SPONGE_CONTINUES = 1, /* from the state in its record */
  SPONGE_ENDS_MESSAGE = 2,
};

/* `key` and the answers may be secret, and so may the nonce of a run. */
typedef struct {
  uint32_t algorithm; /* from 1, so that a wiped request names none */
  uint32_t steps;
  uint32_t in_length; /* exactly what is read and written, tags included */
  uint32_t out_length;
  uint32_t variant;  /* a cipher's round count, a hash's shape, or that of a password hash's table */
  uint32_t features; /* the CPU features that the addon may use */
  uint32_t key_length;
  uint32_t nonce_length;
  uint32_t tag_length;
  uint32_t is_last; /* this run ends its stream, or this piece its comparison */

  uint64_t message_length; /* of the whole plaintext, of which one request may hold only a piece */

  uint64_t seek_block;
  uint32_t seek_offset; /* bytes into `seek_block` */

  uint32_t chunk_bytes; /* the input of each chunk of a run, but for a shorter last one */
  uint64_t first_chunk;
  uint32_t marks_last; /* 1 if the nonce's last byte marks the last chunk, and the index ends before that byte */

  uint32_t message_tag; /* secretstream's: plain to seal, encrypted to open */

  uint32_t pass_count; /* of a password hash; see turns.h */
  uint32_t pass;
  uint32_t first_turn;
  uint32_t turn_count;

  uint32_t entry_count; /* of a batch */

  uint64_t aad_length; /* in all, for CCM and GCM-SIV; 5G's algorithms count this and `message_length` in bits */

  /* The answers. */
  uint32_t kept_bytes;  /* how much of the state JavaScript must keep to go on later */
  uint32_t good_chunks; /* of a run, before the first forgery */
  uint32_t padding_length;
  uint32_t other_tag; /* `message_tag` in its other form */
  uint32_t must_rekey;

  uint8_t matrix_seed[32]; /* ML-KEM's rho */
  uint8_t nonce[128];
  uint8_t key[128];
} request;

/* Data passes through the window in place. */
typedef struct {
  _Alignas(64) request request;
  _Alignas(64) uint8_t state[STATE_BYTES];
  uint8_t window[WINDOW_BYTES];
} workspace;
