// args: -std=c99 -pedantic -Wall -Wextra -Wno-unused
const int qualified_result(void); // expect: warning ignored-qualifiers
void bounds(int a[3], int b[], int *c); void bounds(int a[3], int *b, int c[]);
void other_bound(int a[3]); void other_bound(int a[4]); // expect: warning array-parameter
void lost_bound(int a[3]); void lost_bound(int *a);
void never_set(void) { const int a; } // expect: warning default-const-init-var-unsafe
int zero_length[0]; // expect: warning zero-length-array
struct empty {}; // expect: warning gnu-empty-struct
struct only_padding { int : 1; }; // expect: warning gnu-empty-struct
struct anonymous { struct { int a; }; }; // expect: warning c11-extensions
enum forward; // expect: warning pedantic
enum beyond_int { LARGE = 0x80000000 }; // expect: warning c23-extensions
_Complex int complex_integer; // expect: warning gnu-complex-integer
void no_prototype(); // expect: warning strict-prototypes
static struct late tentative; struct late { int a; }; // expect: warning tentative-definition-incomplete-type
