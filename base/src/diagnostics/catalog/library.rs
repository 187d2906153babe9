//! Warnings about calls of the C library and of builtins.

rows! {
    "format" On "most"
        "An argument doesn't suit its `printf` or `scanf` conversion, or a part of the conversion means nothing. Signedness counts only in a vector."
        "int printf(const char *, ...);\nvoid f(int n) { printf(\"%s\", n); }";
    "format-insufficient-args" On "format"
        "A conversion has no argument, so it reads whatever lies there."
        "int printf(const char *, ...);\nvoid f(int n) { printf(\"%d %d\", n); }";
    "format-extra-args" On "format"
        "An argument has no conversion in the format."
        "int printf(const char *, ...);\nvoid f(int n) { printf(\"done\", n); }";
    "format-invalid-specifier" On "format"
        "A format has an unknown conversion."
        "int printf(const char *, ...);\nvoid f(int n) { printf(\"%y\", n); }";
    "format-zero-length" On "format"
        "A format is empty, though it has arguments."
        "int printf(const char *, ...);\nvoid f(void) { printf(\"\", 1); }";
    "format-security" On "format format=2"
        "A format is no literal and has no arguments, so a `%` in it reads memory."
        "int printf(const char *, ...);\nvoid f(char *text) { printf(text); }";
    "varargs" On ""
        "`va_start` doesn't name the last parameter, or that one is narrow or `register`, or `va_arg` asks for a type that promotion rules out."
        "float f(__builtin_va_list list) { return __builtin_va_arg(list, float); }";
    "sentinel" On ""
        "A call lacks the null pointer that ends its function's arguments."
        "void run(const char *, ...) __attribute__((sentinel));\nvoid f(void) { run(\"a\", \"b\"); }";
    "implicit-function-declaration" Error "implicit"
        "A function is called before it is declared. C89 took it to return `int`."
        "int f(void) { return helper(); }";
    "incompatible-library-redeclaration" On ""
        "A function of the C library is declared with another type."
        "int strlen(int);";
    "sizeof-pointer-memaccess" On "suspicious-memaccess"
        "The size given to `memset`, `memcpy` or their kin is that of the pointer."
        "void *memset(void *, int, __SIZE_TYPE__);\nvoid f(int *p) { memset(p, 0, sizeof p); }";
    "memset-transposed-args" On "suspicious-memaccess"
        "The value and the size of a `memset` look swapped."
        "void *memset(void *, int, __SIZE_TYPE__);\nvoid f(int *p) { memset(p, sizeof *p, 0); }";
    "suspicious-bzero" On "suspicious-memaccess"
        "`bzero` is given the size 0."
        "void bzero(void *, __SIZE_TYPE__);\nvoid f(int *p) { bzero(p, 0); }";
    "memsize-comparison" On ""
        "The size given to `memcmp` or its kin is a comparison, as a `)` stands too late."
        "int memcmp(const void *, const void *, __SIZE_TYPE__);\nint f(char *a, char *b) { return memcmp(a, b, 4 == 0); }";
    "fortify-source" On ""
        "A library call is given a size, or a string, that its destination can't hold."
        "char *strcpy(char *, const char *);\nvoid f(void) { char name[4]; strcpy(name, \"four\"); }";
    "builtin-memcpy-chk-size" On ""
        "A checked copy is given a size above its limit, so it always stops the program."
        "void f(char *a, char *b) { __builtin___memcpy_chk(a, b, 8, 4); }";
    "strncat-size" On ""
        "The limit of `strncat` isn't the room that is left in the destination."
        "char *strncat(char *, const char *, __SIZE_TYPE__);\nchar line[8];\nvoid f(char *s) { strncat(line, s, sizeof line); }";
    "strlcpy-strlcat-size" On ""
        "`strlcpy` or `strlcat` is given the size of the source."
        "__SIZE_TYPE__ strlcpy(char *, const char *, __SIZE_TYPE__);\nchar from[8];\nvoid f(char *to) { strlcpy(to, from, sizeof from); }";
    "free-nonheap-object" On ""
        "`free` is given a variable, an array or a function."
        "void free(void *);\nvoid f(void) { int n; free(&n); }";
    "absolute-value" On ""
        "`abs` or its kin is given an unsigned value, or one that it must convert first."
        "int abs(int);\nint f(double x) { return abs(x); }";
    "frame-address" Off "most"
        "A builtin is asked for the frame of a caller, which need not exist."
        "void *f(void) { return __builtin_return_address(1); }";
    "format-nonliteral" Off "format=2"
        "A format is no literal, so its arguments can't be checked."
        "int printf(const char *, ...);\nvoid f(char **formats) { printf(formats[0], 1); }";
    "missing-format-attribute" Off "format-nonliteral"
        "A function passes its format on to `vprintf` or its kin, and lacks the attribute that gets its own calls checked."
        "int vprintf(const char *, __builtin_va_list);\nvoid say(const char *format, __builtin_va_list list) { vprintf(format, list); }";
    "format-overflow" On "format fortify-source"
        "`sprintf` always writes more than its destination holds."
        "int sprintf(char *, const char *, ...);\nvoid f(int n) { char name[4]; sprintf(name, \"row%d\", n); }";
    "format-truncation" On "format fortify-source"
        "`snprintf` always cuts its text short."
        "int snprintf(char *, __SIZE_TYPE__, const char *, ...);\nvoid f(char *to, int n) { snprintf(to, 4, \"row%d\", n); }";
    "alloc-size" On ""
        "An allocation is too small for one object of the type that it is used as."
        "void *malloc(__SIZE_TYPE__);\ndouble *f(void) { return malloc(sizeof(float)); }";
    "assume" On ""
        "An assumption has a side effect, so it is ignored."
        "void f(int n) { __builtin_assume(n++); }";
    "alloca-with-align-alignof" On ""
        "`__builtin_alloca_with_align` takes bits, but is given the bytes of `alignof`."
        "void f(void) { __builtin_alloca_with_align(16, __alignof(double)); }";
    "sync-fetch-and-nand-semantics-changed" On ""
        "The `nand` builtins compute something else than they did before GCC 4.4."
        "void f(int *p) { __sync_fetch_and_nand(p, 1); }";
    "atomic-memory-ordering" On ""
        "An atomic operation is given a memory order that it can't have."
        "int f(int *p) { return __atomic_load_n(p, __ATOMIC_RELEASE); }";
    "builtin-assume-aligned-alignment" On ""
        "`__builtin_assume_aligned` is given more than the greatest alignment."
        ["--target=x86_64-linux-gnu"] "void *f(void *p) { return __builtin_assume_aligned(p, 1ull << 40); }";
    "nan-infinity-disabled" On ""
        "The code tests for NaN or infinity, or makes one, under flags that promise there is none."
        ["-ffast-math"] "int f(double x) { return __builtin_isnan(x); }";
    "builtin-requires-header" On ""
        "A function of `<stdio.h>` that takes a `FILE *` is declared without that header, so its type can't be right."
        "int fprintf(void *, const char *, ...);";
}
