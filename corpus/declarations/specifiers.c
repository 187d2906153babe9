// args: -std=gnu17 --target=x86_64-linux-gnu -ferror-limit=0
long unsigned long int any_order;
int long signed const static volatile also_any_order = 1;
long double _Complex wide_complex;
_Complex short complex_integer;
_Complex plain_complex; // expect: warning
unsigned __int128 huge;
__uint128_t also_huge;
long long long too_long; // expect: error
short long undecided; // expect: error
short short twice_short; // expect: warning duplicate-decl-specifier
signed unsigned both_signs; // expect: error
unsigned unsigned twice_unsigned; // expect: warning duplicate-decl-specifier
unsigned float unsigned_float; // expect: error
long float long_float; // expect: error
long char long_char; // expect: error
short double short_double; // expect: error
long long double long_long_double; // expect: error
int float two_types; // expect: error
int int twice_int; // expect: error
signed _Bool signed_bool; // expect: error
_Complex _Bool complex_bool; // expect: error
_Complex void *complex_void; // expect: error
_Imaginary float imaginary; // expect: error
typedef int number;
number long long_typedef; // expect: error
number int typedef_and_int; // expect: error
struct first { int a; } struct second { int b; } missing_semicolon; // expect: error
static extern int two_classes; // expect: error
static static int twice_static; // expect: warning duplicate-decl-specifier
typedef static int static_typedef; // expect: error
extern typedef int extern_typedef; // expect: error
typedef _Thread_local int thread_typedef; // expect: error
static _Thread_local int per_thread;
__thread extern int thread_first;
auto int automatic_global; // expect: error
register int register_global; // expect: error
register long stack_pointer asm("rsp");
inline int inline_variable; // expect: error
_Noreturn int noreturn_variable; // expect: error
inline typedef int inline_typedef; // expect: error
inline inline int twice_inline(void); // expect: warning duplicate-decl-specifier
const const int twice_const = 1; // expect: warning duplicate-decl-specifier
restrict int restricted_int; // expect: error
int *restrict restricted_pointer;
void (*restrict restricted_function)(void); // expect: error
typedef int *pointers[2];
restrict pointers restricted_elements;
typedef void action(void);
const action qualified_function; // expect: warning ignored-qualifiers
implicit_int; // expect: error
const implicit_const = 1; // expect: error
int; // expect: warning missing-declarations
const struct only_tag; // expect: warning missing-declarations
static struct static_tag { int a; }; // expect: warning missing-declarations
typedef struct unnamed_typedef { int a; }; // expect: warning missing-declarations
struct { int a; }; // expect: warning missing-declarations
enum { LONE };
inline struct inline_tag; // expect: error
numbr misspelt; // expect: error
first without_keyword; // expect: error
uint32_t without_header; // expect: error
int storage_parameter(static int a); // expect: error
int register_parameter(register int a);
int inline_parameter(inline int a); // expect: error
struct storage_member { static int a; }; // expect: error
struct inline_member { inline int a; }; // expect: error
int storage_in_type_name = sizeof(int static); // expect: error
_Atomic(int) atomic_int;
_Atomic int *_Atomic atomic_pointer;
_Atomic(const int) atomic_const; // expect: error
_Atomic(int[2]) atomic_array; // expect: error
_Atomic(_Atomic(int)) atomic_atomic; // expect: error
_Atomic(struct nowhere) *atomic_incomplete; // expect: error
_Atomic action *atomic_function; // expect: error
unsigned _BitInt(1) one_bit;
_BitInt(1) signed_one_bit; // expect: error
_BitInt(0) no_bits; // expect: error
_BitInt(-1) negative_bits; // expect: error
_BitInt(1 << 24) too_many_bits; // expect: error
long _BitInt(8) long_bits; // expect: error
_Alignas(16) int aligned;
_Alignas(0) int unchanged;
_Alignas(double) char as_double;
_Alignas(1) _Alignas(8) int strictest;
_Alignas(3) int odd_alignment; // expect: error
_Alignas(1) int underaligned; // expect: error
_Alignas(struct nowhere) int as_incomplete; // expect: error
_Alignas(8) typedef int aligned_typedef; // expect: error
_Alignas(8) void aligned_function(void); // expect: error
void aligned_parameter(_Alignas(8) int a); // expect: error
struct aligned_bits { _Alignas(8) int a : 2; }; // expect: error
struct bits { int a : 2; } bits;
typeof(bits.a) of_bit_field; // expect: error
__fp16 returns_half(void); // expect: error
void takes_half(__fp16 a); // expect: error
void locals(void) {
    _Thread_local int automatic_thread; // expect: error
    static _Thread_local int static_thread;
    _Alignas(8) register int aligned_register; // expect: error
    static int static_function(void); // expect: error
    auto int auto_function(void); // expect: error
    __attribute__((address_space(1))) int in_space; // expect: error
    __auto_type inferred = 1.0f;
    _Static_assert(sizeof inferred == 4, "");
    __auto_type no_initializer; // expect: error
    __auto_type braced = {1}; // expect: error
    __auto_type array[] = {1}; // expect: error
    __auto_type from_bits = bits.a; // expect: error
    __auto_type itself = itself; // expect: error
    __auto_type aligned = aligned; // expect: error
    __auto_type *pointer = &inferred;
    __auto_type *not_pointer = 1; // expect: error
    __auto_type one = 1, other = 2.0; // expect: error
}
