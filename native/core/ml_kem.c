/* ML-KEM-768 (FIPS 203). Sampling the matrix branches on its public seed rho, so JavaScript passes rho apart,
 * as `matrix_seed`, and the constant-time checks can take everything else for secret. */
#include "core/secret.h"
#include "core/sponge.h"
#include "portable/polynomial.h"

enum {
  RANK = 3,
  SEED_BYTES = 32,
  ENCODED_BYTES = 384,
  U_BYTES = 320,
  VECTOR_BYTES = RANK * ENCODED_BYTES,
  PUBLIC_KEY_BYTES = VECTOR_BYTES + SEED_BYTES,
  CIPHERTEXT_BYTES = RANK * U_BYTES + 128,
};

enum {
  SHA3_256 = SHA3_SUFFIX << 8 | 136,
  SHA3_512 = SHA3_SUFFIX << 8 | 72,
  SHAKE128 = SHAKE_SUFFIX << 8 | 168,
  SHAKE256 = SHAKE_SUFFIX << 8 | 136
};

typedef struct {
  uint8_t secret[VECTOR_BYTES], public_key[PUBLIC_KEY_BYTES], public_key_hash[SEED_BYTES], rejection_seed[SEED_BYTES];
} secret_key;

/* Hashes a seed and what follows it. The job's state is the sponge, and can be squeezed further. */
static void hash(const job *job, uint32_t shape, uint8_t *out, size_t length, const uint8_t seed[SEED_BYTES],
                 const uint8_t *rest, size_t rest_length) {
  zero_bytes(job->state, sizeof(sponge));
  sponge_absorb(job->state, job, shape, seed, SEED_BYTES);
  sponge_absorb(job->state, job, shape, rest, rest_length);
  sponge_squeeze(job->state, job, shape, out, length);
}

static void hash_public_key(const job *job, uint8_t out[SEED_BYTES], const uint8_t *key) {
  hash(job, SHA3_256, out, SEED_BYTES, key, key + SEED_BYTES, PUBLIC_KEY_BYTES - SEED_BYTES);
}

static void sample_matrix_entry(const job *job, polynomial *entry, uint8_t row, uint8_t column) {
  uint8_t bytes[168];
  hash(job, SHAKE128, bytes, 0, job->request->matrix_seed, (const uint8_t[]){column, row}, 2);
  for (size_t count = 0; count < DEGREE;) {
    sponge_squeeze(job->state, job, SHAKE128, bytes, sizeof bytes);
    for (size_t i = 0; i < sizeof bytes / 3 * 2 && count < DEGREE; i++) {
      const uint8_t *pair = bytes + 3 * i / 2;
      unsigned candidate = (pair[0] | (unsigned)pair[1] << 8) >> 4 * (i % 2) & 0xfff;
      if (candidate < Q) entry->at[count++] = (uint16_t)candidate;
    }
  }
}

/* Each coefficient is the sum of two bits less the sum of two more. */
static void sample_noise(const job *job, polynomial *noise, const uint8_t seed[SEED_BYTES], uint8_t index) {
  uint8_t bytes[DEGREE / 2];
  hash(job, SHAKE256, bytes, sizeof bytes, seed, &index, 1);
  for (size_t i = 0; i < DEGREE; i++) {
    uint32_t bits = bytes[i / 2] >> 4 * (i % 2), sums = barrier32((bits & 5) + (bits >> 1 & 5));
    noise->at[i] = mod_q(Q + (sums & 3) - (sums >> 2));
  }
}

static void sample_vector(const job *job, polynomial vector[RANK], const uint8_t seed[SEED_BYTES]) {
  for (uint8_t i = 0; i < RANK; i++) {
    sample_noise(job, &vector[i], seed, i);
    polynomial_ntt(&vector[i]);
  }
}

/* The key is d, then z. */
static status generate_key(const job *job, uint8_t *out, const uint8_t *in) {
  (void)in;
  if (!has_lengths(job, 0, sizeof(secret_key)) || job->request->key_length != 2 * SEED_BYTES) return STATUS_REFUSED;
  secret_key *key = (secret_key *)out;
  uint8_t seeds[2 * SEED_BYTES], *sigma = seeds + SEED_BYTES;
  hash(job, SHA3_512, seeds, sizeof seeds, job->request->key, (const uint8_t[]){RANK}, 1);

  polynomial s[RANK], t, entry;
  sample_vector(job, s, sigma);
  for (uint8_t i = 0; i < RANK; i++) {
    sample_noise(job, &t, sigma, RANK + i);
    polynomial_ntt(&t);
    for (uint8_t j = 0; j < RANK; j++) {
      sample_matrix_entry(job, &entry, i, j);
      polynomial_add_product(&t, &entry, &s[j]);
    }
    polynomial_encode(key->secret + ENCODED_BYTES * i, &s[i], 12);
    polynomial_encode(key->public_key + ENCODED_BYTES * i, &t, 12);
  }
  copy_bytes(key->public_key + VECTOR_BYTES, seeds, SEED_BYTES);
  hash_public_key(job, key->public_key_hash, key->public_key);
  copy_bytes(key->rejection_seed, job->request->key + SEED_BYTES, SEED_BYTES);
  return STATUS_DONE;
}

