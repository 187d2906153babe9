// args: -std=c17 -pedantic
int empty[1] = {};              // expect: warning c23-extensions
_Static_assert(1);              // expect: warning c23-extensions
[[maybe_unused]] static int u;  // expect: warning c23-extensions
int ranged[3] = {[0 ... 2] = 1}; // expect: warning gnu-designator
;                               // expect: warning extra-semi
int labels(int n) {
    n = n ?: 1;                 // expect: warning gnu-conditional-omitted-operand
    n = ({ n; });               // expect: warning gnu-statement-expression
    n = __extension__({ n; });
first:
    int m = n;                  // expect: warning c23-extensions
    { last: }                   // expect: warning c23-extensions
    return m;
}
__extension__ typedef _Complex int gaussian;
__extension__ struct tail { int size; int data[0]; };
__extension__ int covered(int n) { return n ?: 1; }
int uncovered[0];               // expect: warning zero-length-array
