//! Warnings about what the chosen standard lacks.

rows! {
    "pedantic" Pedantic ""
        "ISO C doesn't allow this. The flag also turns on each warning whose default is `-pedantic`."
        "void g(void);\nvoid f(void) { return g(); }";
    "c99-extensions" Pedantic ""
        "A feature of C99 is used in C89."
        ["-std=c89"] "enum e { A, };";
    "c99-designator" Pedantic "c99-extensions"
        "A designated initializer is used in C89."
        ["-std=c89"] "int a[2] = { [1] = 1 };";
    "c11-extensions" Pedantic ""
        "A feature of C11 is used in an earlier standard."
        ["-std=c99"] r#"_Static_assert(1, "holds");"#;
    "c23-extensions" On "c2x-extensions"
        "A feature of C23 is used in an earlier standard. The ones that were long common need `-pedantic`."
        ["-std=c17"] "void f(int) {}";
    "c2y-extensions" Pedantic ""
        "A feature that is newer than C23 is used."
        "int n = _Generic(int, int: 1);";
    "long-long" Pedantic ""
        "`long long` is used in C89."
        ["-std=c89"] "long long n;";
    "vla-extension" Pedantic "gnu vla"
        "A variable length array is used in C89."
        ["-std=c89"] "void f(int n) { int a[n]; }";
    "bit-int-extension" Pedantic ""
        "`_BitInt` is used before C23."
        ["-std=c17"] "_BitInt(7) n;";
    "empty-translation-unit" Pedantic ""
        "A unit has no declaration."
        "#define NOTHING";
    "extra-semi" Pedantic ""
        "A `;` at file scope or among members ends nothing."
        "void f(void) {};";
    "zero-length-array" Pedantic "gnu"
        "An array has the size 0."
        "int none[0];";
    "flexible-array-extensions" Pedantic ""
        "A structure with a flexible array member is the element of an array."
        "struct s { int n; int rest[]; } all[2];";
    "tentative-definition-incomplete-type" Pedantic ""
        "A `static` variable is declared before its type is complete."
        "static struct s v;\nstruct s { int n; };";
    "pointer-arith" Pedantic ""
        "`sizeof` is applied to `void` or a function, and gives 1."
        "int n = sizeof(void);";
    "gnu-pointer-arith" Pedantic "gnu pointer-arith"
        "A `void *` or a function pointer is stepped, by bytes."
        "void *f(void *p) { return p + 1; }";
    "gnu-alignof-expression" On "gnu"
        "`_Alignof` is applied to an expression and not to a type."
        "int n;\nint a = _Alignof(n);";
    "gnu-auto-type" Pedantic "gnu"
        "`__auto_type` is used."
        "__auto_type n = 1;";
    "gnu-complex-integer" Pedantic "gnu"
        "A complex type has integer parts."
        "_Complex int z;";
    "gnu-compound-literal-initializer" Pedantic "gnu"
        "An array is initialized from a compound literal."
        "int a[2] = (int[2]){ 1, 2 };";
    "gnu-conditional-omitted-operand" Pedantic "gnu"
        "`?:` has no middle operand."
        "int f(int a) { return a ?: 1; }";
    "gnu-designator" On "gnu"
        "A designator has an obsolete GNU form. One with a range needs `-pedantic`."
        "struct s { int a; } v = { a: 1 };";
    "gnu-empty-struct" Pedantic "gnu"
        "A structure or union has no named member."
        "struct nothing {};";
    "gnu-flexible-array-union-member" Pedantic "gnu"
        "A union has a flexible array member."
        "union u { int n; char bytes[]; };";
    "gnu-folding-constant" Pedantic "gnu"
        "An expression that C doesn't count as constant is computed anyway."
        "const int four = 4;\nenum { SIZE = four };";
    "gnu-label-as-value" Pedantic "gnu"
        "The address of a label is taken or jumped to."
        "void f(void) { again: goto *&&again; }";
    "gnu-statement-expression" Pedantic "gnu"
        "A block stands as an expression."
        "int f(void) { return ({ 1; }); }";
    "gnu-statement-expression-from-macro-expansion" Pedantic "gnu-statement-expression"
        "A macro gives a block that stands as an expression."
        "#define ONE ({ 1; })\nint f(void) { return ONE; }";
    "gnu-union-cast" Pedantic "gnu"
        "A value is cast to a union that has a member of its type."
        "union u { int n; };\nunion u f(int n) { return (union u)n; }";
    "gnu-variable-sized-type-not-at-end" On "gnu"
        "Members follow one that ends in a flexible array, so they overlap its elements."
        "struct head { int n; int rest[]; };\nstruct all { struct head h; int after; };";
    "microsoft-anon-tag" On "microsoft"
        "An anonymous member has a type with a name."
        ["-fms-extensions"] "struct inner { int n; };\nstruct outer { struct inner; };";
    "microsoft-enum-value" Pedantic "microsoft"
        "An enumerator doesn't fit in the `int` that Microsoft's targets give it."
        ["--target=x86_64-pc-windows-msvc"] "enum e { BIG = 0x100000000 };";
    "microsoft-redeclare-static" Pedantic "microsoft"
        "A `static` declaration follows one that isn't."
        ["-fms-extensions"] "void f(void);\nstatic void f(void) {}";
    "c99-compat" On ""
        "A decimal constant is unsigned in C89, but would be signed in C99."
        ["-std=c89 --target=i686-linux-gnu"] "double big = 3000000000;";
    "microsoft-enum-forward-reference" On "microsoft"
        "An enumeration is named before it is defined, which only Microsoft's targets give a size."
        ["--target=x86_64-pc-windows-msvc"] "enum later *p;";
}
