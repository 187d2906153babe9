// args: -cl-std=CL1.2
typedef struct { int key; } Pair;
kernel void rotate(global int *values) { values[0] = 0; } // expect: warning builtin-name
static float step(float x) { return x + 1; } // expect: warning builtin-name
__attribute__((overloadable)) Pair max(Pair a, Pair b) { return a.key > b.key ? a : b; }
int ctz(int n) { return n; }
int lengths(int length) { int dot = length; return dot; }
