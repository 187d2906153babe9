// args: -std=gnu17 --target=x86_64-linux-gnu -ferror-limit=0
struct list { struct list *next; struct inner { int a; } inner; enum { NESTED } kind; };
struct inner visible_outside = {NESTED};
struct list { int again; }; // expect: error
union list wrong_kind; // expect: error
enum list *wrong_enum; // expect: error
struct nested { struct nested { int a; } b; }; // expect: error
struct itself { struct itself member; }; // expect: error
struct incomplete_member { struct nowhere member; }; // expect: error
struct void_member { void member; }; // expect: error
struct function_member { int member(void); }; // expect: error
struct duplicate { int a; long a; }; // expect: error
struct duplicate_in_anonymous { int a; struct { int a; }; }; // expect: error
struct duplicate_after_anonymous { union { struct { int a; }; }; int a; }; // expect: error
struct empty {};
struct no_member { int; struct tagged { int a; }; int b; }; // expect: warning missing-declarations
_Static_assert(sizeof(struct no_member) == 4, "");
struct anonymous { char a; union { int b; struct { char c, d; }; }; };
_Static_assert(__builtin_offsetof(struct anonymous, d) == 5, "");
struct flexible { int a; int tail[]; };
struct flexible_first { int head[]; int a; }; // expect: error
struct flexible_alone { int tail[]; };
union flexible_union { int tail[]; int a; };
struct flexible_inside { struct flexible head; int a; }; // expect: warning gnu-variable-sized-type-not-at-end
struct flexible_at_end { int a; struct flexible tail; };
struct bits { int a : 1, : 0, : 3; _Bool b : 1; unsigned long c : 64; enum { E } d : 2; };
struct float_bits { float a : 2; }; // expect: error
struct pointer_bits { int *a : 2; }; // expect: error
struct atomic_bits { _Atomic int a : 2; }; // expect: error
struct negative_bits { int a : -1; }; // expect: error
struct zero_bits { int a : 0; }; // expect: error
struct wide_bits { char a : 9; }; // expect: error
struct wide_bool { _Bool a : 2; }; // expect: error
int width;
struct variable_bits { int a : width; }; // expect: error
struct fractional_bits { int a : 1.5; }; // expect: error
struct incomplete_bits { enum unknown a : 2; }; // expect: error
struct asserts { int a; _Static_assert(sizeof(int) == 2, "int is wider"); }; // expect: error
struct in_space { __attribute__((address_space(1))) int a; }; // expect: error
struct has_const { struct { const int a; } inner[2]; };
void assigns(struct has_const *a, struct has_const *b) { *a = *b; }
void scopes(void) {
    struct list *outer;
    struct list;
    struct list *inner = outer; // expect: error
    union inner { long b; } hides;
}
struct broken { nothing a; int b; }; // expect: error
int uses_broken(struct broken *p) { return p->a + p->b; }
_Static_assert(width, "not constant"); // expect: error
_Static_assert(0, "false"); // expect: error
_Static_assert("text", "an address");
