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
int scanf(const char *, ...);
void widths(long count, __SIZE_TYPE__ size, double weight, char *name) {
    const char *const named = "%d";
    printf("\t100%% %-4d\n", count); // expect: warning format
    printf("%s %08x", name, size); // expect: warning format
    scanf("%f", &weight); // expect: warning format
    printf("%d", weight); // expect: warning format
    printf("%" "d", count); // expect: warning format
    printf(named, count); // expect: warning format
}
