#include "simd128/vector.h"

#include "vector/aes_permute.h"
#include "vector/snow_v.h"

SNOW_KERNEL(snow_v_simd128, SNOW_V)
SNOW_KERNEL(snow_5g_simd128, SNOW_5G)
