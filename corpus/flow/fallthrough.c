// args: --target=x86_64-linux-gnu -std=c23 -Wimplicit-fallthrough -Wunreachable-code-fallthrough
[[noreturn]] void fail(void);
int falls(int n) {
    switch (n) {
    case 0:
    case 1:
        n++;
    case 2: // expect: warning implicit-fallthrough
        if (n) break;
    case 3: // expect: warning implicit-fallthrough
        n++;
        [[fallthrough]];
    case 4:
        if (n) { [[fallthrough]]; } else return 0;
    case 5:
        fail();
    case 6:
        return 1;
        [[fallthrough]]; // expect: warning unreachable-code-fallthrough
    case 7:;
    default: // expect: warning implicit-fallthrough
        break;
    }
    return n;
}
