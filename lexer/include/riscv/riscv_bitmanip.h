/* RISC-V's scalar extensions for bits and for cryptography. */
#ifndef __RISCV_BITMANIP_H
#define __RISCV_BITMANIP_H
#include <stdint.h>

#pragma rcfe intrinsics "riscv_bitmanip.h"
#endif
