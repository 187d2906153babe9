//! Warnings about pointers and arrays.

rows! {
    "array-bounds" On ""
        "A constant index lies outside its array, or an array is too short for a `[static N]` parameter. `&a[length]` is fine, and so is any index of a last member such as `data[1]`."
        "int a[4];\nint f(void) { return a[4]; }";
    "nonnull" On "format"
        "A null constant is passed or returned where an attribute or `[static N]` promises that there is none."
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
        "A conversion drops `const` or `volatile` from what is pointed to. Under `-Wwrite-strings` that includes a string literal's characters."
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
    "pointer-bool-conversion" On "address bool-conversion"
        "An array, a function or an address is tested for truth, and is never null."
        "int ready(void);\nint f(void) { return ready ? 1 : 0; }";
    "tautological-pointer-compare" On "tautological-compare address"
        "An array, a function or an address is compared with null, which it never is."
        "char name[8];\nint f(void) { return name == 0; }";
    "string-conversion" Off "conversion"
        "A string literal is tested for truth."
        r#"_Bool always = "yes";"#;
    "string-compare" On "address"
        "A pointer is compared with a string literal, which compares addresses and not text."
        r#"int f(const char *s) { return s == "yes"; }"#;
    "pointer-compare" On ""
        "A pointer is compared with `'\\0'`. A `*` is likely missing."
        r#"int f(const char *s) { return s == '\0'; }"#;
    "string-plus-int" On "most"
        "A number is added to a string literal, which skips characters and appends nothing."
        r#"const char *f(int n) { return "item" + n; }"#;
    "string-plus-char" On ""
        "A character is added to a pointer to characters, which appends nothing."
        "char *f(char *s) { return s + '!'; }";
    "char-subscripts" Off "most"
        "An index has the type `char`, which is signed on some machines."
        "int f(int *table, char c) { return table[c]; }";
    "null-dereference" On ""
        "A constant null pointer is read or written through. The access may be deleted."
        "int f(void) { return *(int *)0; }";
    "null-pointer-arithmetic" Off "extra"
        "A null pointer is stepped, which is undefined."
        "int *f(int n) { return (int *)0 + n; }";
    "gnu-null-pointer-arithmetic" Pedantic "null-pointer-arithmetic gnu"
        "A number is added to `(char *)0` to make a pointer of it."
        "char *f(long n) { return (char *)0 + n; }";
    "null-pointer-subtraction" Off "extra"
        "A null pointer is an operand of a difference, which is undefined."
        "long f(char *p) { return p - (char *)0; }";
    "cast-align" Off ""
        "A cast makes a pointer that needs more alignment than its operand is sure to have."
        ["-xcl"] "float4 head(global float *row) { return *(global float4 *)row; }";
    "cast-qual" Off ""
        "A cast drops `const` or `volatile` from what is pointed to."
        "char *f(const char *s) { return (char *)s; }";
    "bad-function-cast" Off ""
        "A call's result is cast to another sort of type, which can hide a wrong declaration."
        "double scale(void);\nint f(void) { return (int)scale(); }";
    "cast-function-type-mismatch" Off "extra cast-function-type"
        "A function pointer is cast to a type whose calls pass other values."
        "int one(int);\nint (*p)(double) = (int (*)(double))one;";
    "address-of-packed-member" On ""
        "A pointer to a packed member lacks the alignment that its type promises."
        "struct __attribute__((packed)) s { char c; int n; };\nint *f(struct s *p) { return &p->n; }";
    "bool-conversion" On "bool-conversions conversion"
        "`false` becomes a null pointer."
        ["-std=c23"] "int *p = false;";
    "align-mismatch" On ""
        "An argument points to a type whose typedef gives it less alignment than the parameter needs."
        "typedef int loose __attribute__((aligned(1)));\nvoid take(int *);\nvoid f(loose *p) { take(p); }";
}
