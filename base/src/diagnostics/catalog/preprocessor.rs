//! Warnings about the text, directives, macros and pragmas.

rows! {
    "#warnings" On "cpp"
        "A `#warning` directive is reached."
        r#"#warning "untested""#;
    "#pragma-messages" On ""
        "A `#pragma message` is reached."
        r#"#pragma message("untested")"#;
    "embedded-directive" On ""
        "A `#pragma` stands among the arguments of a macro, which clang refuses. In OpenCL C it is an error."
        "#define SAME(x) x\nSAME(\n#pragma pack(1)\n)\nint x;";
    "extra-tokens" On "endif-labels"
        "A directive has more on its line than it takes."
        "#ifdef A B\n#endif";
    "macro-redefined" On "pedantic-macros"
        "A macro is defined again with another body."
        "#define SIZE 4\n#define SIZE 8";
    "builtin-macro-redefined" On "pedantic-macros"
        "A macro such as `__FILE__` is defined or undefined."
        "#undef __FILE__";
    "undef" Off ""
        "`#if` reads a name that isn't defined, which counts as 0."
        "#if WIDTH > 4\n#endif";
    "undef-true" On "undef"
        "`#if` reads `true` where it isn't defined, so it counts as 0."
        ["-std=c17"] "#if true\n#endif";
    "date-time" Off ""
        "`__DATE__` or its like makes each build differ."
        "const char *built = __DATE__;";
    "invalid-token-paste" Error ""
        "`##` doesn't make one token, which only Microsoft's dialect lets pass."
        ["-fms-extensions"] "#define JOIN(a, b) a##b\nint n = JOIN(1, +) 1;";
    "trigraphs" On "most"
        "Two question marks start a trigraph, which only some dialects replace."
        ["-std=c99"] r#"const char *s = "what??!";"#;
    "unicode-whitespace" On ""
        "A space from outside ASCII stands in the code."
        "int\u{a0}n;";
    "null-character" On ""
        "The source has a null byte."
        "int\0 n;";
    "unknown-pragmas" Off "most pragmas"
        "A pragma is unknown, and is ignored."
        "#pragma unrol";
    "ignored-pragmas" On "pragmas"
        "A known pragma is malformed or can't apply, and is ignored."
        "#pragma pack(3)";
    "pragma-pack" On "pragmas"
        "A `#pragma pack(push)` has no `pop`."
        "#pragma pack(push, 1)";
    "pragma-once-outside-header" On ""
        "`#pragma once` stands in the main file."
        "#pragma once";
    "pragma-system-header-outside-header" On ""
        "`#pragma GCC system_header` stands in the main file."
        "#pragma GCC system_header";
    "source-uses-openmp" Off "openmp"
        "An OpenMP directive is ignored without `-fopenmp`, or a region of them is never ended."
        "void f(void) {\n#pragma omp barrier\n}";
    "unknown-warning-option" On ""
        "A flag or a pragma names a warning that doesn't exist, or asks for one that rcfe doesn't check."
        r#"#pragma clang diagnostic ignored "-Wunused-varaible""#;
    "unused-macros" Off ""
        "A macro of the main file is neither used nor tested."
        "#define SIZE 4";
    "header-guard" On ""
        "An include guard defines another name than it tests."
        "#ifndef SHAPES_H\n#define SHAPE_H\n#endif";
    "unknown-directives" On ""
        "A skipped group has a misspelt conditional directive, which is skipped with it."
        "#if 0\n#elsif 1\n#endif";
    "expansion-to-defined" On ""
        "A macro gives `defined` to a condition, which compilers treat differently."
        "#define HAS_IT defined(IT)\n#if HAS_IT\n#endif";
}
