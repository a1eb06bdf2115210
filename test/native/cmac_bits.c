/* Prints the CMAC of as many bits as its argument says. Standard input holds a key of 16 bytes, and then the message.
 */
#include <stdio.h>
#include <stdlib.h>

#include "core/cbc_mac.h"

int main(int count, char **arguments) {
  static uint8_t input[8192];
  if (count != 2 || fread(input, 1, sizeof input, stdin) < 16) return 1;
  const kernels kernels = {.aes_sub_word = aes_sub_word_portable, .aes_cbc_encrypt = aes_cbc_encrypt_portable};
  const job job = {.kernels = &kernels};
  cmac_key key;
  uint8_t tag[TAG_BYTES];
  cmac_set_key(&key, &job, input, 16);
  cmac_finish(&(cbc_mac){0}, &job, &key, input + 16, strtoull(arguments[1], NULL, 10), tag);
  for (size_t i = 0; i < sizeof tag; i++) printf("%02x", tag[i]);
  return 0;
}
