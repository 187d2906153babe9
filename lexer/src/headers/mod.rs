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
            "stdatomic.h" "stdbool.h" "stdckdint.h" "stddef.h" "stdint.h" "stdnoreturn.h" "tgmath.h"
            "unwind.h"
        ),
    };
    portable.or_else(|| of_machine(name, &session.target)).map(str::as_bytes)
}

/// A target has the headers of a folder if it has the intrinsics of the first one.
fn of_machine(name: &str, target: &Target) -> Option<&'static str> {
    let with =
        |header, text: Option<_>| text.filter(|_| intrinsics::header(header, target).is_some());
    let x86 = stored!(name, "x86/":
        "immintrin.h" "ammintrin.h" "cpuid.h" "emmintrin.h" "mmintrin.h" "nmmintrin.h" "pmmintrin.h"
        "popcntintrin.h" "smmintrin.h" "tmmintrin.h" "wmmintrin.h" "x86gprintrin.h" "x86intrin.h"
        "xmmintrin.h"
    );
    let arm = stored!(name, "arm/":
        "arm_acle.h" "arm_bf16.h" "arm_fp16.h" "arm_neon.h" "arm_vector_types.h"
    );
    let microsoft = stored!(name, "": "intrin.h").filter(|_| target.system == System::WindowsMsvc);
    with("immintrin.h", x86).or(with("arm_acle.h", arm)).or(microsoft)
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
        || matches!(name, "altivec.h" | "riscv_vector.h" | "wasm_simd128.h");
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
