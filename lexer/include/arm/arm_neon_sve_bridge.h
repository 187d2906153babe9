/* Moves between NEON's vectors and SVE's. */
#ifndef __ARM_NEON_SVE_BRIDGE_H
#define __ARM_NEON_SVE_BRIDGE_H
#include <arm_neon.h>
#include <arm_sve.h>

#pragma rcfe intrinsics "arm_neon_sve_bridge.h"
#endif
