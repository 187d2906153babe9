//! WebAssembly.

mod intrinsics;

use super::{Attributes, Description};
use crate::features::{feature, processor};
use crate::target::IntegerType::{Long, LongLong, UnsignedLong};
use crate::target::{MachineFlags, System, Target};

pub(super) static DESCRIPTION: Description = Description {
    name: "wasm",
    identify: |name| match name {
        "wasm32" | "wasm32v1" => Some((32, false)),
        "wasm64" => Some((64, false)),
        _ => None,
    },
    variants: "width",
    configure,
    define_macros: |macros| {
        macros.add("__wasm __wasm__");
        macros.add_either(
            macros.target.triple.bits == 64,
            "__wasm64 __wasm64__",
            "__wasm32 __wasm32__",
        );
        macros.add_if(macros.language.generation.has_threads, "__wasm_atomics__");
    },
    features: &[
        feature("atomics", "", "__wasm_atomics__"),
        feature("bulk-memory-opt", "", "__wasm_bulk_memory_opt__"),
        feature("bulk-memory", "bulk-memory-opt", "__wasm_bulk_memory__"),
        feature("call-indirect-overlong", "", ""),
        feature("exception-handling", "", "__wasm_exception_handling__"),
        feature("extended-const", "", "__wasm_extended_const__"),
        feature("multimemory", "", "__wasm_multimemory__"),
        feature("multivalue", "", "__wasm_multivalue__"),
        feature("mutable-globals", "", "__wasm_mutable_globals__"),
        feature("nontrapping-fptoint", "", "__wasm_nontrapping_fptoint__"),
        feature("reference-types", "", "__wasm_reference_types__"),
        feature("gc", "reference-types", "__wasm_gc__"),
        feature("sign-ext", "", "__wasm_sign_ext__"),
        feature("simd128", "", "__wasm_simd128__"),
        feature("relaxed-simd", "simd128", "__wasm_relaxed_simd__"),
        feature("fp16", "simd128", "__wasm_fp16__"),
        feature("tail-call", "", "__wasm_tail_call__"),
        feature("wide-arithmetic", "", "__wasm_wide_arithmetic__"),
        // Emscripten's own headers build these from SIMD128.
        feature("sse", "", "__SSE__"),
        feature("sse2", "sse", "__SSE2__"),
        feature("sse3", "sse2", "__SSE3__"),
        feature("ssse3", "sse3", "__SSSE3__"),
        feature("sse4.1", "ssse3", "__SSE4_1__"),
        feature("sse4.2", "sse4.1", "__SSE4_2__"),
        feature("avx", "sse4.2", "__AVX__"),
        feature("avx2", "avx", "__AVX2__"),
        feature("neon", "", "__ARM_NEON__"),
    ],
    processors: &[
        processor("mvp", "", "", ""),
        processor(
            "lime1",
            "",
            "bulk-memory-opt extended-const multivalue mutable-globals nontrapping-fptoint sign-ext",
            "",
        ),
        processor("generic", "lime1", "bulk-memory reference-types -extended-const", ""),
        processor(
            "bleeding-edge",
            "generic",
            "atomics exception-handling extended-const fp16 gc multimemory relaxed-simd tail-call
            wide-arithmetic",
            "",
        ),
    ],
    options: "cpu fpu",
    features_are_switches: true,
    attributes: &[Attributes::Wasm],
    conventions: |_| "swiftcall",
    bare_directories: "include",
    has_math_errno: false,
    is_elf: false,
    intrinsics: intrinsics::TABLES,
    ..Description::PLAIN
};

fn configure(target: &mut Target, flags: &MachineFlags) -> Result<(), String> {
    let usual = if target.triple.architecture.ends_with("v1") { "mvp" } else { "generic" };
    target.select(flags.value("cpu").unwrap_or(usual))?;
    target.features.change(if target.triple.environment == "threads" { "atomics" } else { "" });
    target.features.change(flags.choice("fpu", "neon")?.unwrap_or_default());
    target.apply_switches(flags);
    if target.system != System::Emscripten
        && ["sse", "neon"].iter().any(|it| target.has_feature(it))
    {
        return Err("only Emscripten has x86's and Arm's vectors on WebAssembly".into());
    }
    target.library_name = if target.triple.bits == 64 { "wasm64" } else { "wasm32" };
    target.use_quad();
    if target.system == System::Emscripten {
        target.long_double.align = 8;
    }
    (target.size_type, target.ptrdiff_type, target.intptr_type) = (UnsignedLong, Long, Long);
    (target.intmax_type, target.int64_type, target.sig_atomic_type) =
        (LongLong, LongLong, Some(Long));
    (target.has_int128, target.has_float128) = (true, true);
    (target.lock_free_size, target.compare_and_swap_size) = (8, 8);
    Ok(())
}
