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
        ("--target=x86_64-linux-gnu -mcpu=cortex-m4", "`--target=`"),
        ("--target=wasm32-wasi -msse2", "only Emscripten"),
        ("--target=riscv64-linux-gnu -march=rv64gc_zbbb", "did you mean `zbb`?"),
        ("-finput-charset=latin1", "`latin1`"),
        ("-sharde", "did you mean `-shared`?"),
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
    for flags in [
        // Linux
        "--target=x86_64-linux-gnu -pipe -g3 -mtune=generic -mno-red-zone -mno-80387 --prefix=/usr/bin/
        -mindirect-branch=thunk-extern -fconserve-stack -fno-tree-loop-distribute-patterns
        -fno-builtin-memcpy -fstrict-flex-arrays=3 -mno-avx512er -m128bit-long-double -mcpu=generic",
        "--target=powerpc64le-linux-gnu -mabi=elfv2 -mabi=no-spe -mno-pointers-to-nested-functions",
        "--target=mipsel-linux-gnu -G 0 -G0 -mno-abicalls -mno-mips16 -march=interaptiv",
        // Meson, CMake, and Debian's hardening
        "-fvisibility=hidden -flto=auto -fdiagnostics-color=always --param max-inline-insns-single=500
        -Wl,--gc-sections -MJ out.json -fstack-clash-protection -ffile-prefix-map=/build=. -fexec-charset=utf8
        -Xclang -load -Xclang lint.so -Xclang -plugin-arg-lint -Xclang -march=all -fno-openacc",
        // Zephyr, ESP-IDF and STM32CubeIDE
        "--target=arm-zephyr-eabi -mcpu=cortex-m33+nodsp --specs=nano.specs -u _printf_float -meabi gnu
        -fcyclomatic-complexity -mfp16-format=ieee -mtp=soft",
        "--target=riscv32-esp-elf -march=rv32imafc_zicsr_zifencei_xesppie -mtune=esp-base -mlongcalls",
        // Android and Emscripten
        "--target=aarch64-none-linux-android24 -gcc-toolchain ndk -fsanitize=hwaddress -fno-addrsig",
        "--target=wasm32-emscripten -sUSE_SDL=2 -s WASM=1 -s --use-port=zlib -msimd128 -msse2",
        // OpenCL's drivers
        "-cl-nv-maxrregcount=32 -fno-bin-llvmir -qcom-accelerate-16-bit -cl-ext=+__opencl_c_int64",
    ] {
        let CommandLine { unknown_flags, inputs, warnings, .. } =
            CommandLine::parse(flags.split_whitespace()).unwrap();
        assert_eq!((unknown_flags, inputs, warnings), Default::default());
    }
}

#[test]
fn toolchains_own_names_for_machines_are_read() {
    for (flags, condition) in [
        ("--target=riscv-none-elf", "__riscv_xlen == 32"),
        ("--target=riscv32imc-unknown-none-elf", "__riscv_compressed && !__riscv_atomic"),
        ("--target=riscv64gc-unknown-linux-gnu", "__riscv_flen == 64"),
        ("--target=riscv32-esp-elf -march=rv32imac_xespv2p1", "__riscv_xespv == 2001000"),
        ("--target=riscv64-linux-gnu -march=rva23s64", "__riscv_h && __riscv_vector"),
        ("--target=arm-openwrt-linux-muslgnueabi", "__linux__ && __SOFTFP__"),
        ("--target=arm-buildroot-linux-uclibcgnueabihf", "__ARM_PCS_VFP"),
        ("--target=thumbv7neon-unknown-linux-gnueabihf", "__ARM_NEON && __thumb2__"),
        ("--target=x86_64-pc-windows-gnullvm", "__MINGW64__"),
        ("--target=i686-linux-gnu -m128bit-long-double", "__SIZEOF_LONG_DOUBLE__ == 16"),
        ("--target=powerpc-eabi -mcpu=8548", "__SPE__ && __SIZEOF_LONG_DOUBLE__ == 8"),
        (
            "--target=powerpc64le-linux-gnu -mabi=ieeelongdouble -mabi=elfv2",
            "__LONG_DOUBLE_IEEE128__",
        ),
        ("--target=wasm32-emscripten -s MEMORY64 -msse4.1", "__wasm64__ && __SSSE3__"),
    ] {
        assert!(holds(&options(flags), condition), "{flags}");
    }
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
        "--config wide.rsp",
    ] {
        let command = CommandLine::parse_in(folder.path(), flags.split(' ')).unwrap();
        assert!(holds(&command.options, "READY"), "{flags}");
    }
}
