// args:
#if -1 > 0u // expect: warning preprocessor-sign-conversion
#elif -1 > 0u
#endif
#if 1 > 0u && -1 < 0 && (1u << 1) && ~0u
#endif
#if 0x7fffffffffffffff + 1 // expect: warning preprocessor-overflow
#endif
#if 0x7ffffffffffffffe + 1 && -0x7fffffffffffffff - 1 && 0xffffffffffffffff + 1
#endif
#if 0 && 0x7fffffffffffffff * 2
#endif
int n;
