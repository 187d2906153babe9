// args: -std=gnu23 --target=x86_64-linux-gnu -fblocks -w
// One of most sorts of node, for the tests of the exports.
typedef struct { int tag; union { int whole; float part; }; unsigned flag : 1; } value;
typedef const int *(*lookup)(int keys[], ...);
typedef float lanes __attribute__((ext_vector_type(4)));
typedef _BitInt(9) narrow;
typedef _Atomic(int) shared;
typedef int *_Nonnull sure;
enum colour : short { RED = 1, GREEN };
struct outer { struct { int cells[3]; } inner; };
static_assert(sizeof(enum colour) == 2, "short");
;
int sparse[6] = {[1] = 1, [3 ... 4] = 2};
const char *text = "quote \" backslash \\ newline \n byte \xff";
__attribute__((visibility("hidden"), annotate("note"), sentinel)) void marked(int, ...);

/**
 * \brief Uses \p n, <b>always</b>.
 * \param[in] n The count.
 * \code
 * everything(1);
 * \endcode
 */
int everything(int n, value v, lanes l, struct outer o) {
    __label__ again;
    int variable[n];
    struct outer updated = {.inner = o.inner, .inner.cells[1] = 2};
    int (^block)(int) = ^(int x) { return x + n; };
    void *place = &&again;
again:
    for (;;) break;
    while (n--) continue;
    do n += 'a'; while (false);
    switch (n) { case 1 ... 2: [[fallthrough]]; default: goto again; }
    if (n) goto *place; else __asm__("" : "+r"(n));
    n = _Generic(n, int: 1, default: 2) + (n ?: 2) + ({ int copy = v.whole; copy; }) + (int)l.x;
    n = __builtin_offsetof(struct outer, inner.cells[2]) + sizeof variable + alignof(struct { long l; });
    return __builtin_expect(n, 0) + __builtin_types_compatible_p(int, long) + __func__[0] + 1.5f + (int){1};
}
