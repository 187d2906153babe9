// args: --target=x86_64-linux-gnu -Wno-gcc-compat
__extension__ typedef long long wide;
struct __attribute__((packed)) header { char tag; int size; ; __extension__ union { int a; }; };
struct trailer { char tag; int size : 4 __attribute__((unused)), : 0; } __attribute__((aligned(16))) one;
_Static_assert(sizeof(struct header) == 9 && _Alignof(struct trailer) == 16, "");
enum __attribute__((packed)) small { first __attribute__((deprecated)) = 1, second, };
int plain, __attribute__((unused)) marked, *__attribute__((aligned(8))) const pointer;
void (__attribute__((noreturn)) *never)(void);
void renamed(int __attribute__((unused)), int x __attribute__((,unused,))) __asm__("other") __attribute__((cold));
int late(void) __attribute__((const)) { return 1; }
__asm__(".text");
int table[8] = {[0 ... 3] = 1, [5] 2}; // expect: warning gnu-designator
struct trailer old = {tag: 1};         // expect: warning gnu-designator

int statements(int n, __builtin_va_list list) {
    __label__ again;
    __auto_type copy = __extension__({ typeof(n) t = n; t + 1; });
    void *next = &&again;
again: __attribute__((unused));
    switch (n) {
    case 1 ... 3: n++; __attribute__((fallthrough));
    default: break;
    }
    asm volatile("" ::: "memory");
    asm goto("" : [out] "=r"(n) : "r"(copy) : : again);
    if (n < 0) goto *next;
    __attribute__((unused)) spare:
#pragma unroll 4
#pragma clang loop vectorize(enable) interleave_count(2)
    while (n) n--;
    return __builtin_va_arg(list, int) + __builtin_offsetof(struct header, size)
        + __builtin_choose_expr(__builtin_types_compatible_p(int, wide), 1, __real__ n);
}
[[vendor::anything(1 + , ; {})]] void ignored(void); // expect: warning unknown-attributes
