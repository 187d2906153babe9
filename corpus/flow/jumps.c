// args: --target=x86_64-linux-gnu -Wunreachable-code -Wuninitialized
// The rarer ways from one place to another are all in the graph.
int next(void);
int threaded(int code) {
    static void *const table[] = { &&add, &&stop };
    static char low = 300; // expect: warning constant-conversion
    int total;
    goto *table[code];
add:
    return total + low; // expect: warning uninitialized
stop:
    next();
} // expect: warning return-type
int assembled(void) {
    int set;
    asm goto("" : "=r"(set) : : : taken);
    return set;
taken:
    return next();
}
int in_expression(int n) {
    while (({ do n--; while (next()); n; })) next();
    n = ({ if (n) return 1; next(); }) ?: ({ return 2; 0; }); // expect: warning unreachable-code
    return n;
}
int into_loop(int n) {
    goto inside;
    for (;;) {
        next();
    inside:
        if (n--) return n;
    }
}
