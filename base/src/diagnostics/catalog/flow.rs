//! Warnings that depend on the paths through a function.

rows! {
    "return-type" On "most"
        "A function with a result can reach its closing brace, and then its caller reads garbage."
        "int sign(int n) { if (n < 0) return -1; }";
    "invalid-noreturn" On ""
        "A function that is declared not to return can return."
        "_Noreturn void stop(void) {}";
}
