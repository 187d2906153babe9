/* The Cortex-M Security Extensions. Bit 1 of __ARM_FEATURE_CMSE is set in secure code. */
#ifndef __ARM_CMSE_H
#define __ARM_CMSE_H
#if __ARM_FEATURE_CMSE & 1
#include <stddef.h>
#include <stdint.h>

#define __ARM_CMSE_SECURE_MODE (__ARM_FEATURE_CMSE & 2)
#define CMSE_MPU_READWRITE 1
#define CMSE_AU_NONSECURE 2
#define CMSE_MPU_UNPRIV 4
#define CMSE_MPU_READ 8
#define CMSE_MPU_NONSECURE 16
#define CMSE_NONSECURE (CMSE_AU_NONSECURE | CMSE_MPU_NONSECURE)

/* The result of a TT instruction, from its lowest bit. */
typedef union {
    struct cmse_address_info {
#if __ARM_CMSE_SECURE_MODE && defined __ARM_BIG_ENDIAN
        unsigned idau_region : 8, idau_region_valid : 1, secure : 1;
        unsigned nonsecure_readwrite_ok : 1, nonsecure_read_ok : 1, readwrite_ok : 1, read_ok : 1;
        unsigned sau_region_valid : 1, mpu_region_valid : 1, sau_region : 8, mpu_region : 8;
#elif __ARM_CMSE_SECURE_MODE
        unsigned mpu_region : 8, sau_region : 8, mpu_region_valid : 1, sau_region_valid : 1;
        unsigned read_ok : 1, readwrite_ok : 1, nonsecure_read_ok : 1, nonsecure_readwrite_ok : 1;
        unsigned secure : 1, idau_region_valid : 1, idau_region : 8;
#elif defined __ARM_BIG_ENDIAN
        unsigned : 12, readwrite_ok : 1, read_ok : 1, : 1, mpu_region_valid : 1, : 8, mpu_region : 8;
#else
        unsigned mpu_region : 8, : 8, mpu_region_valid : 1, : 1, read_ok : 1, readwrite_ok : 1, : 12;
#endif
    } flags;
    unsigned value;
} cmse_address_info_t;

cmse_address_info_t cmse_TT(void *), cmse_TTT(void *);
void *cmse_check_address_range(void *, size_t, int);
#define cmse_TT_fptr(function) cmse_TT((void *)(function))
#define cmse_TTT_fptr(function) cmse_TTT((void *)(function))
#define cmse_check_pointed_object(pointer, flags) \
    ((__typeof__(pointer))cmse_check_address_range((void *)(pointer), sizeof *(pointer), (flags)))

#if __ARM_CMSE_SECURE_MODE
cmse_address_info_t cmse_TTA(void *), cmse_TTAT(void *);
int cmse_nonsecure_caller(void);
#define cmse_TTA_fptr(function) cmse_TTA((void *)(function))
#define cmse_TTAT_fptr(function) cmse_TTAT((void *)(function))
#define cmse_nsfptr_create(function) ((__typeof__(&*(function)))((intptr_t)(function) & ~1))
#define cmse_is_nsfptr(function) (!((intptr_t)(function) & 1))
#endif
void cmse_abort(void) __attribute__((__noreturn__));
#endif
#endif
