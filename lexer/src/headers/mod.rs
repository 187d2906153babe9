//! The headers that belong to the compiler and not to the C library.

use rcfe_platform::target::System;
use rcfe_platform::{Session, Target, intrinsics};

macro_rules! stored {
    ($name:expr, $directory:literal: $($file:literal)*) => {
        match $name {
            $($file => Some(include_str!(concat!("../../include/", $directory, $file))),)*
            _ => None,
        }
    };
}

/// The text of a built-in header, if the target has one of this name.
pub(crate) fn text<'a>(name: &str, session: &Session<'a>) -> Option<&'a [u8]> {
    let portable = match name {
        // What these declare is predeclared.
        "opencl-c.h" | "opencl-c-base.h" => session.language.is_opencl().then_some(""),
        _ => stored!(name, "":
            "float.h" "inttypes.h" "iso646.h" "limits.h" "mm_malloc.h" "stdalign.h" "stdarg.h"
            "stdatomic.h" "stdbool.h" "stdckdint.h" "stdcountof.h" "stddef.h" "stdint.h" "stdnoreturn.h" "tgmath.h"
            "unwind.h" "__vectors_128.h" "sanitizer/asan_interface.h" "sanitizer/common_interface_defs.h"
            "sanitizer/hwasan_interface.h" "sanitizer/lsan_interface.h" "sanitizer/msan_interface.h"
            "sanitizer/tsan_interface.h"
        ),
    };
    portable.or_else(|| of_machine(name, &session.target)).map(str::as_bytes)
}

/// A header goes with a target if the tables of its group do.
fn of_machine(name: &str, target: &Target) -> Option<&'static str> {
    let groups = [
        (
            "immintrin.h",
            stored!(name, "x86/":
                "ammintrin.h" "cpuid.h" "emmintrin.h" "immintrin.h" "mmintrin.h" "nmmintrin.h" "pmmintrin.h"
                "popcntintrin.h" "smmintrin.h" "tmmintrin.h" "wmmintrin.h" "x86gprintrin.h" "x86intrin.h"
                "xmmintrin.h" "crc32intrin.h" "mm3dnow.h"
            ),
        ),
        (
            "arm_neon.h",
            stored!(name, "arm/":
                "arm_acle.h" "arm_bf16.h" "arm_fp16.h" "arm_neon.h" "arm_vector_types.h"
            ),
        ),
        ("arm_mve.h", stored!(name, "arm/": "arm_cmse.h" "arm_mve.h")),
        ("arm_sve.h", stored!(name, "arm/": "arm_neon_sve_bridge.h" "arm_sve.h")),
        (
            "riscv_vector.h",
            stored!(name, "riscv/": "riscv_bitmanip.h" "riscv_crypto.h" "riscv_vector.h"),
        ),
        ("wasm_simd128.h", stored!(name, "wasm/": "wasm_simd128.h")),
        ("lsxintrin.h", stored!(name, "loongarch/": "larchintrin.h" "lasxintrin.h" "lsxintrin.h")),
        ("msa.h", stored!(name, "mips/": "msa.h")),
        ("altivec.h", stored!(name, "powerpc/": "altivec.h")),
    ];
    let microsoft = stored!(name, "": "intrin.h").filter(|_| target.system == System::WindowsMsvc);
    let mut own = groups.into_iter().filter(|group| group.1.is_some());
    own.find_map(|(table, text)| intrinsics::header(table, target).and(text)).or(microsoft)
}

/// What to install or pass for a header that was not found.
pub(crate) fn advice(name: &str, session: &Session<'_>) -> &'static str {
    let is_standard = matches!(
        name.strip_suffix(".h").unwrap_or_default(),
        "assert"
            | "complex"
            | "ctype"
            | "errno"
            | "fenv"
            | "locale"
            | "math"
            | "setjmp"
            | "signal"
            | "stdio"
            | "stdlib"
            | "string"
            | "threads"
            | "time"
            | "uchar"
            | "wchar"
            | "wctype"
    ) || name.starts_with("bits/")
        || name.starts_with("gnu/");
    let is_intrinsic = name.ends_with("intrin.h")
        || name.starts_with("arm_")
        || matches!(name, "altivec.h" | "msa.h" | "riscv_vector.h" | "wasm_simd128.h");
    match session.target.system {
        _ if is_standard && session.language.is_opencl() => {
            "OpenCL C has no C library; its own functions need no header"
        }
        System::Darwin if is_standard => {
            "install Apple's SDK with `xcode-select --install`, or name one with --sysroot"
        }
        System::WindowsMsvc if is_standard => {
            "name the Windows SDK's directories in `INCLUDE`, or with -isystem"
        }
        _ if is_standard => {
            "install the target's C library headers (`libc6-dev` on Debian), or name their root with --sysroot"
        }
        _ if is_intrinsic => {
            "rcfe has no such header for this target; check --target=, or name a compiler's own header directory with -isystem"
        }
        _ if name == "omp.h" => {
            "install OpenMP's headers (`libomp-dev` on Debian), and name their directory with -isystem"
        }
        _ => "if it is installed, name its directory with -I",
    }
}
