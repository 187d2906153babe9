//! Flags that steer code generation and say so in a macro.

use rcfe_platform::{Generation, Language, Target};

use super::{Flag, Outcome, alone, inert, switch, unsupported, valued};
use crate::OptionsError;
use crate::options::dialect::Change;
use crate::options::reader::Reader;

fn set_position(language: &mut Language, is_on: bool, level: u8, is_executable: bool) {
    language.generation.position_independence = if is_on { level } else { 0 };
    language.generation.is_executable = is_executable;
}

fn set_fast_math(language: &mut Language, target: &mut Target, is_on: bool) {
    let usual = Generation::usual(target, language.is_opencl());
    let code = &mut language.generation;
    (code.has_unsafe_math, code.assumes_no_nans, code.assumes_no_infinities) =
        (is_on, is_on, is_on);
    code.has_math_errno = !is_on && usual.has_math_errno;
}

fn set_optimization(reader: &mut Reader<'_>, level: &str) -> Outcome {
    let is_number = level.bytes().all(|it| it.is_ascii_digit());
    match level {
        "fast" => reader.read_next(["-O3", "-ffast-math"]),
        _ if is_number || matches!(level, "s" | "z" | "g") => {
            let value = u32::from(level != "0") + u32::from(matches!(level, "s" | "z"));
            let apply = |language: &mut Language, _: &mut Target, value| {
                language.generation.optimizes = value > 0;
                language.generation.optimizes_for_size = value > 1;
            };
            reader.change(Change::Number(apply, value));
        }
        _ => reader.unknown(&format!("-O{level}")),
    }
    Ok(())
}

fn sanitizers(list: &str) -> Result<u32, OptionsError> {
    let add = |bits, name| Generation::sanitizers_named(name).map(|more| bits | more);
    list.split(',').try_fold(0, add).map_err(OptionsError)
}

pub(super) const FLAGS: &[Flag] = &[
    valued("-O*", set_optimization),
    alone("-cl-opt-disable", |reader| reader.read_next(["-O0"])),
    switch("-finline -finline-functions -finline-hint-functions", |language, _, on| {
        language.generation.avoids_inlining = !on;
    }),
    switch("-pthread -pthreads", |language, _, _| language.generation.has_threads = true),
    switch("-fexceptions", |language, _, on| language.generation.has_exceptions = on),
    switch("-fpic", |language, _, on| set_position(language, on, 1, false)),
    switch("-fPIC", |language, _, on| set_position(language, on, 2, false)),
    switch("-fpie", |language, _, on| set_position(language, on, 1, true)),
    switch("-fPIE", |language, _, on| set_position(language, on, 2, true)),
    switch("-mdynamic-no-pic", |language, _, on| set_position(language, !on, 2, false)),
    // Arithmetic
    switch("-fwrapv-pointer", |language, _, on| language.generation.pointers_wrap = on),
    switch("-fstrict-overflow", |language, _, on| language.generation.pointers_wrap = !on),
    switch("-ffast-math -ffp-model=aggressive", set_fast_math),
    switch("-ffp-model=precise -ffp-model=strict", |language, target, _| {
        set_fast_math(language, target, false);
    }),
    alone("-ffp-model=fast", |reader| {
        reader.read_next(["-ffast-math", "-fno-finite-math-only"]);
    }),
    switch("-cl-fast-relaxed-math", |language, target, _| {
        set_fast_math(language, target, true);
        language.generation.has_relaxed_math = true;
    }),
    switch("-ffinite-math-only -cl-finite-math-only", |language, _, on| {
        (language.generation.assumes_no_nans, language.generation.assumes_no_infinities) = (on, on);
    }),
    switch("-fhonor-nans", |language, _, on| language.generation.assumes_no_nans = !on),
    switch("-fhonor-infinities", |language, _, on| language.generation.assumes_no_infinities = !on),
    switch("-fmath-errno", |language, _, on| language.generation.has_math_errno = on),
    switch("-funsafe-math-optimizations", |language, _, on| {
        language.generation.has_unsafe_math = on
    }),
    switch("-fapprox-func -fassociative-math -freciprocal-math", |language, _, on| {
        language.generation.has_unsafe_math &= on;
    }),
    switch("-fsigned-zeros -ftrapping-math", |language, _, on| {
        language.generation.has_unsafe_math &= !on;
    }),
    switch("-ffp-eval-method=source", |_, target, _| target.evaluation_method = 0),
    unsupported("-ffp-eval-method=", "widens the type of floating arithmetic"),
    // Hardening and instrumentation
    switch("-fstack-protector", |language, _, on| language.generation.stack_protection = on.into()),
    switch("-fstack-protector-strong", |language, _, _| language.generation.stack_protection = 2),
    switch("-fstack-protector-all", |language, _, _| language.generation.stack_protection = 3),
    switch("-fcf-protection -fcf-protection=full", |language, _, on| {
        language.generation.control_flow_protection = if on { 3 } else { 0 };
    }),
    switch("-fcf-protection=none -fcf-protection=check", |language, _, _| {
        language.generation.control_flow_protection = 0;
    }),
    switch("-fcf-protection=branch", |language, _, _| {
        language.generation.control_flow_protection = 1
    }),
    switch("-fcf-protection=return", |language, _, _| {
        language.generation.control_flow_protection = 2
    }),
    alone("-fhardened", |reader| reader.read_next(["-fstack-protector-strong", "-fPIE"])),
    valued("-fsanitize=", |reader, list| {
        let add =
            |language: &mut Language, _: &mut Target, bits| language.generation.sanitizers |= bits;
        reader.change(Change::Number(add, sanitizers(list)?));
        Ok(())
    }),
    valued("-fno-sanitize=", |reader, list| {
        let remove = |language: &mut Language, _: &mut Target, bits: u32| {
            language.generation.sanitizers &= !bits
        };
        reader.change(Change::Number(remove, sanitizers(list)?));
        Ok(())
    }),
    alone(
        "-fprofile-generate -fprofile-generate= -fprofile-instr-generate -fprofile-instr-generate=
        -fcs-profile-generate -fcs-profile-generate= -fprofile-generate-cold-function-coverage",
        |reader| reader.read_next(["-D__LLVM_INSTR_PROFILE_GENERATE"]),
    ),
    alone("-fprofile-use -fprofile-use= -fprofile-instr-use -fprofile-instr-use=", |reader| {
        reader.read_next(["-D__LLVM_INSTR_PROFILE_USE"]);
    }),
    alone("-fseh-exceptions", |reader| reader.read_next(["-D__SEH__"])),
    alone("-fsjlj-exceptions", |reader| reader.read_next(["-D__USING_SJLJ_EXCEPTIONS__"])),
    alone("-fwasm-exceptions", |reader| {
        reader.read_next(["-mexception-handling", "-D__WASM_EXCEPTIONS__"]);
    }),
    alone("-fropi", |reader| reader.read_next(["-D__ARM_ROPI"])),
    alone("-frwpi", |reader| reader.read_next(["-D__ARM_RWPI"])),
    inert("", "-fno-ropi -fno-rwpi"),
    alone("-fapple-kext -mkernel", |reader| reader.read_next(["-ffreestanding", "-fno-pic"])),
];
