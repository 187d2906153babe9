//! Warnings about statements.

rows! {
    "return-mismatch" Error "return-type"
        "A `return` has a value in a `void` function, or lacks one in another."
        "int f(void) { return; }";
    "switch" On "all"
        "A `switch` on an enumeration misses an enumerator and has no `default`, or a case can never match."
        "enum side { LEFT, RIGHT };\nvoid f(enum side s) { switch (s) { case LEFT: break; } }";
    "empty-case-range" On ""
        "A case range ends before it starts, so it matches nothing."
        "void f(int n) { switch (n) { case 9 ... 1: break; } }";
    "dangling-else" On "parentheses"
        "An `else` follows two `if`s without braces. It belongs to the inner one."
        "int f(int a, int b) { if (a) if (b) return 1; else return 2; return 0; }";
}
