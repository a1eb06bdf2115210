/* ChaCha20 as a student might write it, on the inputs of RFC 8439, 2.3.2. Usage: chacha STYLE MISTAKE */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static const char *style, *mistake;

static int prints(const char *name) { return strcmp(style, name) == 0; }
static int makes(const char *name) { return strcmp(mistake, name) == 0; }

static uint32_t rotate(uint32_t word, int count) {
  if (makes("rotation") && count == 12) count = 13;
  if (makes("rotates-right")) count = 32 - count;
  return word << count | word >> (32 - count);
}

static void quarter_round(uint32_t *x, int a, int b, int c, int d) {
  static const int counts[] = {16, 12, 8, 7};
  for (int i = 0; i < 4; i += 2) {
    x[a] += x[b];
    x[d] = rotate(x[d] ^ x[a], counts[i]);
    x[c] += x[d];
    x[b] = rotate(x[b] ^ x[c], counts[i + 1]);
  }
  if (prints("quarters")) printf("QR(%d, %d, %d, %d): a=%08x b=%08x c=%08x d=%08x\n", a, b, c, d, x[a], x[b], x[c], x[d]);
}

static uint32_t load(const uint8_t *bytes) {
  uint32_t word = 0;
  for (int i = 0; i < 4; i++) word |= (uint32_t)bytes[i] << 8 * (makes("reads-big-endian") ? 3 - i : i);
  return word;
}

static void print_state(const char *heading, int number, const uint32_t *x) {
  if (prints("quarters") || prints("dump") || prints("chars")) return;
  if (prints("rulers")) printf("======== %s %d ========\n     0        1        2        3\n", heading, number);
  else printf("%s %d:\n", heading, number);
  for (int i = 0; i < 16; i++) {
    if (prints("rows")) printf("%08x%c", x[i], i % 4 == 3 ? '\n' : ' ');
    if (prints("subscripts")) printf("x[%d] = 0x%X\n", i, x[i]);
    if (prints("indices")) printf("%2d: %x%c", i, x[i], i % 4 == 3 ? '\n' : '\t');
    if (prints("signed")) printf("%d%s", (int32_t)x[i], i == 15 ? "\n" : ", ");
    if (prints("rulers") && i % 4 == 0) printf("%d | %08x %08x %08x %08x\n", i / 4, x[i], x[i + 1], x[i + 2], x[i + 3]);
  }
}

static void print_bytes(const uint8_t *bytes, int length) {
  printf("Keystream (%d bytes)\n", length);
  for (int at = 0; at < length; at += 16) {
    if (prints("rulers")) printf("%04x  ", at);
    if (prints("indices")) printf("%3d: ", at);
    if (prints("dump")) printf("%08x  ", at);
    for (int i = at; i < at + 16; i++) printf("%02x ", prints("chars") ? (unsigned)(int8_t)bytes[i] : bytes[i]);
    if (prints("dump")) {
      printf(" |");
      for (int i = at; i < at + 16; i++) putchar(bytes[i] >= 32 && bytes[i] < 127 ? bytes[i] : '.');
      putchar('|');
    }
    putchar('\n');
  }
  if (prints("dump")) printf("%08x\n", length);
}

static void block(const uint8_t *key, const uint8_t *nonce, uint32_t counter, uint8_t *out) {
  uint32_t initial[16] = {0x61707865, 0x3320646e, 0x79622d32, 0x6b206574}, x[16];
  for (int i = 0; i < 8; i++) initial[4 + i] = load(key + 4 * i);
  initial[12] = counter;
  for (int i = 0; i < 3; i++) initial[13 + i] = load(nonce + 4 * i);
  memcpy(x, initial, sizeof x);
  print_state("Initial state of block", (int)counter, x);
  for (int round = 0; round < (makes("rounds") ? 40 : 20); round++) {
    int turn = round % 2;
    for (int i = 0; i < 4; i++) quarter_round(x, i, 4 + (i + turn) % 4, 8 + (i + 2 * turn) % 4, 12 + (i + 3 * turn) % 4);
    print_state("Round", round + 1, x);
  }
  for (int i = 0; i < 16 && !makes("no-feed-forward"); i++) x[i] += initial[i];
  print_state("Output of block", (int)counter, x);
  for (int i = 0; i < 64; i++) out[i] = (uint8_t)(x[i / 4] >> 8 * (makes("writes-big-endian") ? 3 - i % 4 : i % 4));
}

int main(int count, char **arguments) {
  if (count != 3) return 2;
  style = arguments[1];
  mistake = arguments[2];
  uint8_t key[32], nonce[12] = {[3] = 9, [7] = 0x4a}, keystream[128];
  for (int i = 0; i < 32; i++) key[i] = (uint8_t)i;
  uint32_t first = makes("first-counter") ? 0 : 1;
  block(key, nonce, first, keystream);
  block(key, nonce, makes("stuck-counter") ? first : first + 1, keystream + 64);
  print_bytes(keystream, 128);
  return 0;
}
