/* The exports of one family's wasm module; the build defines FAMILY as its name. */
#include "binding/exports.h"

#define EXPORT(name) __attribute__((export_name(name)))

#ifdef __wasm_simd128__

/* This folds at compile time, so the other families' code is never linked. */
#define IS_FAMILY(name) (__builtin_strcmp(name, FAMILY) == 0)

/* These leave so little to ChaCha20 and Poly1305 alone that the smaller kernels serve. */
#define TAKES_ONE_PASS (IS_FAMILY("chacha_poly1305") || IS_FAMILY("age") || IS_FAMILY("secretstream"))

const kernels linked_kernels = {
    .chacha = TAKES_ONE_PASS ? chacha20_compact_simd128 : chacha_simd128,
    .hchacha20 = TAKES_ONE_PASS ? hchacha20_compact_simd128 : hchacha20_portable,
    .chacha_width = 4,
    .chacha_multi_buffer = chacha_multi_buffer_simd128,
    .poly1305 = TAKES_ONE_PASS ? poly1305_portable : poly1305_simd128,
    .chacha_poly1305 = chacha_poly1305_simd128,
    .aes_sub_word = aes_sub_word_simd128,
    .aes_ctr = aes_ctr_simd128,
    .aes_cbc_encrypt = aes_cbc_encrypt_simd128,
    .aes_cbc_decrypt = IS_FAMILY("aes_key_wrap") ? aes_cbc_decrypt_serial_simd128 : aes_cbc_decrypt_simd128,
    .ghash = ghash_simd128,
    .snow_v = snow_v_simd128,
    .snow_5g = snow_5g_simd128,
    .aegis128l = aegis128l_simd128,
    .aegis256 = aegis256_simd128,
    .salsa = salsa_simd128,
    .sosemanuk = sosemanuk_simd128,
    .keccak = keccak_wasm,
    .keccak_batch = keccak_x2_simd128,
    .keccak_batch_width = 2,
    .x25519_ladder = x25519_ladder_portable,
    .sha256 = sha256_simd128,
    .sha512 = sha512_simd128,
    .blake2b = blake2b_portable,
    .argon2 = argon2_simd128,
};

#define ENTRY(family, name, stack) IS_FAMILY(#family) ? &name##_algorithm : NULL,

#else

/* src/engine/argon2-js.ts supplies this, and needs every block to be aligned to four bytes. */
__attribute__((import_name("compressArgon2"))) void
compress_argon2(uint8_t *out, const uint8_t *previous, const uint8_t *reference, bool keeps_old, uint32_t *work);

static void argon2_js(uint8_t *restrict out, const uint8_t *previous, const uint8_t *reference, bool keeps_old,
                      const argon2_candidates *next) {
  uint32_t work[ARGON2_BLOCK_BYTES / 4]; /* on the stack, where it is wiped */
  (void)next;
  compress_argon2(out, previous, reference, keeps_old, work);
}

/* The module that becomes the js backend holds every family. */
#pragma clang diagnostic ignored "-Winitializer-overrides"
const kernels linked_kernels = {PORTABLE_KERNELS, .argon2 = argon2_js};
#define ENTRY(family, name, stack) &name##_algorithm,

#endif

static const algorithm *const algorithms[] = {NULL, ALGORITHMS(ENTRY)};

static workspace shared;

extern uint8_t __stack_low[], __stack_high[];

EXPORT("workspace") workspace *workspace_address(void) { return &shared; }

/* Works in place on `data`, or in the window if that is null. */
EXPORT("run") status run(uint8_t *data) {
  request *request = &shared.request;
  bool fits = data != NULL || (request->in_length <= WINDOW_BYTES && request->out_length <= WINDOW_BYTES);
  if (!fits || request->algorithm >= ALGORITHM_COUNT) return STATUS_REFUSED;
  if (data == NULL) data = shared.window;
  return run_request(algorithms[request->algorithm], &(job){.request = request, .state = shared.state}, data, data);
}

__asm__(".globaltype __stack_pointer, i32");

/* Clears the whole stack, and the first `length` bytes of the workspace. A run that the host cut off, as by a
 * stack overflow of its own, never gave its frames back, so this also does that. */
EXPORT("wipe") void wipe(size_t length) {
  __asm__ volatile("local.get %0\n global.set __stack_pointer" : : "r"(__stack_high));
  zero_bytes(__stack_low, (size_t)(__stack_high - __stack_low));
  zero_bytes(&shared, length);
}

/* Emscripten asks for this entry point; there is nothing to set up. */
void _initialize(void) {}
