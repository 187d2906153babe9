// args: -std=gnu17 --target=x86_64-linux-gnu -ferror-limit=0
int tentative; int tentative; int tentative = 1; extern int tentative;
int defined = 1; int defined = 2; // expect: error
int changes_type; long changes_type; // expect: error
int changes_qualifier; const int changes_qualifier; // expect: error
int becomes_static; static int becomes_static; // expect: error
static int stays_static; extern int stays_static;
static int loses_static; int loses_static; // expect: error
int becomes_thread; _Thread_local int becomes_thread; // expect: error
int becomes_function; int becomes_function(void); // expect: error
int becomes_type; typedef int becomes_type; // expect: error
typedef int same_type; typedef signed same_type;
typedef int other_type; typedef long other_type; // expect: error
typedef int open_array[]; typedef int open_array[2]; // expect: error
enum { CONSTANT }; int CONSTANT; // expect: error
int VARIABLE; enum { VARIABLE }; // expect: error
enum { TWICE, TWICE }; // expect: error
extern int sized[]; int sized[3]; extern int sized[];
_Static_assert(sizeof sized == 12, "");
extern int resized[2]; int resized[3]; // expect: error
int by_initializer[] = {1, 2}; extern int by_initializer[2];
int (*composite)[]; int (*composite)[4];
_Static_assert(sizeof *composite == 16, "");
int never_sized[]; // expect: warning tentative-definition-array
static int static_never_sized[]; // expect: warning tentative-definition-array
struct late completed_later; struct late { int a; };
struct never never_completed; // expect: error
static struct static_late static_completed_later; struct static_late { int a; };
struct never initialized_incomplete = {1}; // expect: error
extern void external_void;
void plain_void; // expect: error
extern int initialized_extern = 1; // expect: warning extern-initializer
extern const int initialized_constant = 1; // expect: warning extern-initializer
enum color { RED }; enum color as_unsigned; unsigned as_unsigned;
enum color as_int; int as_int; // expect: error
void body(void) {} void body(void) {} // expect: error
int result(void); long result(void); // expect: error
int const_result(void); const int const_result(void); // expect: error
int count(int); int count(int, int); // expect: error
int variadic(int); int variadic(int, ...); // expect: error
int qualifiers(const int, int[]); int qualifiers(int, int *restrict);
int pointee(const int *); int pointee(int *); // expect: error
static int internal(void); int internal(void) { return 0; }
int external(void); static int external(void); // expect: error
int promotable(); int promotable(char); // expect: warning deprecated-non-prototype // expect: error
int single(); int single(float); // expect: warning deprecated-non-prototype // expect: error
int open_ended(); int open_ended(int, ...); // expect: warning deprecated-non-prototype // expect: error
int keeps_prototype(int); int keeps_prototype(); // expect: warning deprecated-non-prototype
int uses_prototype(void) { return keeps_prototype(1, 2); } // expect: error
int defined_empty() { return 0; } int defined_empty(int); // expect: warning deprecated-non-prototype
int declared_first(int); int declared_first() { return 0; } // expect: error
extern inline __attribute__((gnu_inline)) int replaced(void) { return 0; } int replaced(void) { return 1; }
inline int inline_twice(void) { return 0; } inline int inline_twice(void) { return 0; } // expect: error
inline int counter(void) { static int calls; return ++calls; } // expect: warning static-local-in-inline
void parameter_again(int a) { int a; } // expect: error
void parameter_hidden(int a) { { int a; } }
void local_twice(void) { int a; int a; } // expect: error
void local_then_extern(void) { int local; extern int local; } // expect: error
void extern_then_local(void) { extern int outer; int outer; } // expect: error
void extern_twice(void) { extern int outer; extern int outer; }
void extern_elsewhere(void) { extern long outer; } // expect: error
void extern_initialized(void) { extern int initialized = 1; } // expect: error
void inner_function(void) { int hidden_function(int); }
long hidden_function(int); // expect: error
void inner_size(void) { extern int sized_inside[3]; }
extern int sized_inside[];
int size_out_of_sight = sizeof sized_inside; // expect: error
static int hidden_static;
void hides_static(void) { int hidden_static; { extern int hidden_static; } }
void extern_before_static(void) { extern int later_static; }
static int later_static; // expect: error
int overloaded(int) __attribute__((overloadable)); int overloaded(float) __attribute__((overloadable));
long overloaded(int) __attribute__((overloadable)); // expect: error
int overloaded(float); // expect: error
int overloaded(char *); int overloaded(long *); // expect: error
int overloaded_empty() __attribute__((overloadable)); // expect: error
int overloaded_any(...) __attribute__((overloadable));
int unmarked(int); int unmarked(int) __attribute__((overloadable)); // expect: error
int strlen(int); // expect: warning incompatible-library-redeclaration
void *memcpy(void *, const void *, unsigned long);
static int abs(long a) { return a; }
int __builtin_clz(unsigned a) { return a; } // expect: error
int labelled(void) asm("one"); int labelled(void) asm("other"); // expect: error
void __attribute__((ms_abi)) convention(void); void convention(void);
void late_convention(void); void __attribute__((ms_abi)) late_convention(void); // expect: error
typedef union { int *a; long *b; } __attribute__((transparent_union)) either;
void transparent(either); void transparent(long *);
int printf; // expect: error
extern _Alignas(8) int realigned; _Alignas(16) int realigned; // expect: error
extern _Alignas(8) int unaligned; int unaligned = 1; // expect: error
extern _Alignas(8) int aligned; _Alignas(8) int aligned = 1;
void registers(void) { register int a asm("rbx"); register int b asm("nowhere"); } // expect: error
register int reserved asm("eax"); // expect: error
register float floating asm("rsp"); // expect: error
__attribute__((target("default"))) int versioned(void) { return 0; }
__attribute__((target("avx2"))) int versioned(void) { return 1; }
char *sized_copy(char *to); char *sized_copy(char *const to __attribute__((pass_object_size(0)))) __attribute__((overloadable));
long __builtin_expect(long, long); _Static_assert(__builtin_expect(1, 1), "");
