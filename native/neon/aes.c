#include "neon/vector.h"

#include "vector/aes_software.h"

AES_SOFTWARE_KERNELS(neon)
