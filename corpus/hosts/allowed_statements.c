// args: -Wall -Werror=unused-variable
// rcfe: allow(unused-variable, parentheses) the whole function
int first(int n) {
    int idle;
    if (n = 1) return 0;
    return n;
}

// rcfe: allow(unused) a group, in each use of a macro
#define IDLE int idle

int second(int n) {
    IDLE;
    /* rcfe: allow(unused-variable) */
    if (n) {
        int a;
    } else {
        int b;
    }
    int c; // expect: error
    // rcfe: allow(parentheses)
    do n++; while (n = 0);
    if (n = 2) n++; // expect: warning parentheses
    int d; // rcfe: allow(parentheses) names another // expect: error
    char e[] = "// rcfe: allow(unused-variable)"; // expect: error
    return n;
}

int third(void) {
    return missing; // rcfe: allow(all) silences no error // expect: error
}
