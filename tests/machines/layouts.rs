use crate::{is_valid, options};

const BIT_FIELDS: &str = "char a; int b : 3; char c; short d : 2;";
const LONG_DOUBLE: &str = "char a; long double b;";
const VA_LIST: &str = "char a; __builtin_va_list b;";

/// Flags after `--target=`, members, and the size and alignment that clang 22 gives them.
const CASES: &[(&str, &str, u32, u32)] = &[
    ("x86_64-linux-gnu", BIT_FIELDS, 4, 4),
    ("x86_64-linux-gnu -mms-bitfields", BIT_FIELDS, 12, 4),
    ("x86_64-w64-mingw32", BIT_FIELDS, 12, 4),
    ("x86_64-w64-mingw32 -mno-ms-bitfields", BIT_FIELDS, 4, 4),
    ("armv7-apple-ios9", BIT_FIELDS, 4, 1),
    ("armv7-apple-ios9", "char a; int : 0; char b;", 8, 4),
    ("x86_64-linux-gnu -fpack-struct=2", LONG_DOUBLE, 18, 2),
    ("x86_64-linux-gnu -mlong-double-64", LONG_DOUBLE, 16, 8),
    ("i686-linux-gnu -malign-double", LONG_DOUBLE, 24, 8),
    ("i686-linux-android", LONG_DOUBLE, 12, 4),
    ("i686-w64-mingw32", LONG_DOUBLE, 16, 4),
    ("wasm32-unknown-emscripten", LONG_DOUBLE, 24, 8),
    ("avr -mdouble=64", LONG_DOUBLE, 9, 1),
    ("x86_64-linux-gnu -mx32", VA_LIST, 20, 4),
    ("powerpc-linux-gnu", VA_LIST, 16, 4),
    ("s390x-linux-gnu", VA_LIST, 40, 8),
    ("s390x-linux-gnu", "char a; __int128 b;", 24, 8),
    ("armv7a-linux-androideabi", "char a __attribute__((aligned));", 16, 16),
    ("riscv64-unknown-elf -march=rv32imac -mabi=ilp32", "char a; long b;", 8, 4),
];

#[test]
fn records_are_laid_out_as_the_abi_says() {
    for (flags, members, size, align) in CASES {
        let source = format!(
            "struct r {{ {members} }};
            _Static_assert(sizeof(struct r) == {size} && _Alignof(struct r) == {align}, \"\");"
        );
        assert!(is_valid(&options(&format!("--target={flags}")), &source), "{flags}: {members}");
    }
}

#[test]
fn asm_has_each_machines_registers_and_constraints() {
    for (triple, operands, clobber, foreign) in [
        ("x86_64-linux-gnu", "\"=a\"(x) : \"I\"(31)", "r8d", "x0"),
        ("aarch64-linux-gnu", "\"=w\"(x) : \"Q\"(x)", "v31", "v32"),
        ("riscv64-linux-gnu", "\"=r\"(x) : \"I\"(-2048)", "ft11", "eax"),
        ("powerpc64le-linux-gnu", "\"=b\"(x) : \"Z\"(x)", "cr7", "cr8"),
        ("s390x-linux-gnu", "\"=d\"(x) : \"Q\"(x)", "a15", "r16"),
        ("loongarch64-linux-gnu", "\"=r\"(x) : \"ZC\"(x)", "$t8", "$t9"),
        ("mips64-linux-gnuabi64", "\"=d\"(x) : \"R\"(x)", "$31", "$32"),
    ] {
        let options = options(&format!("--target={triple}"));
        let source = |name| format!("void f(int x) {{ __asm__(\"\" : {operands} : \"{name}\"); }}");
        assert!(is_valid(&options, &source(clobber)), "{triple}");
        assert!(!is_valid(&options, &source(foreign)), "{triple}");
    }
}
