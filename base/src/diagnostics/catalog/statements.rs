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
    "empty-body" On ""
        "A `;` directly after the head is the whole body of an `if` or `switch`, or of a loop that something indented follows."
        "int f(int a) { if (a); return 0; }";
    "misleading-indentation" Off "all"
        "A statement is laid out as part of an `if`, `else` or loop without braces, but runs regardless."
        "void f(int a, int b) {\n    if (a)\n        a++;\n        b++;\n}";
    "for-loop-analysis" Off "most loop-analysis"
        "Nothing in a `for` loop changes the variables of its condition, or the body repeats the step."
        "void f(int n, int j) { for (int i = 0; i < n; j++) {} }";
    "declaration-after-statement" Off ""
        "A declaration follows a statement in its block, which C89 doesn't allow."
        "void f(int a) { a++; int b = a; }";
    "switch-enum" Off ""
        "A `switch` on an enumeration leaves an enumerator to its `default`."
        "enum side { LEFT, RIGHT };\nvoid f(enum side s) { switch (s) { case LEFT: default: break; } }";
    "switch-default" Off ""
        "A `switch` has no `default`."
        "void f(int n) { switch (n) { case 1: break; } }";
    "covered-switch-default" Off ""
        "A `switch` has a case for each enumerator and a `default`, which keeps `-Wswitch` from noticing a new one."
        "enum one { ONLY };\nvoid f(enum one o) { switch (o) { case ONLY: default: break; } }";
    "switch-bool" On "all"
        "The condition of a `switch` is a truth value."
        "void f(int n) { switch (n > 1) { case 1: break; } }";
    "enum-compare-switch" On "enum-compare"
        "A case is a value of another enumeration than the condition."
        ["-std=c23"] "enum a : int { A };\nenum b : int { B };\nvoid f(enum a v) { switch (v) { case B: break; } }";
    "unmatched-constant-switch" On ""
        "The condition of a `switch` is a constant that no case matches, and there is no `default`."
        "void f(void) { switch (sizeof(char)) { case 4: break; } }";
    "invalid-gnu-asm-cast" Error ""
        "An `asm` operand that must be an object is a cast of one."
        ["--target=x86_64-linux-gnu"] "void f(int n) { __asm__(\"\" : \"=r\"((unsigned)n)); }";
    "asm-operand-widths" On "asm"
        "On AArch64, an `asm` template names a 64-bit register for a narrower operand, whose upper bits are unspecified."
        ["--target=aarch64-linux-gnu"] "void f(int n) { __asm__(\"neg %0, %0\" : \"+r\"(n)); }";
}
