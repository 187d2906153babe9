//! How code is to be generated, as far as a program can ask through macros.

use crate::Target;
use crate::target::System;

/// The values of `-fsanitize=` that a program can ask about: their names, their names in
/// `__has_feature`, and their macros.
const SANITIZERS: [(&str, &str, &str); 14] = [
    ("address kernel-address", "address_sanitizer", "__SANITIZE_ADDRESS__"),
    ("hwaddress kernel-hwaddress", "hwaddress_sanitizer", "__SANITIZE_HWADDRESS__"),
    ("thread", "thread_sanitizer", "__SANITIZE_THREAD__"),
    ("memory kernel-memory", "memory_sanitizer", ""),
    ("leak", "leak_sanitizer", ""),
    ("dataflow", "dataflow_sanitizer", ""),
    ("type", "type_sanitizer", ""),
    ("realtime", "realtime_sanitizer", ""),
    ("numerical", "numerical_stability_sanitizer", ""),
    ("safe-stack", "safe_stack", ""),
    ("shadow-call-stack", "shadow_call_stack", ""),
    ("kcfi", "kcfi", ""),
    ("fuzzer fuzzer-no-link", "coverage_sanitizer", ""),
    (
        "undefined alignment array-bounds bool bounds builtin enum float-cast-overflow function integer
        integer-divide-by-zero nonnull-attribute null object-size pointer-overflow return
        returns-nonnull-attribute shift shift-base shift-exponent signed-integer-overflow unreachable
        vla-bound vptr",
        "undefined_behavior_sanitizer",
        "",
    ),
];

const SILENT_SANITIZERS: &str = "
    bounds-strict local-bounds float-divide-by-zero unsigned-integer-overflow unsigned-shift-base
    implicit-conversion implicit-bitfield-conversion implicit-integer-arithmetic-value-change
    implicit-integer-conversion implicit-integer-sign-change implicit-integer-truncation
    implicit-signed-integer-truncation implicit-unsigned-integer-truncation nullability
    nullability-arg nullability-assign nullability-return pointer-compare pointer-subtract cfi
    cfi-cast-strict cfi-derived-cast cfi-icall cfi-mfcall cfi-nvcall cfi-unrelated-cast cfi-vcall memtag
    memtag-globals memtag-heap memtag-stack scudo objc-cast undefined-trap";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Generation {
    pub optimizes: bool,
    pub optimizes_for_size: bool,
    pub avoids_inlining: bool,
    /// 1 for `-fpic` and 2 for `-fPIC`.
    pub position_independence: u8,
    /// The position-independent code is an executable's.
    pub is_executable: bool,
    pub has_unsafe_math: bool,
    pub assumes_no_nans: bool,
    pub assumes_no_infinities: bool,
    pub has_math_errno: bool,
    /// `-fwrapv-pointer`
    pub pointers_wrap: bool,
    /// `-cl-fast-relaxed-math`
    pub has_relaxed_math: bool,
    /// 1 for `-fstack-protector`, 2 for its `-strong` form and 3 for `-all`.
    pub stack_protection: u8,
    /// `__CET__`
    pub control_flow_protection: u8,
    pub has_exceptions: bool,
    /// `-pthread`
    pub has_threads: bool,
    /// A bit for each sanitizer; see [`Generation::sanitizers_named`].
    pub sanitizers: u32,
}

impl Generation {
    /// What the target's compiler does without flags.
    pub fn usual(target: &Target, is_opencl: bool) -> Self {
        use System::*;
        let (system, description) = (target.system, target.description());
        let position_independence = match system {
            Linux => description.position_independence,
            Darwin => 2,
            WindowsMsvc | WindowsGnu if target.pointer.size == 8 => 2,
            OpenBsd => 1,
            _ => 0,
        };
        let library_sets_errno = matches!(system, Linux | WindowsMsvc | WindowsGnu | None)
            && !target.triple.is_android()
            && !target.triple.is_musl();
        Self {
            optimizes: is_opencl,
            position_independence,
            is_executable: matches!(system, Linux | OpenBsd),
            has_math_errno: library_sets_errno && description.has_math_errno && !is_opencl,
            stack_protection: match system {
                Darwin => 1,
                OpenBsd => 2,
                _ => 0,
            },
            ..Self::default()
        }
    }

    /// The bits for a value of `-fsanitize=`. The error is a message.
    pub fn sanitizers_named(name: &str) -> Result<u32, String> {
        use crate::features::lists;
        match SANITIZERS.iter().position(|row| lists(row.0, name)) {
            Some(index) => Ok(1 << index),
            None if name == "all" => Ok(u32::MAX),
            None if lists(SILENT_SANITIZERS, name) => Ok(0),
            None => {
                let known = SANITIZERS.iter().map(|row| row.0).chain([SILENT_SANITIZERS]);
                let nearest = rcfe_base::closest(name, known.flat_map(str::split_ascii_whitespace));
                let advice = nearest.map_or(String::new(), |it| format!("; did you mean `{it}`?"));
                Err(format!("unknown sanitizer `{name}`{advice}"))
            }
        }
    }

    fn sanitizers(self) -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
        let is_on = move |&(index, _): &(usize, _)| self.sanitizers >> index & 1 != 0;
        SANITIZERS.into_iter().enumerate().filter(is_on).map(|(_, row)| row)
    }

    /// Whether `__has_feature(name)` names a sanitizer that is on.
    pub fn has_sanitizer(self, name: &str) -> bool {
        self.sanitizers().any(|row| row.1 == name)
    }

    pub(crate) fn sanitizer_macros(self) -> impl Iterator<Item = &'static str> {
        self.sanitizers().map(|row| row.2)
    }
}
