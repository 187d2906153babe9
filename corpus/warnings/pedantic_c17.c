// args: -std=gnu17 -pedantic
long long wide;
int by_type = _Generic(int, int: 1); // expect: warning c2y-extensions
int by_value = _Generic(1, int: 1);
_BitInt(7) narrow; // expect: warning bit-int-extension
struct open { int count; int rest[]; } one;
struct open many[2]; // expect: warning flexible-array-extensions
union bytes { int count; char rest[]; }; // expect: warning gnu-flexible-array-union-member
int nothing = sizeof(void); // expect: warning pointer-arith
int address = sizeof(void *);
void *step(void *p) { return p + 1; } // expect: warning gnu-pointer-arith
char *byte_step(char *p) { return p + 1; }
__auto_type inferred = 1; // expect: warning gnu-auto-type
int copied[2] = (int[2]){ 1, 2 }; // expect: warning gnu-compound-literal-initializer
int *pointed = (int[2]){ 1, 2 };
void *label(void) { static void *p; again: p = &&again; return p; } // expect: warning gnu-label-as-value
void jump(void) { again: goto again; }
#define ONE ({ 1; })
#define EXCUSED __extension__({ 1; })
int block(void) { return ONE; } // expect: warning gnu-statement-expression-from-macro-expansion
int excused(void) { return EXCUSED; }
union number { int whole; };
union number cast(int n) { return (union number)n; } // expect: warning gnu-union-cast
union number literal(int n) { return (union number){ n }; }
__extension__ __auto_type excused_too = (_BitInt(7))1;
