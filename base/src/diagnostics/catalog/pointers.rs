//! Warnings about pointers and arrays.

rows! {
    "array-bounds" On ""
        "A constant index lies outside its array. `&a[length]` is fine, and so is any index of a last member such as `data[1]`."
        "int a[4];\nint f(void) { return a[4]; }";
    "nonnull" On "format"
        "A null constant is passed or returned where an attribute promises that there is none."
        "void use(int *p) __attribute__((nonnull));\nvoid f(void) { use(0); }";
    "int-conversion" Error "int-conversions conversion"
        "An integer becomes a pointer, or a pointer an integer, without a cast."
        "int *f(int n) { return n; }";
    "non-literal-null-conversion" On "conversion"
        "An expression that only happens to be zero becomes a null pointer."
        r#"char *p = '\0';"#;
    "incompatible-pointer-types" Error ""
        "A pointer converts to one to another type without a cast."
        "int *f(float *p) { return p; }";
    "incompatible-function-pointer-types" Error "incompatible-pointer-types"
        "A function pointer converts to one with another signature. A call through it is undefined."
        "int one(int);\nvoid (*p)(void) = one;";
    "incompatible-pointer-types-discards-qualifiers" On "incompatible-pointer-types"
        "A conversion drops `const` or `volatile` from what is pointed to."
        "char *f(const char *s) { return s; }";
    "pointer-sign" On ""
        "A conversion changes the signedness of what is pointed to."
        "unsigned *f(int *p) { return p; }";
    "pointer-type-mismatch" On ""
        "The branches of `?:` point to different types, so the result is `void *`."
        "void *f(int c, int *a, float *b) { return c ? a : b; }";
    "conditional-type-mismatch" On ""
        "One branch of `?:` is a pointer and the other an integer."
        "int *f(int c, int *p) { return c ? p : c; }";
    "compare-distinct-pointer-types" On ""
        "Pointers to different types are compared."
        "int f(int *a, float *b) { return a == b; }";
    "ordered-compare-function-pointers" On ""
        "Function pointers are compared with `<` or its like, and they have no order."
        "int f(void (*a)(void), void (*b)(void)) { return a < b; }";
    "pointer-integer-compare" On ""
        "A pointer is compared with an integer other than 0. A `*` is often missing."
        "int f(char *s) { return s == 'a'; }";
    "pointer-integer-ordered-compare" On ""
        "A pointer is compared with an integer by `<` or its like."
        "int f(int *p) { return p < 5; }";
    "int-to-pointer-cast" On ""
        "An integer narrower than a pointer is cast to one."
        "int *f(short n) { return (int *)n; }";
    "int-to-void-pointer-cast" On "int-to-pointer-cast"
        "An integer narrower than a pointer is cast to `void *`."
        "void *f(short n) { return (void *)n; }";
    "pointer-to-int-cast" On ""
        "A pointer is cast to an integer too narrow to hold it."
        "short f(int *p) { return (short)p; }";
    "void-pointer-to-int-cast" On "pointer-to-int-cast"
        "A `void *` is cast to an integer too narrow to hold it."
        "short f(void *p) { return (short)p; }";
    "pointer-to-enum-cast" On "pointer-to-int-cast"
        "A pointer is cast to an enumeration too narrow to hold it."
        "enum e : short { A };\nenum e f(int *p) { return (enum e)p; }";
    "void-pointer-to-enum-cast" On "pointer-to-enum-cast void-pointer-to-int-cast"
        "A `void *` is cast to an enumeration too narrow to hold it."
        "enum e : short { A };\nenum e f(void *p) { return (enum e)p; }";
    "void-ptr-dereference" On ""
        "`*` is applied to a `void *`, which points to no value."
        "void f(void *p) { (void)*p; }";
}
