//! Warnings about attributes.

rows! {
    "unknown-attributes" On "attributes"
        "An attribute is unknown, and is ignored."
        "int n __attribute__((alined(8)));";
    "ignored-attributes" On "attributes"
        "An attribute has no effect where it stands, or conflicts with another."
        "int n __attribute__((noinline));";
    "deprecated-attributes" On "deprecated"
        "An attribute is used in a way that is being withdrawn."
        "typedef int four __attribute__((mode(V4SI)));";
    "deprecated-declarations" On "deprecated"
        "Something that is marked `deprecated` is used."
        "int old(void) __attribute__((deprecated));\nint f(void) { return old(); }";
    "gcc-compat" On ""
        "GCC rejects this use of an attribute."
        "void say(const char *, int) __attribute__((format(printf, 1, 2)));";
    "section" On ""
        "Two declarations of one thing name different sections."
        ["--target=x86_64-linux-gnu"] "void f(void) __attribute__((section(\"a\")));\nvoid f(void) __attribute__((section(\"b\")));";
    "user-defined-warnings" On "most"
        "The condition of a `diagnose_if` attribute holds for a call."
        "void take(int n) __attribute__((diagnose_if(n < 0, \"negative\", \"warning\")));\nvoid f(void) { take(-1); }";
    "nullability" On ""
        "A nullability specifier is repeated."
        "int *_Nonnull _Nonnull p;";
    "nullability-declspec" Error ""
        "A nullability specifier stands before the `*` that it is meant for."
        "_Nonnull int *p;";
    "unknown-sanitizers" On ""
        "`no_sanitize` names a sanitizer that doesn't exist."
        r#"void f(void) __attribute__((no_sanitize("adress")));"#;
    "availability" On ""
        "The versions of an `availability` attribute are out of order."
        "void f(void) __attribute__((availability(macos, introduced = 11, deprecated = 10)));";
    "non-power-of-two-alignment" On ""
        "An `alloc_align` function is given an alignment that is no power of two."
        "void *reserve(int alignment) __attribute__((alloc_align(1)));\nvoid *f(void) { return reserve(24); }";
    "tcb-enforcement" On ""
        "A function of a trusted computing base calls one outside it."
        "void outside(void);\n__attribute__((enforce_tcb(\"core\"))) void f(void) { outside(); }";
    "attribute-packed-for-bitfield" On ""
        "Older compilers ignore `packed` on a bit-field of a one-byte type, and lay it out otherwise."
        "struct s { char low : 4; char high : 8 __attribute__((packed)); };";
    "deprecated-declarations-switch-case" On "deprecated-declarations"
        "A case label names something that is marked `deprecated`."
        "enum side { LEFT __attribute__((deprecated)) };\nvoid f(enum side s) { switch (s) { case LEFT: break; } }";
    "pragma-clang-attribute" On "pragmas"
        "A region of `#pragma clang attribute` holds nothing that its attribute applies to."
        "#pragma clang attribute push (__attribute__((cold)), apply_to = function)\nint n;\n#pragma clang attribute pop";
    "inconsistent-dllimport" On ""
        "Something that is `dllimport` is declared again, or defined, without the attribute."
        ["--target=x86_64-pc-windows-msvc"] "__declspec(dllimport) void f(void);\nvoid f(void) {}";
    "dll-attribute-on-redeclaration" On ""
        "A later declaration adds `dllimport` or `dllexport`."
        ["--target=x86_64-pc-windows-msvc"] "void f(void);\n__declspec(dllexport) void f(void) {}";
}
