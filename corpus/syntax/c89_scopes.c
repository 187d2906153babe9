// args: -std=gnu89 -Wno-deprecated-non-prototype
typedef int size;
counter;
twice(n) { return 2 * n; }
/* Before C99 an `if` is no scope, and `restrict` is a name. */
int leaks(int restrict) {
    if (sizeof(enum { size = 2 })) {}
    return size * restrict;
}
