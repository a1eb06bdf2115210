#include "neon/vector.h"

#include "vector/aes_permute.h"
#include "vector/snow_v.h"

SNOW_KERNEL(snow_v_neon, SNOW_V)
SNOW_KERNEL(snow_5g_neon, SNOW_5G)
