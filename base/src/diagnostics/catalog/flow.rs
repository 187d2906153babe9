//! Warnings that depend on the paths through a function.

rows! {
    "return-type" On "most"
        "A function with a result can reach its closing brace, and then its caller reads garbage."
        "int sign(int n) { if (n < 0) return -1; }";
    "invalid-noreturn" On ""
        "A function that is declared not to return can return."
        "_Noreturn void stop(void) {}";
    "return-stack-address" On "return-local-addr"
        "A function returns an address in one of its own variables, which are gone by then."
        "int *counter(void) { int n = 0; return &n; }";
    "infinite-recursion" Off "most"
        "Every path through a function calls it again."
        "int depth(int n) { return depth(n / 2) + 1; }";
    "uninitialized" Off "most"
        "A variable is read, and no path has given it a value."
        "float total(float x) { float sum; sum += x; return sum; }";
    "sometimes-uninitialized" Off "uninitialized"
        "One way out of a branch is sure to lead to a read of a variable that has no value. A `local` variable that some work-items set before a barrier counts as set."
        "int pick(int n) { int x; if (n) x = 1; return x; }";
    "conditional-uninitialized" Off ""
        "Some path reads a variable that has no value. The conditions on that path may exclude each other."
        "int pick(int a, int b) { int x; if (a) x = 1; return b ? x : 0; }";
    "uninitialized-const-pointer" Off "uninitialized"
        "A function gets a pointer to `const` that points to a variable without a value."
        "void show(const int *); void f(void) { int x; show(&x); }";
    "unsequenced" On "sequence-point"
        "One expression changes a variable, and changes or reads it again in no fixed order."
        "void put(int *a, int i) { a[i++] = i; }";
    "implicit-fallthrough" Off ""
        "Control runs on into a `case` or `default` label, with no `fallthrough` attribute to say that it should."
        "int f(int n) { switch (n) { case 0: n++; case 1: n++; } return n; }";
    "unreachable-code" Off "unreachable-code-aggressive"
        "Code can never run. What a macro, a named constant, `sizeof` or a number in parentheses rules out isn't reported."
        "void g(void); void f(void) { return; g(); }";
    "unreachable-code-loop-increment" Off "unreachable-code"
        "The step of a `for` loop can never run, so it is no loop."
        "int f(int *a) { for (int i = 0; i < 4; i++) return a[i]; return 0; }";
    "unreachable-code-fallthrough" Off "unreachable-code"
        "A `fallthrough` attribute can never be reached."
        "void f(int n) { switch (n) { case 0: return; __attribute__((fallthrough)); case 1: ; } }";
    "unreachable-code-break" Off "unreachable-code-aggressive"
        "A `break` can never run."
        "void f(int n) { switch (n) { case 0: return; break; } }";
    "unreachable-code-return" Off "unreachable-code-aggressive"
        "A `return` can never run."
        "int f(void) { for (;;) {} return 0; }";
    "tautological-overlap-compare" Off "tautological-compare"
        "Two comparisons of one variable are joined so that the result is always the same."
        "int f(int x) { return x != 1 || x != 2; }";
    "tautological-negation-compare" Off "tautological-compare"
        "A condition is joined with its own negation."
        "int f(int x) { return x && !x; }";
    "tautological-bitwise-compare" Off "tautological-compare"
        "A mask fixes the result of a comparison or a test."
        "int f(int x) { return (x & 4) == 3; }";
}
