/* RISC-V's vector extension. The vectors are declared when they are first named. */
#ifndef __RISCV_VECTOR_H
#define __RISCV_VECTOR_H
#include <stddef.h>
#include <stdint.h>

enum __RISCV_FRM { __RISCV_FRM_RNE, __RISCV_FRM_RTZ, __RISCV_FRM_RDN, __RISCV_FRM_RUP, __RISCV_FRM_RMM };
enum __RISCV_VXRM { __RISCV_VXRM_RNU, __RISCV_VXRM_RNE, __RISCV_VXRM_RDN, __RISCV_VXRM_ROD };

#pragma rcfe intrinsics "riscv_vector.h"
#endif
