//! Warnings about declarations and values that nothing uses.

rows! {
    "unused-variable" Off "unused"
        "Nothing names a local variable, or a `static` one in the main file."
        "void f(void) { int count; }";
    "unused-const-variable" Off "unused-variable"
        "Nothing names a `static const` variable in the main file."
        "static const int limit = 4;";
    "unused-but-set-variable" Off "unused"
        "A local variable is only assigned to or counted up."
        "void f(void) { int count = 0; count++; }";
    "unused-parameter" Off "extra"
        "Nothing names a parameter of a definition."
        "void f(int count) {}";
    "unused-but-set-parameter" Off "extra"
        "A parameter is only assigned to, which its caller never sees."
        "void f(int count) { count = 1; }";
    "unused-function" Off "unused"
        "Nothing names a `static` function. One that is `inline` in a header is exempt."
        "static void helper(void) {}";
    "unused-label" Off "unused"
        "Nothing jumps to a label."
        "void f(void) { done: return; }";
    "unused-local-typedef" Off "unused unused-local-typedefs"
        "Nothing names a typedef in a function."
        "void f(void) { typedef int number; }";
    "unused-value" On "unused"
        "A statement only computes a value. A cast to `void` says that this is meant."
        "void f(int *p) { *p++; }";
    "unused-comparison" On "unused-value"
        "A comparison stands as a statement, often in place of an assignment."
        "void f(int a) { a == 1; }";
    "unused-result" On "unused-value"
        "A call ignores a result that is marked `warn_unused_result` or `[[nodiscard]]`."
        "int save(void) __attribute__((warn_unused_result));\nvoid f(void) { save(); }";
    "unevaluated-expression" On "unused-value"
        "A side effect stands under `sizeof` or in what `_Generic` selects by, where it never happens."
        "int f(int a) { return sizeof(a++); }";
    "unneeded-internal-declaration" Off "unused-function unused-template"
        "A `static` function or variable is named only by itself or under `sizeof`."
        "static int down(int n) { return n ? down(n - 1) : 0; }";
    "unreachable-code-generic-assoc" On "unreachable-code"
        "A `_Generic` has a qualified or array type, which no value has."
        "int f(const int n) { return _Generic(n, const int: 1, default: 0); }";
}
