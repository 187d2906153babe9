// args: -std=gnu17 --target=x86_64-linux-gnu -ferror-limit=0
int size = 3;
const int constant_size = 3;
struct nowhere;
int (*(*table[2])(int))[3];
_Static_assert(sizeof table == 16 && sizeof *table[0](1) == 12, "");
int returns_array(void)[2]; // expect: error
int returns_function(void)(void); // expect: error
int functions[2](void); // expect: error
void voids[2]; // expect: error
struct nowhere incomplete_elements[2]; // expect: error
extern struct nowhere incomplete_extern_elements[]; // expect: error
int inner_size_missing[2][]; // expect: error
int negative[-1]; // expect: error
int empty[0];
int fractional[1.5]; // expect: error
int pointer_sized[&size]; // expect: error
int too_large[1UL << 62]; // expect: error
char large[1UL << 40];
int variable_at_file_scope[size]; // expect: error
int (*pointer_to_variable)[size]; // expect: error
int folded[constant_size]; // expect: warning gnu-folding-constant
int folded_cast[(int)(1.0 + 2.0)]; // expect: warning gnu-folding-constant
typedef int variable_typedef[size]; // expect: error
int star[*]; // expect: error
int static_size[static 2]; // expect: error
int qualified_size[const 2]; // expect: error
typedef int __attribute__((aligned(8))) overaligned;
overaligned overaligned_elements[2]; // expect: error
void array_parameters(int n, int a[static const 2], int b[*], int c[n][*], int d[restrict]);
void inner_static(int a[2][static 2]); // expect: error
void pointer_static(int (*a)[static 2]); // expect: error
void star_in_definition(int a[*]) {} // expect: error
void incomplete_element_parameter(struct nowhere a[]); // expect: error
void void_then_more(void, int); // expect: error
void void_last(int, void); // expect: error
void void_variadic(void, ...); // expect: error
void named_void(void a); // expect: error
void const_void(const void); // expect: error
typedef void nothing;
void typedef_void(nothing);
void same_name(int a, int a); // expect: error
void only_ellipsis(...); // expect: error
void only_names(a, b); // expect: error
void (*pointer_only_names)(a); // expect: error
void tag_in_prototype(struct hidden *a); // expect: warning visibility
void tag_in_body(struct inner { int a; } *p, enum { ONE } e) { struct inner copy = *p; copy.a = ONE; } // expect: warning visibility
void incomplete_in_prototype(struct nowhere a);
void incomplete_in_definition(struct nowhere a) {} // expect: error
struct nowhere incomplete_result(void);
struct nowhere incomplete_result_defined(void) {} // expect: error
void unnamed_in_definition(int) {} // expect: warning c23-extensions
void parameter_in_space(__attribute__((address_space(1))) int a); // expect: error
void adjusted(int a[10], int f(void)) { _Static_assert(sizeof f == 8, ""); a = 0; }
void adjusted_const(int a[const]) { a = 0; } // expect: error
typedef int action(void);
action through_typedef { return 0; } // expect: error
int initialized_function(void) = 0; // expect: error
typedef int initialized_typedef = 0; // expect: error
typedef int typedef_with_body(void) { return 0; } // expect: error
void (^block_without_flag)(void); // expect: error
void variable_lengths(int n) {
    int automatic[n];
    typedef int row[n];
    static row *pointer;
    static int fixed[n]; // expect: error
    extern int external[n]; // expect: error
    extern row *external_pointer; // expect: error
    row *function(void); // expect: error
    struct { int member[n]; } record; // expect: error
    struct { int member[constant_size]; } folded_record; // expect: warning gnu-folding-constant
    int initialized[n] = {1}; // expect: error
    int zeroed[n] = {};
    int folded_initialized[constant_size] = {1, 2, 3}; // expect: warning gnu-folding-constant
    typedef int row[n]; // expect: error
    int no_size[]; // expect: error
    struct nowhere incomplete; // expect: error
    static struct nowhere static_incomplete; // expect: error
    extern struct nowhere extern_incomplete;
    void nothing_at_all; // expect: error
    int star_size[*]; // expect: error
}
int main(char argument, char **arguments) { return 0; } // expect: error
