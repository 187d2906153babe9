// args: --target=x86_64-linux-gnu
int printf(const char *, ...);
int scanf(const char *, ...);
void note(int level, const char *format, ...) __attribute__((format(printf, 2, 3)));
const char *translate(const char *) __attribute__((format_arg(1)));
static const char fixed[] = "%s";
enum kind { FIRST };

void print(int i, long l, unsigned long size, char c, float f, char *s, void *p, enum kind k) {
    printf("%d %u %x %hhd %hd %c %d %d\n", i, i, c, i, i, i, c, k);
    printf("%ld %zu %td %jd %f %lf %s %p %p %%\n", l, size, l, l, f, f, s, p, s);
    printf("%d", l); // expect: warning format
    printf("%ld", i); // expect: warning format
    printf("%lld", l); // expect: warning format
    printf("%zu", i); // expect: warning format
    printf("%f", i); // expect: warning format
    printf("%d", f); // expect: warning format
    printf("%Lf", f); // expect: warning format
    printf("%s", i); // expect: warning format
    printf("%s", &i); // expect: warning format
    printf("%p", l); // expect: warning format
    printf("%x", p); // expect: warning format
    printf("%d %d",
           i,
           s); // expect: warning format
    printf("%*.*s", i, i, s);
    printf("%.*s", size, s); // expect: warning format
    printf("%2$s %1$d", i, s);
    printf("%2$s %d", i, s); // expect: warning format
    printf("%d %d", i); // expect: warning format-insufficient-args
    printf("%d", i, i); // expect: warning format-extra-args
    printf("%y", i); // expect: warning format-invalid-specifier
    printf("100%"); // expect: warning format
    printf("a\0b"); // expect: warning format
    printf("%#d", i); // expect: warning format
    printf("%0s", s); // expect: warning format
    printf("%.2c", c); // expect: warning format
    printf("%-05d", i); // expect: warning format
    printf("%hs", s); // expect: warning format
    printf("%m");
    printf("%s", p); // expect: warning format
    printf("%hhd", (short)i); // expect: warning format
    printf("");
    printf(s); // expect: warning format-security
    printf(s, i);
    printf(fixed, i); // expect: warning format
    printf(i ? "%d" : "none", i);
    printf(i ? "%d" : "%s", i); // expect: warning format
    printf(translate("%s"), i); // expect: warning format
    note(1, "%d", s); // expect: warning format
}

void scan(int i, long l, float f, double d, char *s, const int *fixed_place) {
    scanf("%d %u %ld %f %lf %9s %[^]a-z] %*d %c %n", &i, &i, &l, &f, &d, s, s, s, &i);
    scanf("%ms", &s);
    scanf("%d", i); // expect: warning format
    scanf("%d", &l); // expect: warning format
    scanf("%f", &d); // expect: warning format
    scanf("%s", &s); // expect: warning format
    scanf("%d", fixed_place); // expect: warning format
    scanf("%[a-z", s); // expect: warning format
    scanf("%0d", &i); // expect: warning format
}
