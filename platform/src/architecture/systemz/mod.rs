//! IBM Z, which Linux calls s390x.

use super::Description;
use crate::assembly::Assembly;
use crate::features::{alias, feature, processor};
use crate::target::IntegerType::Long;
use crate::target::VaField::{Integer, Pointer};
use crate::target::{FloatFormat, MachineFlags, Scalar, Target, VaList};

pub(super) static DESCRIPTION: Description = Description {
    name: "s390x",
    identify: |name| matches!(name, "s390x" | "systemz").then_some((64, true)),
    configure,
    define_macros: |macros| {
        macros.add(
            "__s390__ __s390x__ __zarch__ __LONG_DOUBLE_128__ __GCC_ASM_FLAG_OUTPUTS__
            __GCC_CONSTRUCTIVE_SIZE=256 __GCC_DESTRUCTIVE_SIZE=256",
        );
    },
    features: &[feature("htm", "", "__HTM__"), feature("vx", "", "__VX__")],
    processors: &[
        processor("z900 arch5", "", "", "__ARCH__=5"),
        processor("z990 arch6", "", "", "__ARCH__=6"),
        processor("z9-109 z9-ec arch7", "", "", "__ARCH__=7"),
        processor("z10 arch8", "", "", "__ARCH__=8"),
        processor("z196 arch9", "", "", "__ARCH__=9"),
        processor("zEC12 arch10", "", "htm", "__ARCH__=10"),
        processor("z13 arch11", "zEC12", "vx", "__ARCH__=11"),
        processor("z14 arch12", "z13", "", "__ARCH__=12"),
        processor("z15 arch13", "z13", "", "__ARCH__=13"),
        processor("z16 arch14", "z13", "", "__ARCH__=14"),
        processor("z17 arch15", "z13", "", "__ARCH__=15"),
    ],
    options: "arch",
    switches: &[alias("soft-float", "-vx", ""), alias("hard-float zarch", "", "")],
    features_are_switches: true,
    assembly: Assembly {
        letters: Some(["adfv", "QRST", "IJKLM", "Z"]),
        registers: "r0..15 f0..15 v0..31 a0..15",
        ..Assembly::ANY
    },
    conventions: |_| "swiftcall",
    ..Description::PLAIN
};

const VA_LIST: VaList = VaList::Array(&[
    ("__gpr", Integer(Long)),
    ("__fpr", Integer(Long)),
    ("__overflow_arg_area", Pointer),
    ("__reg_save_area", Pointer),
]);

fn configure(target: &mut Target, flags: &MachineFlags) -> Result<(), String> {
    target.select(flags.value("arch").filter(|&it| it != "native").unwrap_or("z196"))?;
    target.apply_switches(flags);
    target.int128 = Scalar { size: 16, align: 8 };
    target.set_long_double(FloatFormat::Quad, target.int128);
    (target.char_is_signed, target.has_float16, target.va_list) = (false, true, VA_LIST);
    (target.max_atomic_size, target.lock_free_size, target.biggest_alignment) = (16, 16, 8);
    target.max_vector_alignment = target.has_feature("vx").then_some(8);
    Ok(())
}
