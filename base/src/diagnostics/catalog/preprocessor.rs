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
    "comment" On "most comments"
        "A comment holds `/*`, or a `\\` continues a `//` comment on the next line."
        "/* one /* two */ int n;";
    "backslash-newline-escape" On ""
        "Spaces stand between a `\\` and the end of its line."
        "#define ONE \\ \n    1";
    "invalid-pp-token" On ""
        "A macro's body has a quote without a partner."
        "#define WHY don't";
    "invalid-source-encoding" On ""
        "A string literal is not UTF-8, so its bytes are kept as they are. The example is saved as Latin-1."
        r#"const char *s = "café";"#;
    "include-next-outside-header" On ""
        "`#include_next` stands in the main file, where it means `#include`."
        "#include_next <stddef.h>";
    "include-next-absolute-path" On ""
        "`#include_next` stands in a header that wasn't found on the include path."
        "#if __INCLUDE_LEVEL__\n#include_next <stddef.h>\n#else\n#include __FILE__\n#endif";
    "variadic-macros" On ""
        "`__VA_OPT__` stands in a macro that has no `...`."
        "#define LIST(x) __VA_OPT__(x)";
    "compound-token-split-by-macro" On "compound-token-split"
        "A macro gives only one half of `({`, so a statement expression may not be meant."
        "#define BLOCK { 1; }\nint f(void) { return (BLOCK); }";
    "deprecated-pragma" On "deprecated pedantic-macros"
        "A macro is used that `#pragma clang deprecated` has marked."
        "#define OLD 1\n#pragma clang deprecated(OLD)\nint n = OLD;";
    "restrict-expansion" On "pedantic-macros"
        "A header uses a macro that `#pragma clang restrict_expansion` has marked."
        "#if __INCLUDE_LEVEL__\nint n = WIDTH;\n#else\n#define WIDTH 4\n#pragma clang restrict_expansion(WIDTH)\n#include __FILE__\n#endif";
    "final-macro" On "pedantic-macros"
        "A macro is changed that `#pragma clang final` has marked."
        "#define SIZE 1\n#pragma clang final(SIZE)\n#undef SIZE";
    "malformed-warning-check" On ""
        "`__has_warning` is given something that doesn't start with `-W`."
        "#if __has_warning(\"shadow\")\n#endif";
    "preprocessor-sign-conversion" On ""
        "In an `#if`, a negative number meets an unsigned one, and so becomes very large."
        "#if -1 > 0u\n#endif";
    "preprocessor-overflow" On ""
        "Signed arithmetic in an `#if` overflows."
        "#if 0x7fffffffffffffff + 1\n#endif";
    "openmp-clauses" On "openmp"
        "An OpenMP clause has no effect: an alignment is no power of two, or a `linear` step is 0."
        ["-fopenmp"] "void f(float *a) {\n#pragma omp simd aligned(a: 24)\n    for (int i = 0; i < 9; i++) a[i] = 0;\n}";
}
