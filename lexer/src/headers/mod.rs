//! The headers that belong to the compiler and not to the C library.

mod neon;
mod pattern;
mod x86;

use rcfe_platform::Session;
use rcfe_platform::target::{Architecture, System};

/// The line of a stored header that stands for the prototypes of its intrinsics.
const PROTOTYPES: &str = "/* prototypes */\n";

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
    let particular = || {
        Some(&*session.allocator.alloc_str(&of_architecture(name, session.target.architecture)?))
    };
    portable.or_else(particular).map(str::as_bytes)
}

fn of_architecture(name: &str, architecture: Architecture) -> Option<String> {
    match architecture {
        Architecture::X86 | Architecture::X86_64 => stored!(name, "x86/":
            "ammintrin.h" "cpuid.h" "emmintrin.h" "immintrin.h" "mmintrin.h" "nmmintrin.h" "pmmintrin.h"
            "popcntintrin.h" "smmintrin.h" "tmmintrin.h" "wmmintrin.h" "x86gprintrin.h" "x86intrin.h"
            "xmmintrin.h"
        )
        .map(|text| text.replace(PROTOTYPES, &x86::prototypes(name))),
        Architecture::AArch64 | Architecture::Arm if name == "arm_neon.h" => {
            let prototypes = neon::prototypes(architecture == Architecture::AArch64);
            stored!(name, "arm/": "arm_neon.h").map(|text| text.replace(PROTOTYPES, &prototypes))
        }
        Architecture::AArch64 | Architecture::Arm => stored!(name, "arm/": "arm_acle.h").map(String::from),
        _ => None,
    }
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
