// args: -std=gnu17 -Wno-unused-value
struct opaque;
void selections(const int n, int a[2], int length) {
    _Static_assert(_Generic(n, int: 1, default: 0), "");
    _Static_assert(_Generic("a", char *: 1, default: 0), "");
    _Static_assert(_Generic(1.0f, double: 0, default: 1), "");
    _Generic(n, int: length) = 1;
    _Generic(n, float: 1); // expect: error
    _Generic(n, int: 1, signed: 2); // expect: error
    _Generic(n, default: 1, default: 2); // expect: error
    _Generic(n, int(void): 1, default: 2); // expect: error
    _Generic(n, int (*)[length]: 1, default: 2); // expect: error
    _Generic(n, int: 1, default: missing); // expect: error
}
