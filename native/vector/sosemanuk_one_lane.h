/* SOSEMANUK for vectors of 128 bits. Include a backend's vector.h first. */
#pragma once

#include "vector/sosemanuk.h"
#include "vector/sosemanuk_planes.h"

VECTOR_INLINE void extend_register(uint32_t *s) {
  vec planes[4], divided[4];
  UNROLL for (int i = 0; i < 4; i++)
    planes[i] = vec_load(s + 4 * i), divided[i] = vec_load(s + 12 + 4 * i);
  scale_into_planes(planes, MULTIPLY);
  scale_into_planes(divided, DIVIDE);
  UNROLL for (int i = 0; i < 4; i++)
    planes[i] = vec_xor(planes[i], divided[3 - i]);

  vec even[2] = {vec_zip_low8(planes[0], planes[2]), vec_zip_high8(planes[0], planes[2])};
  vec odd[2] = {vec_zip_low8(planes[1], planes[3]), vec_zip_high8(planes[1], planes[3])};
  vec cells = vec_load(s + 36);
  UNROLL for (int i = 0; i < 4; i++) {
    cells = vec_xor(cells, i % 2 ? vec_zip_high8(even[i / 2], odd[i / 2]) : vec_zip_low8(even[i / 2], odd[i / 2]));
    vec_store(s + 40 + 4 * i, cells);
  }
}
