//! Warnings about operators and their operands.

rows! {
    "parentheses" On "all"
        "An assignment stands as a condition, or operators group otherwise than they seem to. `a < b < c` is an error."
        "int f(int a, int b) { return a & b == 1; }";
    "parentheses-equality" On "parentheses"
        "A comparison has the second pair of parentheses that marks a meant assignment."
        "void f(int a) { if ((a == 1)) return; }";
    "bitwise-conditional-parentheses" On "parentheses"
        "`&` or `|` is evaluated before the `?:` that seems to be its operand."
        "int f(int a, int b) { return a | !b ? 2 : 4; }";
    "bitwise-op-parentheses" Off "parentheses"
        "Different bitwise operators meet without parentheses, outside a macro."
        "int f(int a, int b, int c) { return a & b | c; }";
    "logical-op-parentheses" Off "parentheses"
        "`&&` stands within `||` without parentheses, outside a macro."
        "int f(int a, int b, int c) { return a && b || c; }";
    "shift-op-parentheses" On "parentheses"
        "A sum is the operand of a shift: `+` and `-` bind more tightly."
        "int f(int a) { return a << 2 + 1; }";
    "logical-not-parentheses" On "parentheses"
        "`!` applies only to the left operand of a comparison or of `&`."
        "int f(int a) { return !a == 5; }";
    "division-by-zero" On "div-by-zero"
        "The divisor of `/` or `%` is a constant 0."
        "int f(int a) { return a / 0; }";
    "argument-outside-range" Error ""
        "An intrinsic's immediate operand has a value that the instruction can't hold."
        ["--target=x86_64-linux-gnu -ffreestanding"] "#include <emmintrin.h>\nint f(__m128i a) { return _mm_extract_epi16(a, 8); }";
    "missing-target-feature" On ""
        "A function that is compiled calls an intrinsic whose processor feature is off there, which a compiler refuses when it makes the code."
        ["--target=x86_64-linux-gnu -ffreestanding"] "#include <immintrin.h>\n__m256 f(__m256 a) { return _mm256_sqrt_ps(a); }";
    "shift-count-negative" On ""
        "A shift has a negative count, which C leaves undefined."
        "int f(int a) { return a << -1; }";
    "shift-count-overflow" On ""
        "A shift's count is the operand's width or more, which C leaves undefined. OpenCL C defines it."
        "int f(int a) { return a << 40; }";
    "shift-negative-value" On ""
        "A negative constant is shifted left, which is undefined."
        "int f(void) { return -1 << 2; }";
    "shift-overflow" On ""
        "A constant shift loses bits of a signed value."
        "int f(void) { return 4 << 30; }";
    "literal-range" On ""
        "A floating constant is too large or too small for its type, or a comparison with it can never be equal."
        "float big = 1e60f;";
    "implicitly-unsigned-literal" On ""
        "A decimal constant fits no signed type, so it is unsigned."
        "unsigned long long big = 18446744073709551615;";
    "multichar" On "most"
        "A character constant has several characters, whose order each compiler chooses."
        "int tag = 'ab';";
    "four-char-constants" Off ""
        "A character constant has four characters, whose order each compiler chooses."
        "int tag = 'abcd';";
    "unknown-escape-sequence" On ""
        "A backslash starts no escape sequence, and is dropped."
        r#"const char *path = "c:\data";"#;
    "predefined-identifier-outside-function" On ""
        "`__func__` stands outside any function, where it is empty."
        "const char *name = __func__;";
    "argument-count" On ""
        "A call's arguments differ in number from the parameters of an old-style definition."
        "int one(a) int a; { return a; }\nint f(void) { return one(1, 2); }";
    "atomic-access" Error ""
        "A member of an atomic structure is accessed, which is undefined."
        "struct s { int a; };\nint f(_Atomic struct s *p) { return p->a; }";
    "vec-elem-size" Error ""
        "The operands of a vector shift have components of different sizes."
        "typedef int I __attribute__((vector_size(16)));\ntypedef short S __attribute__((vector_size(8)));\nI f(I a, S b) { return a << b; }";
    "vector-conversion" Off "vector-conversions"
        "A vector converts to another vector type by having its bits reinterpreted."
        "typedef int I __attribute__((vector_size(16)));\ntypedef short S __attribute__((vector_size(16)));\nI f(S s) { return s; }";
    "self-assign" Off "most"
        "A variable is assigned to itself, often in place of one with a similar name."
        "void f(int a) { a = a; }";
    "reversed-assignment" On ""
        "`=+` or `=-` stands where `+=` or `-=` seems meant."
        "void f(int a) { a =+ 1; }";
    "tautological-compare" On "most"
        "A comparison has the same operand on both sides, or two arrays, or tests whether a pointer wraps around, so its result is fixed. Floating operands are exempt."
        "int f(int a) { return a == a; }";
    "float-equal" Off ""
        "Floating numbers are compared with `==` or `!=`, which rounding can upset. An exact literal is exempt."
        "int f(float a, float b) { return a == b; }";
    "constant-logical-operand" On ""
        "The right operand of `&&` or `||` is a constant other than 0 and 1, so `&` or `|` is likely meant."
        "int f(int flags) { return flags && 4; }";
    "int-in-bool-context" Off "most"
        "A shift or an enumerator only counts as true or false."
        "enum { BUSY = 2 };\nint f(int state) { return state == 1 || BUSY; }";
    "bool-operation" Off "most"
        "`~` is applied to a truth value, and its result is always true."
        "int f(int a) { return ~(a > 1); }";
    "bitwise-instead-of-logical" Off "bool-operation"
        "`&` or `|` joins truth values with side effects, so the second always runs."
        "_Bool step(void);\nint f(void) { return step() & step(); }";
    "xor-used-as-pow" On ""
        "`2 ^ n` or `10 ^ n` is an exclusive or, not a power."
        "int size = 2 ^ 10;";
    "comma" Off ""
        "A comma operator stands outside the head of a `for`, and may be meant as something else."
        "int f(int a, int b) { return a++, b; }";
    "enum-compare" On ""
        "Values of two enumerations are compared."
        "enum a { A };\nenum b { B };\nint f(enum a x, enum b y) { return x == y; }";
    "enum-compare-conditional" Off "enum-conversion"
        "The branches of `?:` belong to two enumerations."
        "enum a { A };\nenum b { B };\nint f(int c) { return c ? A : B; }";
    "enum-enum-conversion" Off "enum-conversion"
        "Arithmetic combines values of two enumerations."
        "enum a { A };\nenum b { B };\nint sum = A + B;";
    "anon-enum-enum-conversion" Off ""
        "Values of two enumerations meet, and one of these has no name."
        "enum { A };\nenum b { B };\nint sum = A + B;";
    "enum-float-conversion" Off "enum-conversion"
        "Arithmetic combines an enumerator with a floating number."
        "enum a { A };\ndouble half = A * 0.5;";
    "implicit-enum-enum-cast" On "implicit-int-enum-cast enum-conversion"
        "A value of one enumeration converts to another, whose numbers mean something else."
        "enum a { A };\nenum b { B };\nenum b f(enum a v) { return v; }";
    "sizeof-array-argument" On "most"
        "`sizeof` measures a parameter that is written as an array, and gives the size of a pointer."
        "int f(int a[4]) { return sizeof a; }";
    "sizeof-array-decay" On "most"
        "An operator under `sizeof` turns an array into a pointer."
        "int a[4];\nint size = sizeof(a + 1);";
    "sizeof-pointer-div" On ""
        "The idiom that counts an array's elements is applied to a pointer."
        "int f(int *a) { return sizeof a / sizeof a[0]; }";
    "sizeof-array-div" On ""
        "An array's size is divided by that of another type than its elements'."
        "int a[4];\nint count = sizeof a / sizeof(short);";
}
