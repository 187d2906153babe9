// args: -Wformat=2
typedef __builtin_va_list va_list;
int printf(const char *, ...), vprintf(const char *, va_list), scanf(const char *, ...);
int sprintf(char *, const char *, ...), snprintf(char *, __SIZE_TYPE__, const char *, ...);
void listed(const char *format, va_list list) { vprintf(format, list); } // expect: warning missing-format-attribute
void open(const char *format, ...) { va_list list; __builtin_va_start(list, format); vprintf(format, list); } // expect: warning missing-format-attribute
__attribute__((format(printf, 1, 0))) void marked(const char *format, va_list list) { vprintf(format, list); }
void passed(const char *format, int n) { printf(format, n); } // expect: warning missing-format-attribute
void computed(const char *format, int n) { printf(format, n + 1); } // expect: warning format-nonliteral
void loaded(const char **format, va_list list) { vprintf(*format, list); } // expect: warning format-nonliteral
void sizes(int n, double x, char *s) {
    char four[4];
    sprintf(four, "abc%d", n); // expect: warning format-overflow
    sprintf(four, "ab%d", n);
    sprintf(four, "%f", x); // expect: warning format-overflow
    sprintf(four, "%.1f", x);
    sprintf(four, "%4s", s); // expect: warning format-overflow
    sprintf(four, "%g", x);
    snprintf(s, 4, "abcd"); // expect: warning format-truncation
    snprintf(s, 5, "abcd");
    snprintf(s, 0, "abcd");
    scanf("%4s", four); // expect: warning fortify-source
    scanf("%3s", four);
    scanf("%4c", four);
}
void twice(const char *format, va_list list) {
    vprintf(format, list); // expect: warning missing-format-attribute
    vprintf(format, list);
}
void second_hand(const char *format, va_list list) { twice(format, list); } // expect: warning missing-format-attribute
void through_wrapper(void) {
    open("%d", 1);
    open("%s", 1); // expect: warning format
}
