#include "simd128/vector.h"

#include "vector/aes_permute.h"
#include "vector/snow_v.h"

SNOW_KERNELS(simd128)
