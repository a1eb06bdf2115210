// Intel's ipsec-mb, for the tests and the benchmark. Each call sets its key up, and an AEAD's tag follows its output.
#pragma once

#include <intel-ipsec-mb.h>

#include <stdexcept>

#include "hex.h"

namespace ipsec {

inline IMB_MGR *manager() {
  static IMB_MGR *const instance = [] {
    IMB_MGR *made = alloc_mb_mgr(0);
    init_mb_mgr_auto(made, nullptr);
    return made;
  }();
  return instance;
}

inline IMB_JOB *job(IMB_CIPHER_MODE mode, uint8_t *out, const void *key, size_t keyLength, const Bytes &iv,
                    const Bytes &data) {
  IMB_JOB *job = IMB_GET_NEXT_JOB(manager());
  *job = {};
  job->cipher_mode = mode;
  job->cipher_direction = IMB_DIR_ENCRYPT;
  job->chain_order = IMB_ORDER_CIPHER_HASH;
  job->hash_alg = IMB_AUTH_NULL;
  job->enc_keys = key, job->key_len_in_bytes = keyLength;
  job->iv = iv.data(), job->iv_len_in_bytes = iv.size();
  job->src = data.data(), job->dst = out;
  job->msg_len_to_cipher_in_bytes = job->msg_len_to_hash_in_bytes = data.size();
  return job;
}

inline void submit() {
  IMB_JOB *done = IMB_SUBMIT_JOB(manager());
  if (done == nullptr) done = IMB_FLUSH_JOB(manager());
  if (done == nullptr || done->status != IMB_STATUS_COMPLETED) throw std::runtime_error("ipsec-mb refused a job");
}

inline void snowV(uint8_t *out, const Bytes &key, const Bytes &iv, const Bytes &data) {
  job(IMB_CIPHER_SNOW_V, out, key.data(), key.size(), iv, data);
  submit();
}

inline void snowVGcm(uint8_t *out, const Bytes &key, const Bytes &iv, const Bytes &data, const Bytes &aad) {
  IMB_JOB *sealing = job(IMB_CIPHER_SNOW_V_AEAD, out, key.data(), key.size(), iv, data);
  sealing->hash_alg = IMB_AUTH_SNOW_V_AEAD;
  sealing->u.SNOW_V_AEAD.aad = aad.data(), sealing->u.SNOW_V_AEAD.aad_len_in_bytes = aad.size();
  sealing->auth_tag_output = out + data.size(), sealing->auth_tag_output_len_in_bytes = 16;
  submit();
}

// The next two take COUNT, BEARER and DIRECTION as eight bytes.
inline void nea2(uint8_t *out, const Bytes &key, Bytes iv, const Bytes &data, uint64_t bits) {
  alignas(16) uint8_t keys[2][240];
  IMB_AES_KEYEXP_128(manager(), key.data(), keys[0], keys[1]);
  iv.resize(16);
  job(IMB_CIPHER_CNTR_BITLEN, out, keys[0], 16, iv, data)->msg_len_to_cipher_in_bits = bits;
  submit();
}

inline void nia2(uint8_t out[4], const Bytes &key, Bytes iv, const Bytes &data, uint64_t bits) {
  alignas(16) uint8_t keys[2][240], subkeys[2][16];
  IMB_AES_KEYEXP_128(manager(), key.data(), keys[0], keys[1]);
  IMB_AES_CMAC_SUBKEY_GEN_128(manager(), keys[0], subkeys[0], subkeys[1]);
  Bytes &message = iv;
  message.insert(message.end(), data.begin(), data.end());
  IMB_JOB *tagging = job(IMB_CIPHER_NULL, nullptr, nullptr, 0, {}, message);
  tagging->hash_alg = IMB_AUTH_AES_CMAC_BITLEN;
  tagging->msg_len_to_hash_in_bits = 64 + bits;
  tagging->u.CMAC = {keys[0], subkeys[0], subkeys[1]};
  tagging->auth_tag_output = out, tagging->auth_tag_output_len_in_bytes = 4;
  submit();
}

} // namespace ipsec
