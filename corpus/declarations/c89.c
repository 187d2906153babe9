// args: -std=gnu89 --target=x86_64-linux-gnu -Wno-deprecated-non-prototype
counter;
static total = 1;
add(a, b) { return a + b; }
double scale(value, factor) float value; register factor; { return value * factor; }
double scale(double, int);
int narrow(a) char a; { return a; } int narrow(char); // expect: error
int prototyped(char); int prototyped(a) char a; { return a; } // expect: warning knr-promoted-parameter
int mismatched(long); int mismatched(a) int a; { return a; } // expect: error
int miscounted(int); int miscounted(a, b) { return a; } // expect: error
int stranger(a) int a; int b; { return a; } // expect: error
int twice(a) int a; int a; { return 0; } // expect: error
int repeated(a, a) { return 0; } // expect: error
int initialized(a) int a = 1; { return a; } // expect: error
int stored(a) static int a; { return a; } // expect: error
int nothing(a) int; { return a; } // expect: error
int void_parameter(a) void a; { return 0; } // expect: error
int array(a) int a[]; { return *a++; }
int calls(void) { return later(1) + clashes(); }
int later(a) { return a; }
void clashes(void) {} // expect: error
extern __inline int replaced(void) { return 0; } int replaced(void) { return 1; }
typedef int again; typedef int again; // expect: warning typedef-redefinition
void main(int count) {} // expect: warning main-return-type // expect: warning main
