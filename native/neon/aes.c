#include "neon/vector.h"

#define NAMED(name) name##_neon
#include "vector/aes_software.h"
