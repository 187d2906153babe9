/* The scalar intrinsics of the Arm C Language Extensions. */
#ifndef __ARM_ACLE_H
#define __ARM_ACLE_H
#include <stdint.h>

void __nop(void), __yield(void), __wfe(void), __wfi(void), __sev(void), __sevl(void);
void __dmb(unsigned), __dsb(unsigned), __isb(unsigned);
void __pld(const volatile void *), __pli(const volatile void *);
unsigned __clz(uint32_t), __clzl(unsigned long), __clzll(uint64_t);
unsigned __cls(uint32_t), __clsl(unsigned long), __clsll(uint64_t);
uint32_t __ror(uint32_t, uint32_t), __rev(uint32_t), __rev16(uint32_t), __rbit(uint32_t);
uint64_t __rorll(uint64_t, uint32_t), __revll(uint64_t), __rev16ll(uint64_t), __rbitll(uint64_t);
unsigned long __rorl(unsigned long, uint32_t), __revl(unsigned long), __rbitl(unsigned long);
int16_t __revsh(int16_t);
uint32_t __crc32b(uint32_t, uint8_t), __crc32cb(uint32_t, uint8_t);
uint32_t __crc32h(uint32_t, uint16_t), __crc32ch(uint32_t, uint16_t);
uint32_t __crc32w(uint32_t, uint32_t), __crc32cw(uint32_t, uint32_t);
uint32_t __crc32d(uint32_t, uint64_t), __crc32cd(uint32_t, uint64_t);
#endif
