/* Salsa20 as a student might write it, with the key 0 to 31. Usage: salsa STYLE MISTAKE. Compile with -DWORD=TYPE. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef WORD word;

static const char *style, *mistake;

static int prints(const char *name) { return strcmp(style, name) == 0; }
static int makes(const char *name) { return strcmp(mistake, name) == 0; }

static word rotate(word x, int count) { return makes("shift") ? x << count : x << count | x >> (32 - count); }

static void quarter_round(word *x, int a, int b, int c, int d) {
  word copy[16];
  if (makes("by-value")) x = memcpy(copy, x, sizeof copy);
  x[b] ^= rotate(x[a] + x[d], 7);
  x[c] ^= rotate(x[b] + x[a], 9);
  x[d] ^= rotate(x[c] + x[b], 13);
  x[a] ^= rotate(x[d] + x[c], 18);
}

static void print_state(const char *heading, const word *x) {
  if (!prints("states")) return;
  puts(heading);
  for (int i = 0; i < 16; i++) printf("%08x%c", (uint32_t)x[i], i % 4 == 3 ? '\n' : ' ');
}

static void block(word counter, uint8_t *out) {
  const word initial[16] = {0x61707865, 0x03020100, 0x07060504, 0x0b0a0908, 0x0f0e0d0c, 0x3320646e,
                            0x01040103, 0x06020905, counter,    0,          0x79622d32, 0x13121110,
                            0x17161514, 0x1b1a1918, 0x1f1e1d1c, 0x6b206574};
  word x[16];
  memcpy(x, initial, sizeof x);
  print_state("Input:", x);
  for (int round = 0; round < 20; round++) {
    for (int i = 0; i < 4; i++) {
      int at[4];
      for (int j = 0; j < 4; j++) at[j] = round % 2 ? 4 * i + (i + j) % 4 : 4 * ((i + j) % 4) + i;
      quarter_round(x, at[0], at[1], at[2], at[3]);
    }
  }
  print_state("After 10 double rounds:", x);
  for (int i = 0; i < 16; i++) x[i] += initial[i];
  for (int i = 0; i < 64; i++) out[i] = (uint8_t)((makes("wrong-array") ? initial : x)[i / 4] >> 8 * (i % 4));
}

int main(int count, char **arguments) {
  if (count != 3) return 2;
  style = arguments[1];
  mistake = arguments[2];
  const char message[] = "Meet me at the ski lift at half past nine, and bring the long skis.";
  uint8_t out[128];
  block(1, out);
  block(2, out + 64);
  size_t length = prints("ciphertext") ? strlen(message) : sizeof out;
  printf("Salsa20/20, homework 3, built 2024-03-15 12:30:45\nMessage: %s\n", message);
  printf("%s (%zu bytes): ", prints("ciphertext") ? "Encrypted" : "Stream", length);
  for (size_t i = 0; i < length; i++) {
    uint8_t byte = prints("ciphertext") ? out[i] ^ (uint8_t)message[i] : out[i];
    printf(makes("no-padding") ? "%x" : "%02x", makes("signed-bytes") ? (unsigned)(int8_t)byte : byte);
  }
  puts("\nDone in 1234567 ns");
  return 0;
}
