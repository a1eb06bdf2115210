#include "simd128/vector.h"

#define NAMED(name) name##_simd128
#include "vector/aes_software.h"
