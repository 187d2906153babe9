// args: -std=gnu17 --target=x86_64-linux-gnu
struct Pair { int first, second; };
void nothing(void);
int missing(void) { return; } // expect: error
void unwanted(void) { return 1; } // expect: error
void forwarded(void) { return nothing(); }
int mismatched(struct Pair pair) { return pair; } // expect: error
int outside = ({ 1; }); // expect: error
void conditions(struct Pair pair) {
    if (pair) {} // expect: error
    while (({ if (pair.first) break; 1; })) {}
    while (nothing()) {} // expect: error
    for (int i = 0; pair; i++) {} // expect: error
    for (int i = 0; i < 2; i++) { int i = 5; pair.first = i; }
    pair.first = i; // expect: error
    pair = ({ nothing(); pair; });
    pair.first = ({ nothing(); }); // expect: error
}
