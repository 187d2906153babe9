// args: --target=x86_64-linux-gnu
typedef int ints __attribute__((vector_size(16)));
typedef unsigned char bytes __attribute__((vector_size(4)));
typedef float floats __attribute__((vector_size(16)));
#define A (ints){1, -2, 3, 4}
#define B (bytes){200, 100, 1, 0}
#define F (floats){1.5f, -2, 3}
#define SUM __builtin_reduce_add

static const ints sizes = __builtin_elementwise_abs(A);
floats lengths = __builtin_elementwise_abs(F), fused = __builtin_elementwise_fma(F, F, F);
floats roots = __builtin_elementwise_sqrt(F); // expect: error
ints undefined = __builtin_elementwise_clzg((ints){0}); // expect: error

_Static_assert(SUM(A) == 6 && SUM(sizes) == 10 && __builtin_reduce_mul(A) == -24, "");
_Static_assert(__builtin_reduce_min(A) == -2 && __builtin_reduce_max(B) == 200, "");
_Static_assert(__builtin_reduce_xor(B) == 173 && __builtin_reduce_or(A) == -1 && !__builtin_reduce_and(B), "");
_Static_assert(SUM(A * A + 1) == 34 && SUM(-A) == -6 && SUM(~A) == -10 && SUM(A > 0) == -3, "");
_Static_assert(SUM(__builtin_shufflevector(A, sizes, 5, 3)) == 6, "");
_Static_assert(SUM(__builtin_convertvector(F, ints)) == 2, "");
_Static_assert(__builtin_reduce_max((ints)F) == 0x40400000, "");
_Static_assert(__builtin_reduce_max(__builtin_elementwise_add_sat(B, B)) == 255, "");
_Static_assert(SUM(__builtin_elementwise_sub_sat(B, (bytes){150, 150, 150, 150})) == 50, "");
_Static_assert(SUM(__builtin_elementwise_max(A, -A)) == 10 && SUM(__builtin_elementwise_popcount(B)) == 7, "");
_Static_assert(SUM(__builtin_elementwise_ctzg((ints){8}, A)) == 8, "");
_Static_assert(__builtin_elementwise_fshl(0x12345678u, 0x9abcdef0u, 40u) == 0x3456789a, "");
_Static_assert(__builtin_elementwise_fshr(0x12345678u, 0x9abcdef0u, 8u) == 0x789abcde, "");
_Static_assert(__builtin_elementwise_fshr(1u, 2u, 0u) == 2 && __builtin_elementwise_add_sat(2147483647, 1) == 2147483647, "");
