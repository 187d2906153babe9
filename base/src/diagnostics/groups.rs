//! The names after `-W` that stand for several warnings. They nest, and follow clang's.

use smallvec::{SmallVec, smallvec};

/// Each group and its direct members, separated by white space.
const GROUPS: &[(&str, &str)] = &[
    ("all", "most parentheses switch switch-bool misleading-indentation"),
    (
        "most",
        "array-parameter bool-operation char-subscripts comment format for-loop-analysis
         frame-address implicit infinite-recursion int-in-bool-context missing-braces multichar
         return-type self-assign sizeof-array-argument sizeof-array-decay string-plus-int
         tautological-compare trigraphs uninitialized unknown-pragmas unused volatile-register-var
         user-defined-warnings",
    ),
    (
        "extra",
        "cast-function-type-mismatch empty-init-stmt ignored-qualifiers initializer-overrides
         missing-field-initializers null-pointer-arithmetic null-pointer-subtraction sign-compare
         string-concatenation unterminated-string-initialization unused-but-set-parameter
         unused-parameter",
    ),
    (
        "unused",
        "unused-but-set-variable unused-function unused-label unused-local-typedef unused-value
         unused-variable",
    ),
    ("unused-function", "unneeded-internal-declaration"),
    ("unused-value", "unevaluated-expression unused-comparison unused-result"),
    ("unused-variable", "unused-const-variable"),
    (
        "format",
        "format-extra-args format-insufficient-args format-invalid-specifier format-overflow
         format-security format-truncation format-y2k format-zero-length nonnull",
    ),
    ("format=2", "format-nonliteral format-security format-y2k"),
    (
        "parentheses",
        "bitwise-conditional-parentheses bitwise-op-parentheses dangling-else
         logical-not-parentheses logical-op-parentheses parentheses-equality shift-op-parentheses",
    ),
    (
        "conversion",
        "bool-conversion constant-conversion enum-conversion float-conversion
         implicit-float-conversion implicit-int-conversion int-conversion literal-conversion
         non-literal-null-conversion null-conversion sign-conversion string-conversion",
    ),
    ("bool-conversion", "pointer-bool-conversion"),
    ("constant-conversion", "bitfield-constant-conversion"),
    ("bitfield-constant-conversion", "single-bit-bitfield-constant-conversion"),
    ("enum-conversion", "enum-compare-conditional enum-enum-conversion enum-float-conversion"),
    ("implicit-float-conversion", "implicit-int-float-conversion"),
    ("implicit-int-float-conversion", "implicit-const-int-float-conversion"),
    ("implicit-int-conversion", "shorten-64-to-32"),
    (
        "tautological-compare",
        "tautological-bitwise-compare tautological-constant-compare tautological-overlap-compare
         tautological-pointer-compare",
    ),
    ("tautological-constant-compare", "tautological-constant-out-of-range-compare"),
    (
        "gnu",
        "gnu-alignof-expression gnu-anonymous-struct gnu-auto-type gnu-binary-literal
         gnu-case-range gnu-complex-integer gnu-compound-literal-initializer
         gnu-conditional-omitted-operand gnu-designator gnu-empty-struct
         gnu-flexible-array-initializer gnu-flexible-array-union-member gnu-folding-constant
         gnu-imaginary-constant gnu-include-next gnu-label-as-value gnu-line-marker
         gnu-null-pointer-arithmetic gnu-pointer-arith gnu-redeclared-enum gnu-statement-expression
         gnu-union-cast gnu-variable-sized-type-not-at-end gnu-zero-line-directive
         gnu-zero-variadic-macro-arguments vla-extension zero-length-array",
    ),
    ("address", "pointer-bool-conversion string-compare tautological-pointer-compare"),
    ("attributes", "ignored-attributes unknown-attributes"),
    ("bool-operation", "bitwise-instead-of-logical"),
    ("deprecated", "deprecated-attributes deprecated-declarations deprecated-pragma"),
    ("implicit", "implicit-function-declaration implicit-int"),
    (
        "incompatible-pointer-types",
        "incompatible-function-pointer-types incompatible-pointer-types-discards-qualifiers",
    ),
    ("int-to-pointer-cast", "int-to-void-pointer-cast"),
    ("pointer-arith", "gnu-pointer-arith"),
    ("pointer-to-int-cast", "pointer-to-enum-cast void-pointer-to-int-cast"),
    ("pointer-to-enum-cast", "void-pointer-to-enum-cast"),
    (
        "portability",
        "gnu-extension half-storage kernel-parameter nonportable-extension reserved-name
         vector-subscript",
    ),
    ("pragmas", "ignored-pragmas pragma-clang-attribute pragma-pack unknown-pragmas"),
    ("return-type", "return-mismatch"),
    ("shadow-all", "shadow"),
    ("strict-prototypes", "deprecated-non-prototype"),
    ("uninitialized", "sometimes-uninitialized static-self-init"),
    // Other spellings of one name.
    ("c2x-extensions", "c23-extensions"),
    ("comments", "comment"),
    ("div-by-zero", "division-by-zero"),
    ("int-conversions", "int-conversion"),
    ("override-init", "initializer-overrides"),
    ("unused-local-typedefs", "unused-local-typedef"),
];

/// Every name after `-W` that controls `warning`: itself, and the groups around it.
pub(super) fn names_of(warning: &'static str) -> SmallVec<[&'static str; 8]> {
    let mut names: SmallVec<[&str; 8]> = smallvec![warning];
    let mut next = 0;
    while let Some(&name) = names.get(next) {
        let holds = |members: &str| {
            members.contains(name) && members.split_ascii_whitespace().any(|member| member == name)
        };
        names.extend(GROUPS.iter().filter(|(_, members)| holds(members)).map(|&(group, _)| group));
        next += 1;
    }
    names
}
