//! Valid programs of any size, whose check must take linear time: long chains, wide records and
//! repeated operands. The `programs` fuzz target uses them too.

/// What stands between `<<<` and `>>>` is repeated; there `@` counts from 0 and `@@` from 1.
/// `VALUE` stands for an integer constant.
pub const SHAPES: &[&str] = &[
    "int sum(int n) { return VALUE<<< + n>>>; }",
    "int either(int n) { return VALUE<<< || n == @>>>; }",
    "int choose(int n) { <<<if (n == @) return VALUE; else >>> return 0; }",
    "struct wide { <<<int m@;>>> }; struct wide pool[] = { <<<{VALUE},>>> };",
    "struct wide { <<<int m@;>>> }; <<<CONSTANT struct wide v@ = {.m@ = VALUE};>>>",
    "struct wide { <<<int m@;>>> }; CONSTANT struct wide all = { <<<@,>>> }; <<<CONSTANT int v@ = all.m@;>>>",
    "CONSTANT int c0 = VALUE; <<<CONSTANT int c@@ = c@ ^ c@;>>>",
    "CONSTANT int c0[] = {VALUE}; <<<CONSTANT int c@@[] = {c@[0] ^ c@[0]};>>>",
    "CONSTANT char bytes[9] = {VALUE}; CONSTANT char *CONSTANT c0 = bytes; <<<CONSTANT char *CONSTANT c@@ = c@ + (c@ - c@);>>>",
    "CONSTANT char *CONSTANT c0 = \"text\"; <<<CONSTANT char *CONSTANT c@@ = c@ + (c@ - c@);>>>",
    "typedef int lanes __attribute__((ext_vector_type(4))); CONSTANT lanes c0 = VALUE; <<<CONSTANT lanes c@@ = c@ + c@;>>>",
    "static const char text[] = <<<\"line @\\n\" >>>; int count(int n) { <<<n += __builtin_strlen(text) > VALUE;>>> return n; }",
    "enum many { <<<E@,>>> }; <<<int f@(enum many x) { switch (x) { case E@: return VALUE; default: return 0; } }>>>",
    "<<<struct s@ { int m; }; __attribute__((overloadable)) void take(long, struct s@ *); void call@(struct s@ *p) { take(VALUE, p); }>>>",
    "<<<void noted(void) __attribute__((annotate(\"@\", VALUE)));>>>",
    "int flags(int *p) { <<<int t@; if (p[@]) t@ = VALUE; else t@ = 2; p[@] = t@;>>> return 0; }",
    "int loops(int n) { <<<for (int i = 0; i < n; i++) n += VALUE;>>> return n; }",
    "void f0(void) {} <<<void f@@(void) { f@(); f@(); }>>>",
];

/// Shapes that nest, so that their size is bounded by the nesting limit.
pub const NESTED_SHAPES: &[&str] = &[
    "CONSTANT int v = <<<(>>>VALUE<<< ?: 2)>>>;",
    "enum { V = <<<(>>>VALUE<<< ?: 2)>>> };",
    "int first(int n) { return <<<(>>>n<<< ?: VALUE)>>>; }",
];

/// `shape`, with each repeated part written `count` times. `constant` qualifies what never changes.
pub fn program(shape: &str, count: usize, value: &str, constant: &str) -> String {
    let shape = shape.replace("CONSTANT", constant);
    let mut text = String::new();
    for piece in shape.split(">>>") {
        let (once, repeated) = piece.split_once("<<<").unwrap_or((piece, ""));
        text += once;
        for index in 0..count {
            text +=
                &repeated.replace("@@", &(index + 1).to_string()).replace('@', &index.to_string());
        }
    }
    text.replace("VALUE", value)
}
