#include "simd128/vector.h"

#include "vector/aes_permute.h"

#include "vector/aegis.h"

AEGIS_SOFTWARE_KERNELS(simd128)
