// args:
#define SWAP(first, second) second first
SWAP(
#pragma pack(push, 1) // expect: warning embedded-directive
    struct tight { char c; int i; };
#pragma pack(pop) // expect: warning embedded-directive
    , struct loose { char c; int i; };)
_Static_assert(sizeof(struct tight) == 5 && sizeof(struct loose) == 8, "each pragma stays in its place");
