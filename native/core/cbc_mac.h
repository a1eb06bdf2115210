/* CBC-MAC over pieces of any length, which is inside CCM, and CMAC (SP 800-38B) on top of it. */
#pragma once

#include "core/aes.h"

/* Starts as zeros. The last block waits even when it is full, because CMAC changes it. */
typedef struct {
  uint8_t chain[AES_BLOCK_BYTES];
  uint8_t last[AES_BLOCK_BYTES]; /* zeros after `waiting` bytes */
  uint32_t waiting;
} cbc_mac;

void cbc_mac_absorb(cbc_mac *, const job *, const aes_key *, const uint8_t *in, size_t length);

/* Fills the waiting block, if there is one, with zeros and takes it in. `chain` is then the MAC so far. */
void cbc_mac_pad(cbc_mac *, const job *, const aes_key *);

typedef struct {
  aes_key aes;
  uint8_t full_mask[AES_BLOCK_BYTES]; /* the subkey K1 */
} cmac_key;

/* Times x, as a big-endian number modulo x^128 + x^7 + x^2 + x + 1. */
void cmac_double(uint8_t block[AES_BLOCK_BYTES]);

/* Reads 32 bytes, of which `length` are the key. */
void cmac_set_key(cmac_key *, const job *, const uint8_t bytes[32], size_t length);

/* Ends the message with the first `bits` bits of `in`, counted from the top of each byte. Leaves the MAC ready for
 * another. */
void cmac_finish(cbc_mac *, const job *, const cmac_key *, const uint8_t *in, uint64_t bits, uint8_t tag[TAG_BYTES]);
