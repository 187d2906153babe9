// args: -std=gnu89
char decimal_is_signed_long[sizeof 2147483648 == sizeof(long) ? 1 : -1];
int implicit(void) {
    strlen("a"); // expect: warning implicit-function-declaration
    return anything(1, 2.0f);
}
