// args: --target=x86_64-linux-gnu
// Attributes that make a type.
#define SAME(a, b) _Static_assert(__builtin_types_compatible_p(a, b), "")
typedef int byte __attribute__((mode(QI)));
typedef unsigned word __attribute__((__mode__(__word__)));
typedef int wide __attribute__((mode(TI)));
typedef unsigned tiny __attribute__((mode(byte)));
typedef float precise __attribute__((mode(DF)));
typedef _Complex float quad __attribute__((mode(TC)));
enum __attribute__((mode(HI))) level { LOW, HIGH };
SAME(byte, signed char);
SAME(word, unsigned long);
SAME(wide, __int128);
SAME(tiny, unsigned char);
SAME(precise, double);
_Static_assert(sizeof(quad) == 32 && sizeof(enum level) == 2, "");
typedef int unknown_mode __attribute__((mode(ZI))); // expect: error
typedef float mixed_mode __attribute__((mode(SI))); // expect: error
typedef int *pointer_mode __attribute__((mode(SI))); // expect: error
typedef int vector_mode __attribute__((mode(V4SI))); // expect: warning deprecated-attributes

typedef short lanes __attribute__((vector_size(16)));
typedef __attribute__((ext_vector_type(3))) float triple;
_Static_assert(sizeof(lanes) == 16 && sizeof(triple) == 16 && sizeof(vector_mode) == 16, "");
typedef int ragged __attribute__((vector_size(6))); // expect: error
typedef int empty __attribute__((vector_size(0))); // expect: error
typedef int *pointers __attribute__((vector_size(16))); // expect: error
typedef _Bool flags __attribute__((vector_size(16))); // expect: error
typedef float matrix __attribute__((matrix_type(2, 2))); // expect: error

typedef int __attribute__((address_space(1))) far;
typedef far __attribute__((address_space(2))) farther; // expect: error
typedef far __attribute__((address_space(1))) as_far; // expect: warning duplicate-decl-specifier
typedef int __attribute__((address_space(-1))) negative; // expect: error

int *_Nonnull certain;
int _Nonnull plain; // expect: error
int *_Nonnull _Nullable undecided; // expect: error
int *_Nonnull _Nonnull insistent; // expect: warning nullability
_Nonnull int *early; // expect: error

typedef void __attribute__((ms_abi)) windows(void);
_Static_assert(!__builtin_types_compatible_p(windows, void(void)), "");
SAME(void __attribute__((sysv_abi)) (void), void(void));
void both(void) __attribute__((ms_abi, preserve_most)); // expect: error
void pops(void) __attribute__((stdcall)); // expect: warning ignored-attributes
void variadic(int, ...) __attribute__((vectorcall)); // expect: error
int stops __attribute__((noreturn)); // expect: warning ignored-attributes
void (*handler)(void) __attribute__((noreturn));
void registers(int) __attribute__((regparm(7))); // expect: error
