#pragma once

#include <stdio.h>
#include <stdlib.h>

static _Noreturn void fail(const char *message) {
  fprintf(stderr, "runner: %s\n", message);
  exit(2);
}
