// args: -Wall
#if __INCLUDE_LEVEL__
int in_header = WIDTH; // expect: warning restrict-expansion
#include_next <stddef.h> // expect: warning include-next-absolute-path
#else
#define OLD 1
#define NEW 2
#define WIDTH 4
#define SIZE 8
#pragma clang deprecated(OLD, "use NEW")
#pragma clang restrict_expansion(WIDTH)
#pragma clang final(SIZE)
int n = OLD; // expect: warning deprecated-pragma
int m = NEW + WIDTH + SIZE;
#undef SIZE // expect: warning final-macro
#undef NEW
#include "marked_macros.c"
#define LIST(x) __VA_OPT__(x) // expect: warning variadic-macros
#define OPEN(...) __VA_OPT__(1)
#if __has_warning("shadow") // expect: warning malformed-warning-check
#endif
#define BLOCK { 1; }
#define WHOLE ({ 1; })
#define ID(x) x
int f(void) { return (BLOCK); } // expect: warning compound-token-split-by-macro
int g(void) { return WHOLE + ID(({ 1; })); }
#endif
