/* RISC-V's scalar cryptography. */
#include <riscv_bitmanip.h>
