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

} // namespace ipsec
