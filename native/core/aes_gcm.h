#pragma once

#include "core/aes.h"
#include "core/gcm.h"

typedef struct {
  aes_ctr_state ctr;
  uint8_t hash_key[16];
  gcm_state gcm;
} aes_gcm_state;

extern const algorithm aes_gcm_algorithm;
