// args: -cl-std=CL1.2
// Clang's table of builtins is hidden by a user's overload; with its header, as here, it is not.
typedef struct { int key; } Pair;
__attribute__((overloadable)) Pair max(Pair a, Pair b) { return max(a.key, b.key) == a.key ? a : b; }
kernel void largest(global Pair *pairs) { pairs[0] = max(pairs[0], pairs[1]); }
