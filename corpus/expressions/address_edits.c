// args:
void take(int *);
struct flags { int whole, bit : 1; };
int *edits(int plain, register int fast, const int fixed, struct flags flags) {
    take(plain); // expect: error
    take(flags.whole); // expect: error
    take(flags.bit); // expect: error
    take(fast); // expect: error
    take(fixed); // expect: error
    return plain; // expect: error
}
