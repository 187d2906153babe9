// args: -Wunknown-pragmas
#pragma pack(push, 1)
struct tight { char c; int i; };
#pragma pack(pop)
struct loose { char c; int i; };
_Static_assert(sizeof(struct tight) == 5 && sizeof(struct loose) == 8, "");
#pragma STDC FP_CONTRACT ON
#pragma GCC visibility push(default)
#pragma GCC visibility pop
#pragma frobnicate // expect: warning unknown-pragmas
#pragma pack(sideways) // expect: warning ignored-pragmas
int sum(int n) {
    _Pragma("nounroll") do n--; while (n);
#pragma unroll 2 + // expect: error
    for (;;) break;
    return n;
}
