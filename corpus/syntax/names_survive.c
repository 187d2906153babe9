// args: -std=c17
enum mode { idle, busy done, gone };        // expect: error
flaot scale(int factor, unit *u);           // expect: error
int shift(int by int from) {                // expect: error
    return by + from + done + gone;
}

int survives(int n) {
    int a = 1 +, b = 2;                     // expect: error
    int c = ] 3 ] 4, d = 4;                 // expect: error
    vector v = {1, 2};                      // expect: error
    vector *w = (vector *)&v;               // expect: error
    int table[] = {1, 2 3};                 // expect: error
    n = a b;                                // expect: error
    n = int + 1;                            // expect: error
    if (n) int e = 1;                       // expect: error
    int inner(int x) { return x; }          // expect: error
    switch (n) {
    case 1 n++;                             // expect: error
    }
    else n = 0;                             // expect: error
    return a + b + c + d + v.x + w->y + table[0] + inner(1);
}
int value { return 0; }                     // expect: error
int checked = nothing;                      // expect: error
