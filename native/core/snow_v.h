#pragma once

#include "core/algorithm.h"

/* In GCM, the first eight cells of register B. */
#define SNOW_V_GCM_CELLS "AlexEkd JingThom"

/* Its state begins with the 32-byte key. */
extern const algorithm snow_v_gcm_algorithm;
