// args: -std=c23 --target=x86_64-linux-gnu -ferror-limit=0
#define HAS_TYPE(value, type) static_assert(_Generic(value, type: 1, default: 0))
void empty_list();
void calls(void) { empty_list(1); } // expect: error
void only_ellipsis(...);
void unnamed(int) {}
static no_type; // expect: error
auto inferred = 1.0f;
HAS_TYPE(inferred, float);
static auto decayed = "text";
HAS_TYPE(decayed, char *);
auto no_initializer; // expect: error
auto function(void); // expect: error
void parameter(auto a); // expect: error
struct member { auto a; }; // expect: error
typedef auto alias; // expect: error
constexpr int size = 2 + 1;
int sized[size];
HAS_TYPE(&size, const int *);
constexpr auto both = 2u;
constexpr int uninitialized; // expect: error
constexpr volatile int changing = 1; // expect: error
constexpr _Atomic int atomic = 1; // expect: error
extern constexpr int external = 1; // expect: error // expect: warning extern-initializer
thread_local constexpr int per_thread = 1; // expect: error
constexpr int constant_function(void); // expect: error
constexpr struct tag { int a; }; // expect: error
int variable;
constexpr int from_variable = variable; // expect: error
constexpr int *address = &variable; // expect: error
constexpr int *null = nullptr;
constexpr unsigned char too_large = 256; // expect: error
constexpr unsigned negative = -1; // expect: error
constexpr int from_float = 1.0; // expect: error
constexpr float inexact = 0.1; // expect: error
constexpr float exact = 0.5;
constexpr float inexact_integer = 16777217; // expect: error
constexpr struct { unsigned a; } negative_member = {-1}; // expect: error
typeof_unqual(const volatile int) plain;
HAS_TYPE(&plain, int *);
typeof_unqual(_Atomic int) not_atomic;
HAS_TYPE(&not_atomic, int *);
struct same { int a; struct same *next; }; struct same { int a; struct same *next; };
struct differs { int a; }; struct differs { long a; }; // expect: error
struct renamed { int a; }; struct renamed { int b; }; // expect: error
enum repeated { FIRST, SECOND }; enum repeated { FIRST, SECOND };
enum changed { THIRD }; enum changed { THIRD = 1 }; // expect: error
struct point { int x; } origin;
void compatible(void) { struct point { int x; } copy = origin; }
enum fixed : short { FIXED };
HAS_TYPE(FIXED, short);
void locals(void) {
    auto int classic = 1;
    auto a = 1, b = 2;
    constexpr int automatic = 4;
    static_assert(automatic == 4);
    constexpr int from_local = classic; // expect: error
}