/* Writes the ciphertext, the shared secret and the randomness that was used. v is made as one more row of u. */
static void encrypt_message(const job *job, uint8_t out[CIPHERTEXT_BYTES + 2 * SEED_BYTES], const uint8_t *public_key,
                            const uint8_t *public_key_hash, const uint8_t *message) {
  hash(job, SHA3_512, out + CIPHERTEXT_BYTES, 2 * SEED_BYTES, message, public_key_hash, SEED_BYTES);
  const uint8_t *randomness = out + CIPHERTEXT_BYTES + SEED_BYTES;

  polynomial y[RANK], sum, term;
  sample_vector(job, y, randomness);
  for (uint8_t i = 0; i <= RANK; i++) {
    zero_bytes(&sum, sizeof sum);
    for (uint8_t j = 0; j < RANK; j++) {
      if (i < RANK) {
        sample_matrix_entry(job, &term, j, i);
      } else {
        polynomial_decode(&term, public_key + ENCODED_BYTES * j, 12);
      }
      polynomial_add_product(&sum, &term, &y[j]);
    }
    polynomial_inverse_ntt(&sum);
    sample_noise(job, &term, randomness, RANK + i);
    polynomial_add(&sum, &term);
    if (i < RANK) polynomial_encode(out + U_BYTES * i, &sum, 10);
  }
  polynomial_decode(&term, message, 1);
  polynomial_add(&sum, &term);
  polynomial_encode(out + U_BYTES * RANK, &sum, 4);
}

/* Takes a public key, with the random message as the job's key. Writes the ciphertext, then the shared secret. */
static status encapsulate(const job *job, uint8_t *out, const uint8_t *in) {
  if (!has_lengths(job, PUBLIC_KEY_BYTES, CIPHERTEXT_BYTES + SEED_BYTES)) return STATUS_REFUSED;
  if (job->request->key_length != SEED_BYTES) return STATUS_REFUSED;
  uint8_t public_key_hash[SEED_BYTES], result[CIPHERTEXT_BYTES + 2 * SEED_BYTES];
  hash_public_key(job, public_key_hash, in);
  encrypt_message(job, result, in, public_key_hash, job->request->key);
  copy_bytes(out, result, CIPHERTEXT_BYTES + SEED_BYTES);
  return STATUS_DONE;
}

static __attribute__((noinline)) void decrypt_message(uint8_t message[SEED_BYTES], const uint8_t *secret,
                                                      const uint8_t *ciphertext) {
  polynomial product = {0}, s, term;
  for (size_t i = 0; i < RANK; i++) {
    polynomial_decode(&s, secret + ENCODED_BYTES * i, 12);
    polynomial_decode(&term, ciphertext + U_BYTES * i, 10);
    polynomial_ntt(&term);
    polynomial_add_product(&product, &s, &term);
  }
  polynomial_inverse_ntt(&product);
  polynomial_decode(&term, ciphertext + U_BYTES * RANK, 4);
  for (size_t i = 0; i < DEGREE; i++) term.at[i] = mod_q((uint32_t)Q + term.at[i] - product.at[i]);
  polynomial_encode(message, &term, 1);
}

/* Takes a secret key, then a ciphertext. Writes the shared secret, or for a forgery a pseudorandom one. */
static status decapsulate(const job *job, uint8_t *out, const uint8_t *in) {
  if (!has_lengths(job, sizeof(secret_key) + CIPHERTEXT_BYTES, SEED_BYTES)) return STATUS_REFUSED;
  const secret_key *key = (const secret_key *)in;
  const uint8_t *ciphertext = in + sizeof(secret_key);
  uint8_t message[SEED_BYTES], rejection[SEED_BYTES], again[CIPHERTEXT_BYTES + 2 * SEED_BYTES];
  decrypt_message(message, key->secret, ciphertext);
  encrypt_message(job, again, key->public_key, key->public_key_hash, message);
  hash(job, SHAKE256, rejection, SEED_BYTES, key->rejection_seed, ciphertext, CIPHERTEXT_BYTES);

  uint64_t difference = 0;
  for (size_t i = 0; i < CIPHERTEXT_BYTES; i += 8) difference |= load64(again + i) ^ load64(ciphertext + i);
  uint32_t genuine = mask32(is_zero64(difference));
  for (size_t i = 0; i < SEED_BYTES; i++)
    out[i] = (uint8_t)(rejection[i] ^ (genuine & (rejection[i] ^ again[CIPHERTEXT_BYTES + i])));
  return STATUS_DONE;
}

const algorithm ml_kem_generate_key_algorithm = {.perform = generate_key};
const algorithm ml_kem_encapsulate_algorithm = {.perform = encapsulate};
const algorithm ml_kem_decapsulate_algorithm = {.perform = decapsulate};
