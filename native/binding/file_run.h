/* A run that goes from file to file on one thread, through a buffer that stays in that core's cache. */
#pragma once

#include "binding/call.h"

/* An open file of the caller's, which need only stay open until `file_run_open` returns. */
typedef struct {
  double descriptor, inode, position;
} file_spot;

typedef struct {
  int in, out; /* descriptors of its own */
  uint64_t in_position, out_position, length;
} file_run;

/* False on Windows, and unless both descriptors are regular files with those inodes: a runtime may number its own. */
bool file_run_open(file_run *, const file_spot *in, const file_spot *out, double length);

/* The request describes one piece of whole chunks, which is repeated for `length` bytes of input. Nothing from a
 * forged piece on is written. Returns a status, or the negative of an errno. */
int file_run_convert(file_run *, request *, void *state, uint8_t *out, size_t out_length, uint8_t *in,
                     size_t in_length);

void file_run_close(file_run *);
