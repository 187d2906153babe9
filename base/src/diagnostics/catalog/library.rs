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
    "format-zero-length" Off "format"
        "A format is empty."
        "int printf(const char *, ...);\nvoid f(void) { printf(\"\"); }";
    "format-security" On "format format=2"
        "A format is no literal and has no arguments, so a `%` in it reads memory."
        "int printf(const char *, ...);\nvoid f(char *text) { printf(text); }";
    "varargs" On ""
        "`va_start` doesn't name the last parameter, or `va_arg` asks for a type that promotion rules out."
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
}
