use std::fs;

use rcfe::{CommandLine, Options};

use crate::{holds, is_valid, options};

#[test]
fn what_cannot_be_honoured_is_refused_by_name() {
    for (flags, words) in [
        ("-mavx3", "unknown flag `-mavx3`; did you mean `-mavx"),
        ("-fno-strict-alaising", "did you mean `-fno-strict-aliasing`?"),
        ("--target=x86_64-linux-gnu -march=haswel", "did you mean `haswell`?"),
        ("--target=x86_64-linux-gnu -march=i686", "`-m32`"),
        ("--target=x86_64-linux-gnu -mthumb", "`--target=`"),
        ("--target=aarch64-linux-gnu -march=armv8-a+dotprd", "did you mean `dotprod`?"),
        ("--target=aarch64-linux-gnu -mabi=ilp32", "`-mabi=ilp32`"),
        ("--target=arm-none-eabi -mfpu=fpv4-sp-d17", "did you mean `fpv4-sp-d16`?"),
        ("--target=riscv64-linux-gnu -march=rv64gc -mabi=ilp32", "`-mabi=ilp32`"),
        ("--target=avr -mmcu=atmega328x", "unknown processor `atmega328x`"),
        ("--target=avr -mint8", "does not support `-mint8`"),
        ("--target=x86_64-haiku", "unknown target"),
        ("-fsanitize=adress", "did you mean `address`?"),
        ("-fpack-struct=3", "1, 2, 4, 8 or 16"),
        ("-include-pch missing.h.pch", "`-include`"),
    ] {
        let error = Options::from_args(flags.split(' ')).unwrap_err().to_string();
        assert!(error.contains(words), "{flags}: {error}");
    }
}

#[test]
fn the_flags_of_real_builds_are_known() {
    let flags = "--target=x86_64-linux-gnu -pipe -g3 -mtune=generic -mno-red-zone -mno-80387
        -mindirect-branch=thunk-extern -fconserve-stack -fno-tree-loop-distribute-patterns
        -fno-builtin-memcpy -fstrict-flex-arrays=3 -fvisibility=hidden -flto=auto --specs=nano.specs
        -fdiagnostics-color=always --param max-inline-insns-single=500 -Wl,--gc-sections -MJ out.json";
    let command = CommandLine::parse(flags.split_whitespace()).unwrap();
    assert_eq!((command.unknown_flags.len(), command.inputs.len()), (0, 0));
}

#[test]
fn flags_change_the_dialect() {
    let lax = "typedef int I __attribute__((vector_size(16)));
        typedef float F __attribute__((vector_size(16))); F f(I i) { return i; }";
    for (with, without, source) in [
        ("-fno-asm", "", "int asm, typeof;"),
        ("", "-fno-digraphs", "int pair<:2:>;"),
        ("-fms-compatibility", "", "__int64 wide;"),
        ("-flax-vector-conversions=all", "-flax-vector-conversions=integer", lax),
        ("-nostdlibinc", "-nobuiltininc -nostdlibinc", "#include <stddef.h>\nsize_t size;"),
    ] {
        assert!(is_valid(&options(with), source), "{with}");
        assert!(!is_valid(&options(without), source), "{without}");
    }
}

#[test]
fn a_hosts_processor_flags_leave_kernels_alone() {
    let options = options("-march=native");
    assert!(!rcfe::check_source("idle.cl", "kernel void idle(void) {}", &options).has_errors());
}

#[test]
fn headers_are_found_as_the_flags_say() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("root/own")).unwrap();
    fs::write(folder.path().join("root/own/ready.h"), "#define READY 1\n").unwrap();
    let wide = "\u{feff}-DREADY".encode_utf16().flat_map(u16::to_le_bytes);
    fs::write(folder.path().join("wide.rsp"), wide.collect::<Vec<_>>()).unwrap();
    for flags in [
        "-I=/own --sysroot=root --include ready.h",
        "--sysroot root -iwithsysroot /own -imacros ready.h",
        "-iprefix root/ -iwithprefix own -Wp,-MD,out.d,-include,ready.h",
        "-Xclang -include-pch -Xclang root/own/ready.h.pch",
        "@wide.rsp",
    ] {
        let command = CommandLine::parse_in(folder.path(), flags.split(' ')).unwrap();
        assert!(holds(&command.options, "READY"), "{flags}");
    }
}
