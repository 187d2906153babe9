// args: -std=c17
/ void skipped(int parameter) { int unused; } // expect: error
struct kept { int member; };
int size = sizeof(struct kept);
