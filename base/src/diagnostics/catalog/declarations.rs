//! Warnings about declarations and initializers.

rows! {
    "excess-initializers" On ""
        "An initializer has more elements or characters than its object holds."
        "int pair[2] = { 1, 2, 3 };";
    "initializer-overrides" On "extra c99-designator override-init"
        "An initializer sets a member that an earlier one has set."
        "struct s { int a; } v = { .a = 1, .a = 2 };";
    "braced-scalar-init" On ""
        "A scalar in a list has braces of its own."
        "int a[1] = { { 1 } };";
    "implicit-int" Error "implicit"
        "A declaration has no type. C89 took it to be `int`."
        "static count;";
    "duplicate-decl-specifier" On ""
        "A qualifier or specifier is written twice."
        "const const int n = 1;";
    "ignored-qualifiers" Off "extra"
        "A qualifier on a result or a function type has no effect."
        "const int f(void);";
    "qualified-void-return-type" On ""
        "A qualifier on a `void` result has no effect."
        "const void f(void) {}";
    "missing-declarations" On ""
        "A declaration declares nothing, or has a specifier that applies to nothing."
        "int;";
    "typedef-redefinition" On ""
        "A typedef is repeated, which needs C11."
        ["-std=c99"] "typedef int number;\ntypedef int number;";
    "tentative-definition-array" On ""
        "An array never gets a size, so it has one element."
        "int table[];";
    "extern-initializer" On ""
        "An `extern` variable has an initializer, which makes it a definition."
        "extern int count = 1;";
    "static-local-in-inline" On ""
        "An `inline` function has a `static` variable, and each copy of it may get its own."
        "inline int next(void) { static int n; return n++; }";
    "default-const-init-var-unsafe" On "default-const-init-unsafe"
        "A `const` local variable has no initializer, so it can never get a value."
        "void f(void) { const int n; }";
    "main" On ""
        "`main` is a variable, or has a specifier or parameters that it shouldn't."
        "int main(int count) { return 0; }";
    "main-return-type" On ""
        "`main` doesn't return `int`."
        "void main(void) {}";
    "array-parameter" Off "most"
        "Two declarations give an array parameter different bounds."
        "void f(int a[2]);\nvoid f(int a[3]);";
    "vla" Off ""
        "An array has a variable length, so a large one overflows the stack."
        "void f(int n) { int a[n]; }";
    "visibility" On ""
        "A tag is first declared in a parameter list, so no caller can name its type."
        "void f(struct node *p);";
    "strict-prototypes" Pedantic ""
        "A function is declared with `()`, so before C23 its calls aren't checked."
        "int f();";
    "deprecated-non-prototype" On "strict-prototypes"
        "A function without a prototype is defined with parameters or given arguments, which C23 rejects."
        "int f(a) int a; { return a; }";
    "knr-promoted-parameter" On ""
        "An old-style parameter is passed as a wider type than its prototype says."
        "void f(char);\nvoid f(c) char c; {}";
    "enum-too-large" On ""
        "No integer type holds all the values of an enumeration."
        "enum e { LOW = -1, HIGH = 0xffffffffffffffffull };";
    "missing-field-initializers" Off "extra"
        "A list without designators has no value for a member. `{0}` is exempt."
        "struct point { int x, y; } p = { 1 };";
    "string-concatenation" Off "extra"
        "Two literals in a list of strings join, as a comma is missing."
        r#"const char *days[] = { "one", "two" "three", "four" };"#;
    "unterminated-string-initialization" Off "extra"
        "A string fills its array exactly, so the array has no final null character."
        r#"char code[3] = "abc";"#;
    "missing-prototypes" Off ""
        "A function with external linkage is defined without an earlier prototype. Kernels and `main` are exempt."
        "void f(void) {}";
    "missing-variable-declarations" Off ""
        "A variable with external linkage is defined without an earlier `extern` declaration."
        "int count = 1;";
    "undefined-internal" On ""
        "A `static` function is used but never defined, so the program doesn't link."
        "static void helper(void);\nvoid f(void) { helper(); }";
    "undefined-inline" On ""
        "An `inline` function is used, but its unit doesn't define it."
        "inline void helper(void);\nvoid f(void) { helper(); }";
    "shadow" Off "shadow-all"
        "A variable, parameter or typedef hides one of an outer scope."
        "int count;\nint f(void) { int count = 0; return count; }";
    "missing-braces" Off "most"
        "An array or record within an initializer has no braces of its own. `{0}` is exempt."
        "int grid[2][2] = { 1, 2, 3, 4 };";
    "many-braces-around-scalar-init" On ""
        "A scalar's initializer has more than one pair of braces."
        "int n = { { 1 } };";
    "enum-compare-typo" On ""
        "An enumerator is a comparison among others that are shifts."
        "enum { READ = 1 << 0, WRITE = 1 < 1 };";
    "flag-enum" On ""
        "An enumerator of a `flag_enum` has a bit that is none of its flags."
        "enum __attribute__((flag_enum)) mode { READ = 1, WRITE = 2, ALL = 7 };";
    "default-const-init-field-unsafe" On "default-const-init-unsafe"
        "A local structure has a `const` member and no initializer."
        "struct s { const int n; };\nvoid f(void) { struct s v; }";
    "static-in-inline" On "c2y-extensions"
        "An `inline` function in a header uses something `static`, so its copies differ."
        ["-xc-header"] "static int count;\ninline int next(void) { return count++; }";
    "underlying-cv-qualifier-ignored" On ""
        "A qualifier on an enumeration's underlying type has no effect."
        "enum e : const int { A };";
    "underlying-atomic-qualifier-ignored" Error ""
        "`_Atomic` on an enumeration's underlying type has no effect."
        "enum e : _Atomic int { A };";
    "deprecated-type" On "deprecated"
        "`_ExtInt` is used, which is now `_BitInt`."
        "_ExtInt(7) n;";
    "out-of-scope-function" On ""
        "A function is called outside the block that declares it."
        ["-std=c17"] "void f(void) { void helper(void); }\nvoid g(void) { helper(); }";
}
