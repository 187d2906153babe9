// args: -Wall
int printf(const char *, ...);
void edges(_Bool is_set, int n) {
    static const char cut[3] = "%d ", whole[4] = "%d ";
    printf("");
    printf("", n); // expect: warning format-zero-length
    printf("%2$d %1$d", n, n);
    printf("%3$d %1$d", n); // expect: warning format
    printf("%.*s"); // expect: warning format
    printf("%.*s", n); // expect: warning format-insufficient-args
    printf("%c", n);
    printf("%c", is_set); // expect: warning format
    printf("%d", is_set);
    printf(whole, n);
    printf(cut, n); // expect: warning format
}
