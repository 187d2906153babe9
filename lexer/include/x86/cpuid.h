/* The x86 instruction that identifies the processor. */
#ifndef __CPUID_H
#define __CPUID_H
/* Leaf 1, ecx */
#define bit_SSE3 0x00000001
#define bit_PCLMUL 0x00000002
#define bit_PCLMULQDQ 0x00000002
#define bit_MONITOR 0x00000008
#define bit_VMX 0x00000020
#define bit_SSSE3 0x00000200
#define bit_FMA 0x00001000
#define bit_CMPXCHG16B 0x00002000
#define bit_SSE4_1 0x00080000
#define bit_SSE41 0x00080000
#define bit_SSE4_2 0x00100000
#define bit_SSE42 0x00100000
#define bit_MOVBE 0x00400000
#define bit_POPCNT 0x00800000
#define bit_AES 0x02000000
#define bit_AESNI 0x02000000
#define bit_XSAVE 0x04000000
#define bit_OSXSAVE 0x08000000
#define bit_AVX 0x10000000
#define bit_F16C 0x20000000
#define bit_RDRND 0x40000000
/* Leaf 1, edx */
#define bit_FPU 0x00000001
#define bit_TSC 0x00000010
#define bit_CX8 0x00000100
#define bit_CMPXCHG8B 0x00000100
#define bit_CMOV 0x00008000
#define bit_CLFSH 0x00080000
#define bit_MMX 0x00800000
#define bit_FXSR 0x01000000
#define bit_FXSAVE 0x01000000
#define bit_SSE 0x02000000
#define bit_SSE2 0x04000000
#define bit_HTT 0x10000000
/* Leaf 7, ebx */
#define bit_FSGSBASE 0x00000001
#define bit_SGX 0x00000004
#define bit_BMI 0x00000008
#define bit_HLE 0x00000010
#define bit_AVX2 0x00000020
#define bit_BMI2 0x00000100
#define bit_ENH_MOVSB 0x00000200
#define bit_INVPCID 0x00000400
#define bit_RTM 0x00000800
#define bit_AVX512F 0x00010000
#define bit_AVX512DQ 0x00020000
#define bit_RDSEED 0x00040000
#define bit_ADX 0x00080000
#define bit_AVX512IFMA 0x00200000
#define bit_CLFLUSHOPT 0x00800000
#define bit_CLWB 0x01000000
#define bit_AVX512PF 0x04000000
#define bit_AVX512ER 0x08000000
#define bit_AVX512CD 0x10000000
#define bit_SHA 0x20000000
#define bit_AVX512BW 0x40000000
#define bit_AVX512VL 0x80000000
/* Leaf 7, ecx */
#define bit_AVX512VBMI 0x00000002
#define bit_PKU 0x00000004
#define bit_OSPKE 0x00000010
#define bit_WAITPKG 0x00000020
#define bit_AVX512VBMI2 0x00000040
#define bit_SHSTK 0x00000080
#define bit_GFNI 0x00000100
#define bit_VAES 0x00000200
#define bit_VPCLMULQDQ 0x00000400
#define bit_AVX512VNNI 0x00000800
#define bit_AVX512BITALG 0x00001000
#define bit_AVX512VPOPCNTDQ 0x00004000
#define bit_RDPID 0x00400000
/* Leaf 7, edx */
#define bit_AVX512VP2INTERSECT 0x00000100
#define bit_SERIALIZE 0x00004000
#define bit_AMXBF16 0x00400000
#define bit_AVX512FP16 0x00800000
#define bit_AMXTILE 0x01000000
#define bit_AMXINT8 0x02000000
/* Leaf 7 subleaf 1, eax */
#define bit_AVXVNNI 0x00000010
#define bit_AVX512BF16 0x00000020
/* Leaf 13 subleaf 1, eax */
#define bit_XSAVEOPT 0x00000001
#define bit_XSAVEC 0x00000002
#define bit_XSAVES 0x00000008
/* Leaf 0x80000001, ecx */
#define bit_LAHF_LM 0x00000001
#define bit_ABM 0x00000020
#define bit_LZCNT 0x00000020
#define bit_SSE4a 0x00000040
#define bit_PRFCHW 0x00000100
#define bit_XOP 0x00000800
#define bit_FMA4 0x00010000
#define bit_TBM 0x00200000
/* Leaf 0x80000001, edx */
#define bit_MMXEXT 0x00400000
#define bit_LM 0x20000000
#define bit_3DNOWP 0x40000000
#define bit_3DNOW 0x80000000
/* The vendor, from leaf 0 */
#define signature_INTEL_ebx 0x756e6547
#define signature_INTEL_edx 0x49656e69
#define signature_INTEL_ecx 0x6c65746e
#define signature_AMD_ebx 0x68747541
#define signature_AMD_edx 0x69746e65
#define signature_AMD_ecx 0x444d4163
#define signature_CENTAUR_ebx 0x746e6543
#define signature_CENTAUR_edx 0x48727561
#define signature_CENTAUR_ecx 0x736c7561
#define signature_HYGON_ebx 0x6f677948
#define signature_HYGON_edx 0x6e65476e
#define signature_HYGON_ecx 0x656e6975

#define __cpuid(leaf, a, b, c, d) __asm("cpuid" : "=a"(a), "=r"(b), "=c"(c), "=d"(d) : "0"(leaf))
#define __cpuid_count(leaf, subleaf, a, b, c, d) \
    __asm("cpuid" : "=a"(a), "=r"(b), "=c"(c), "=d"(d) : "0"(leaf), "2"(subleaf))

unsigned __get_cpuid_max(unsigned __leaf, unsigned *__signature);
int __get_cpuid(unsigned __leaf, unsigned *, unsigned *, unsigned *, unsigned *);
int __get_cpuid_count(unsigned __leaf, unsigned __subleaf, unsigned *, unsigned *, unsigned *, unsigned *);
void __cpuidex(int __registers[4], int __leaf, int __subleaf);
#endif
