// args: -std=gnu17
#define SAME(a) (a + 1)
#define SAME(a) (a   /* spacing */ + 1)
#define SAME(a) (a+1) // expect: warning macro-redefined
#define SAME(b) (b+1) // expect: warning macro-redefined
#define __SIZEOF_INT__ 3 // expect: warning macro-redefined
#undef __DATE__ // expect: warning builtin-macro-redefined
#define // expect: error
#define 1 // expect: error
#define defined // expect: error
#define TWICE(a, a) // expect: error
#define OPEN(a // expect: error
#define TRAILING(a,) // expect: error
#define AFTER(..., a) // expect: error
#define HASH(a) #b // expect: error
#define FIRST ## a // expect: error
#define LAST(a) a ## // expect: error
#define NESTED(...) __VA_OPT__(__VA_OPT__()) // expect: error
#defien TYPO // expect: error
#error it's the user's // expect: error
#warning a remark // expect: warning #warnings
#include // expect: error
#include name // expect: error
#line x // expect: error
#

#define PAIR(a, b) 0
#define JOIN(a, b) a ## b
enum { PAIR };
int few = PAIR(1); // expect: error
int next;
int pasted = 1 JOIN(+, -) 1; // expect: error

#pragma message("a" " remark") // expect: warning #pragma-messages
#pragma GCC error "stop" // expect: error
#pragma GCC poison forbidden
int forbidden; // expect: error
