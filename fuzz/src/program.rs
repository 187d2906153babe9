//! Makes syntactically well-formed programs from a fuzzer's bytes, so that every run reaches sema.
//!
//! A program is an expansion of a small grammar. The bytes choose among a rule's forms; the first
//! form of each rule is the shortest, and is the one taken once the bytes or the depth run out.

use arbitrary::Unstructured;

use crate::shapes::{self, NESTED_SHAPES, SHAPES};

const DEEPEST: u32 = 7;

/// `$X` stands for the rule named `X`. Forms that start with `C:` or `CL:` suit only that language.
pub(crate) type Rules = &'static [(char, &'static [&'static str])];

#[rustfmt::skip]
const RULES: Rules = &[
    ('U', &[
        "$D", "$T $F($T a, $T b, $T c) { $S $S $S }", "static inline $T $F(void) { $S }", "$T $F($T, $T);",
        "typedef $T $Y;", "typedef $T $Y $A;", "struct $A $G { $M $M $M };", "union $G { $M $M };",
        "enum $G { $N = $E, $N };", "_Static_assert($E, \"\");", "C:$T $F($T a, ...) { $S $S }",
        "C:int $F(a, b) $T a; { $S }", "CL:kernel $A void $F($T a, $T b, $T c) { $S $S $S }",
        "\n#pragma pack($L)\n",
    ]),
    ('M', &["int $N;", "$T $N $A;", "$T $N[$E];", "$T $N : $E;", "struct { $M $M };", "union { $M };", "$T $N[];"]),
    ('D', &[
        "int $N;", "$T $N = $I;", "$Q $T $N[$E] = $I;", "$T $N[] = $I;", "static $T $N $A = $I;",
        "extern $T $N;", "$T $N[$E][$E];", "C:$T (*$N)($T);", "C:__auto_type $N = $E;",
    ]),
    ('S', &[
        ";", "$E;", "$D", "{ $S $S }", "if ($E) { $S } else { $S }", "while ($E) { $S }", "do { $S } while ($E);",
        "for ($D $E; $E) { $S }", "switch ($E) { case $E: ; $S case $E ... $E: default: ; $S }", "break;",
        "continue;", "return $E;", "return;", "goto out;", "out: ;", "C:goto *$E;",
        "__asm__(\"%0\" : \"=r\"($E) : \"m\"($E));", "CL:barrier(CLK_LOCAL_MEM_FENCE);",
    ]),
    ('I', &["0", "$E", "{ $I }", "{ $I, $I, $I }", "{ .$N = $I, $I }", "{ [$E] = $I }", "{ [$E ... $E].$N = $I }", "{}"]),
    ('E', &[
        "a", "$N", "$L", "($E $B $E)", "($E $B $E)", "($P $E)", "($E ? $E : $E)", "($E ?: $E)", "(($T) $E)",
        "($T){ $I }", "($E)[$E]", "($E).$N", "($E)->$N", "($E)++", "$F($E, $E, $E)", "$F()", "$K($E)",
        "$K($E, $E)", "$K($E, $E, $E)", "sizeof($T)", "_Alignof($T)", "({ $S $E; })", "&&out",
        "_Generic($E, $T: $E, default: $E)", "__builtin_offsetof($T, $N[$E])", "__builtin_convertvector($E, $T)",
        "__builtin_choose_expr($E, $E, $E)", "__builtin_bit_cast($T, $E)", "C:__builtin_va_arg($E, $T)",
        "CL:(($T)($E, $E))", "CL:($E).xy", "CL:($E).hi", "CL:($E).s3", "CL:vec_step($E)", "CL:get_local_id(0)",
    ]),
    ('T', &[
        "int", "$R", "$Q $R", "$R *", "$Q $R * $Q", "__typeof__($E)", "__typeof__($T[$E])", "C:_Atomic($T)",
        "C:_BitInt($E)", "struct { $M $M }",
    ]),
    ('R', &[
        "int", "void", "char", "unsigned char", "short", "unsigned", "long", "unsigned long", "float", "double",
        "Pair", "Lanes", "struct $G", "enum $G", "C:_Bool", "C:long double", "C:_Complex float", "C:__int128",
        "C:__builtin_va_list", "CL:bool", "CL:half", "CL:float4", "CL:int2", "CL:uchar16", "CL:float3", "CL:size_t",
        "CL:image2d_t", "CL:sampler_t", "CL:event_t",
    ]),
    ('Q', &["", "const", "volatile", "CL:global", "CL:local", "CL:constant", "CL:private"]),
    ('A', &[
        "", "__attribute__((packed))", "__attribute__((aligned($E)))", "__attribute__((vector_size($E)))",
        "__attribute__((ext_vector_type($E)))", "__attribute__((mode(QI)))", "__attribute__((deprecated))",
        "__attribute__((cleanup($F)))", "__attribute__((overloadable, enable_if($E, \"\")))", "__attribute__((annotate(\"\", $E)))",
        "C:__attribute__((target(\"default\")))", "C:__attribute__((target(\"avx\")))", "CL:__attribute__((reqd_work_group_size($E, 1, 1)))",
    ]),
    ('K', &[
        "__builtin_clz", "__builtin_constant_p", "__builtin_add_overflow", "__builtin_shufflevector",
        "__builtin_strlen", "__builtin_printf", "__builtin_rotateleft8", "__builtin_fabs", "__atomic_fetch_add",
        "__sync_lock_test_and_set", "__builtin_reduce_add", "__builtin_elementwise_add_sat", "__builtin_elementwise_fshl",
        "__builtin_popcountg", "__builtin_object_size", "__builtin_memcmp", "__builtin_masked_load",
        "CL:max", "CL:select", "CL:convert_int2", "CL:as_float", "CL:vload4",
        "CL:read_imagef", "CL:atomic_add", "CL:printf",
    ]),
    ('L', &[
        "1", "0", "2", "4", "16", "-1", "31", "64", "255u", "0x7fffffff", "0xffffffffffffffff", "1l", "1.5f", "1e308",
        "'a'", "\"%d %s\"", "L\"wide\"", "C:2.0i", "C:0x1ffffffffffffffffffffffffffffffffwb", "C:(unsigned _BitInt(200))-1",
    ]),
    ('B', &["+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^", "<", "==", "&&", "||", "=", "+=", "<<=", ","]),
    ('P', &["-", "+", "~", "!", "*", "&", "--", "sizeof", "__real__"]),
    ('N', &["a", "b", "c", "key", "value"]),
    ('F', &["first", "second", "third"]),
    ('G', &["Left", "Right"]),
    ('Y', &["Alias", "Other"]),
];

const PRELUDE: &str = "typedef struct { int key; float value[2]; } Pair;\n\
    typedef int Lanes __attribute__((vector_size(16)));\n";

pub fn generate(bytes: &mut Unstructured<'_>, is_opencl: bool) -> String {
    let mut text = PRELUDE.to_owned();
    // A large program takes as long as a thousand small ones.
    if bytes.ratio(1, 64).unwrap_or(false) && !bytes.is_empty() {
        text += &large(bytes, is_opencl).unwrap_or_default();
    }
    while !bytes.is_empty() {
        expand(RULES, 'U', 0, bytes, is_opencl, &mut text);
        text.push('\n');
    }
    text
}

/// One of the shapes that expose quadratic or exponential work, around a small expression.
fn large(bytes: &mut Unstructured<'_>, is_opencl: bool) -> arbitrary::Result<String> {
    let (list, most) = *bytes.choose(&[(SHAPES, 20_000), (SHAPES, 500), (NESTED_SHAPES, 600)])?;
    let (shape, count) = (bytes.choose(list)?, bytes.int_in_range(1..=most)?);
    let mut value = String::new();
    expand(RULES, 'E', DEEPEST - 2, bytes, is_opencl, &mut value);
    Ok(shapes::program(shape, count, &value, if is_opencl { "constant" } else { "const" }))
}

pub(crate) fn expand(
    rules: Rules,
    name: char,
    depth: u32,
    bytes: &mut Unstructured<'_>,
    is_opencl: bool,
    text: &mut String,
) {
    let (_, forms) = rules.iter().find(|(rule, _)| *rule == name).expect("every `$X` has a rule");
    let (own, foreign) = if is_opencl { ("CL:", "C:") } else { ("C:", "CL:") };
    let chosen = if depth < DEEPEST { bytes.choose(forms).ok() } else { None };
    let form = chosen.filter(|form| !form.starts_with(foreign)).unwrap_or(&forms[0]);
    let mut letters = form.trim_start_matches(own).chars();
    while let Some(letter) = letters.next() {
        match letter {
            '$' => {
                let name = letters.next().expect("`$` names a rule");
                expand(rules, name, depth + 1, bytes, is_opencl, text);
            }
            _ => text.push(letter),
        }
    }
}
