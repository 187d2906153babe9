// args: -std=gnu17
#define TWO 2
#if TWO * 3 != 6 || -1 >= 0 || (1 ? -1 : 0u) < 0 || '\377' >= 0 || (-8 >> 1) != -4 || 7 % -4 != 3
#error arithmetic
#endif
#if 0 && 1 / 0 || (1 ? 0 : 1 % 0) || UNDEFINED
#error only the evaluated operands count
#endif
#if true // expect: warning undef-true
#error a name like any other before C23
#endif
#if 0xffffffffffffffff < 0 || 0x7fffffffffffffff < 0 || ~0u != 18446744073709551615u
#error the width of intmax_t
#endif
#if 0
Text that is no C, with an 'unpaired quote and a "/*" in a string.
#unknown
/*
#endif
*/
#if 1 / 0
#else
#endif
#elifdef TWO // expect: warning c23-extensions
int chosen;
#elif 1 / 0
#else
#error a later group
#endif
int *use = &chosen;

#if 1 / 0 // expect: error
#endif
#if // expect: error
#endif
#if 1 2 // expect: error
#endif
#if (1 // expect: error
#endif
#if 1.5 // expect: error
#endif
#if "text" // expect: error
#endif
#if MISSING(1) // expect: error
#endif
#if defined // expect: error
#endif
#if TWO = 2 // expect: error
#endif
#ifdef 3 // expect: error
#endif
#if 1
#else
#else // expect: error
#elif 1 // expect: error
#endif TWO // expect: warning extra-tokens
#endif // expect: error
#else // expect: error
#ifndef OPEN // expect: error
