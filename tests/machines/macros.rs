use crate::{holds, options};

/// Flags after `--target=`, and a condition that clang 22 finds true under them.
const CASES: &[(&str, &str)] = &[
    ("x86_64-linux-gnu -march=x86-64-v3", "__AVX2__ && __MOVBE__ && !__AVX512F__ && !__k8__"),
    ("x86_64-linux-gnu -mavx512bw -mno-avx2", "__AVX__ && !__AVX2__ && !__AVX512F__"),
    ("x86_64-linux-gnu -msse4.2 -mno-popcnt", "__SSE4_2__ && !__POPCNT__"),
    ("x86_64-linux-gnu -mno-avx -march=haswell", "__BMI2__ && !__FMA__"),
    ("x86_64-linux-gnu -mx32 -m64 -mcmodel=kernel", "__LP64__ && __code_model_kernel__"),
    (
        "x86_64-linux-gnu -Os -fPIC",
        "__OPTIMIZE_SIZE__ && __PIC__ == 2 && !__PIE__ && !__NO_INLINE__",
    ),
    ("x86_64-linux-gnu -Ofast -fno-finite-math-only", "__NO_MATH_ERRNO__ && !__FAST_MATH__"),
    (
        "x86_64-linux-gnu -fsanitize=thread,undefined -fno-sanitize=thread",
        "!__SANITIZE_THREAD__ && __has_feature(undefined_behavior_sanitizer)",
    ),
    ("x86_64-linux-gnu -fms-compatibility", "!__GNUC__ && !__STDC__"),
    ("x86_64-linux-gnu -fgnuc-version=9.3", "__GNUC__ == 9 && __GNUC_MINOR__ == 3"),
    ("x86_64-linux-gnu -ffixed-point", "__ULACCUM_FBIT__ == 32 && __SACCUM_IBIT__ == 8"),
    ("x86_64-pc-windows-msvc -fms-compatibility-version=19.40", "_MSC_VER == 1940"),
    ("x86_64-unknown-freebsd14.1", "__FreeBSD__ == 14 && __is_target_os(freebsd)"),
    ("i686-w64-mingw32", "__MINGW32__ && !__MINGW64__ && __is_target_environment(gnu)"),
    ("aarch64-linux-android30", "__ANDROID_API__ == 30 && !__gnu_linux__"),
    ("aarch64-linux-gnu -mcpu=cortex-a76", "__ARM_FEATURE_DOTPROD && !__ARM_FEATURE_SVE"),
    ("aarch64-linux-gnu -march=armv9-a+nosve", "__ARM_ARCH == 9 && !__ARM_FEATURE_SVE2"),
    ("aarch64-linux-gnu -march=armv8.4-a+crypto", "__ARM_FEATURE_SM4 && __ARM_FEATURE_SHA3"),
    ("aarch64-linux-gnu -mbig-endian", "__AARCH64EB__ && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__"),
    ("arm64-apple-ios -mios-version-min=17.1", "__ENVIRONMENT_OS_VERSION_MIN_REQUIRED__ == 170100"),
    ("arm-none-eabi -mcpu=cortex-m0plus", "__ARM_ARCH_6M__ && __thumb__ && !__ARM_FEATURE_LDREX"),
    ("arm-none-eabi -mcpu=cortex-m7 -mfpu=fpv5-sp-d16 -mfloat-abi=hard", "__ARM_FP == 6"),
    ("arm-none-eabi -mcpu=cortex-m55", "__SOFTFP__ && !__ARM_FEATURE_MVE"),
    ("arm-none-eabi -mcpu=cortex-m55+nomve.fp -mfloat-abi=hard", "__ARM_FEATURE_MVE == 1"),
    ("arm-buildroot-linux-gnueabihf -mfpu=neon-vfpv4", "__ARM_NEON && __ARM_FEATURE_FMA"),
    ("riscv64-unknown-elf -march=rv32imafc", "__riscv_xlen == 32 && __riscv_float_abi_single"),
    ("riscv64-linux-gnu -march=rv64i2p1mafdv_zvl256b1p0", "__riscv_v_min_vlen == 256"),
    (
        "powerpc64le-linux-gnu -mcpu=power9",
        "_CALL_ELF == 2 && _ARCH_PWR9 && __LDBL_MANT_DIG__ == 106",
    ),
    ("s390x-linux-gnu -march=z14", "__ARCH__ == 12 && __VX__"),
    ("loongarch64-linux-gnu -mlasx", "__loongarch_simd_width == 256"),
    ("mips64el-linux-gnuabin32", "_MIPS_SIM == _ABIN32 && __MIPSEL__ && _MIPS_SZPTR == 32"),
    ("avr -mmcu=atmega2560", "__AVR_ATmega2560__ && __AVR_3_BYTE_PC__ && defined __flash3"),
    ("wasm32-unknown-emscripten -mrelaxed-simd", "__EMSCRIPTEN__ && __wasm_simd128__"),
    ("amdgcn-amd-amdhsa -mcpu=gfx90a:xnack+", "__gfx90a__ && __amdgcn_feature_xnack__"),
    ("nvptx64-nvidia-cuda -march=sm_86", "__CUDA_ARCH__ == 860"),
];

#[test]
fn flags_define_their_macros() {
    for (flags, condition) in CASES {
        assert!(holds(&options(&format!("--target={flags}")), condition), "{flags}: {condition}");
    }
}
