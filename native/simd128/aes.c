#include "simd128/vector.h"

#include "vector/aes_software.h"

AES_SOFTWARE_KERNELS(simd128)
