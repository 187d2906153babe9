// args: -std=gnu23 -Wno-unused-value -Wno-unused-comparison
typedef typeof(nullptr) nullptr_t;
void uses(nullptr_t null, int *p, int n, bool b) {
    p = nullptr, p = null, b = null, null = 0, null = (void *)0, !null, null && n;
    p == null, null == 0, null == nullptr, (void *)0 == null, n ? p : null, n ? null : nullptr;
    (bool)null, (int *)null, (void)null, (nullptr_t)nullptr;
    n = null;
    null = p;
    null = 1;
    null < null;
    p < null;
    null == n;
    null + 1;
    n ? null : 0;
    (int)null;
    (float)null;
    (nullptr_t)p;
    (nullptr_t)0;
    undeclared();
}
