#include "neon/vector.h"

#include "vector/aes_permute.h"

#include "vector/aegis.h"

AEGIS_SOFTWARE_KERNELS(neon)
