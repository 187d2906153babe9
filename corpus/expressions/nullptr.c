// args: -std=gnu23 -Wno-unused-value -Wno-unused-comparison
typedef typeof(nullptr) nullptr_t;
void uses(nullptr_t null, int *p, int n, bool b) {
    p = nullptr, p = null, null = 0, null = (void *)0;
    p == null, null == 0, null == nullptr, (void *)0 == null, n ? p : null, n ? null : nullptr;
    (bool)null, (int *)null, (void)null, (nullptr_t)nullptr;
    n = null; // expect: error
    null = p; // expect: error
    null = 1; // expect: error
    null < null; // expect: error
    p < null; // expect: error
    null == n; // expect: error
    null + 1; // expect: error
    n ? null : 0; // expect: error
    (int)null; // expect: error
    (float)null; // expect: error
    (nullptr_t)p; // expect: error
    (nullptr_t)0;
    undeclared(); // expect: error
}
