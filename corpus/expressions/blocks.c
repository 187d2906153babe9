// args: -std=gnu17 -fblocks -Wno-unused-value -Wno-unused-comparison
void blocks(int n, void *v, int *p) {
    __block int shared;
    static int lasting;
    int array[2];
    int (^add)(int) = ^(int x) { int own; own = x; shared = 1; lasting = 2; return own + n; };
    void (^other)(void) = 0;
    add(1), add == 0, add == v, v = add, add = v, n ? add : 0, n ? add : v, !add, (void *)add;
    ^{ n = 1; }; // expect: error
    ^{ ^{ n++; }; }; // expect: error
    ^{ array[0]; }; // expect: error
    ^{ sizeof array; };
    add(); // expect: error
    other = add; // expect: error
    add = n; // expect: error
    p = add; // expect: error
    add == other; // expect: error
    add < add; // expect: error
    add + 1; // expect: error
    *add; // expect: error
}
