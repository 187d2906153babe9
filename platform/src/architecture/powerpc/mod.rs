//! PowerPC, in 32 and 64 bits.

mod intrinsics;
mod xl_names;

use super::Description;
use crate::assembly::Assembly;
use crate::features::{alias, feature, processor};
use crate::macros::Macros;
use crate::target::IntegerType::{Long, UnsignedLong, UnsignedShort};
use crate::target::VaField::{Integer, Pointer, UnsignedChar};
use crate::target::{MachineFlags, System, Target, VaList};

pub(super) static DESCRIPTION: Description = Description {
    name: "powerpc",
    identify: |name| match name {
        "powerpc64le" | "ppc64le" => Some((64, false)),
        "powerpc64" | "ppc64" => Some((64, true)),
        "powerpc" | "ppc" => Some((32, true)),
        _ => None,
    },
    variants: "width byte-order",
    configure,
    define_macros,
    features: &[
        feature("hard-float", "", ""),
        feature("altivec", "hard-float", "__ALTIVEC__ __VEC__=10206"),
        feature("vsx", "altivec", "__VSX__"),
        feature("crypto", "altivec", "__CRYPTO__"),
        feature("power8-vector", "vsx", "__POWER8_VECTOR__"),
        feature("power9-vector", "power8-vector", "__POWER9_VECTOR__"),
        feature("power10-vector", "power9-vector", "__POWER10_VECTOR__"),
        feature("mma", "power9-vector", "__MMA__"),
        feature("htm", "", "__HTM__"),
        feature("pcrel", "", "__PCREL__"),
        feature("rop-protect", "", "__ROP_PROTECT__"),
        feature("spe", "long-double-64", "__SPE__ __NO_FPRS__"),
        feature("float128", "", ""),
        feature("long-double-64", "", ""),
        feature("frsqrte", "hard-float", "__RSQRTE__"),
        feature("frsqrtes", "frsqrte", "__RSQRTEF__"),
        feature("isa-v201", "", "_ARCH_PPCGR _ARCH_PPCSQ _ARCH_PWR4"),
        feature("isa-v202", "isa-v201", "_ARCH_PWR5"),
        feature("isa-v205", "isa-v202", "_ARCH_PWR5X _ARCH_PWR6"),
        feature("isa-v206", "isa-v205", "_ARCH_PWR7"),
        feature("isa-v207", "isa-v206", "_ARCH_PWR8"),
        feature("isa-v30", "isa-v207", "_ARCH_PWR9"),
        feature("isa-v31", "isa-v30", "_ARCH_PWR10"),
    ],
    processors: &[
        processor(
            "ppc powerpc ppc32 generic 405 821 823 860 e300c2 e300c3 e500mc e5500",
            "",
            "hard-float",
            "",
        ),
        processor("e500 8540 8548", "ppc", "spe", "__NO_LWSYNC__"),
        processor("440 450 464 476", "ppc", "frsqrte", "_ARCH_440"),
        processor("601", "ppc", "", "_ARCH_601"),
        processor("603 603e 603ev", "ppc", "frsqrte", "_ARCH_603 _ARCH_PPCGR"),
        processor("604 604e", "603", "", "_ARCH_604 _ARCH_PPCGR"),
        processor("602 620 740 750 G3 g3", "603", "", "_ARCH_PPCGR"),
        processor("7400 7450 G4 g4 e6500 cell power3 pwr3", "750", "altivec", ""),
        processor("a2", "ppc", "frsqrtes", "_ARCH_A2"),
        processor("ppc64 powerpc64", "", "altivec frsqrte", ""),
        processor("power4 pwr4", "ppc64", "isa-v201", ""),
        processor("970 G5 g5", "power4", "", "_ARCH_970"),
        processor("power5 pwr5", "ppc64", "isa-v202 frsqrtes", ""),
        processor("pwr5x", "power5", "", "_ARCH_PWR5X"),
        processor("power6x pwr6x", "power6", "", "_ARCH_PWR6X"),
        processor("power6 pwr6", "power5", "isa-v205", ""),
        processor("power7 pwr7", "power6", "isa-v206 vsx", ""),
        processor(
            "power8 pwr8 ppc64le powerpc64le",
            "power7",
            "isa-v207 power8-vector crypto htm",
            "",
        ),
        processor("power9 pwr9", "power8", "isa-v30 power9-vector", ""),
        processor("power10 pwr10", "power9", "isa-v31 power10-vector mma pcrel -htm", ""),
        processor("power11 pwr11", "power10", "", "_ARCH_PWR11"),
    ],
    options: "cpu abi cmodel float-abi",
    switches: &[
        alias("soft-float", "-hard-float", "hard-float"),
        alias("long-double-128", "-long-double-64", ""),
        alias("strict-align direct-move popcntd prefixed", "", ""),
    ],
    features_are_switches: true,
    assembly: Assembly {
        letters: Some(["bfdvhqclxyz", "QYZ", "IJKLMNOPGHRSTUWtaj", "we"]),
        registers: "
            r0..31 f0..31 fr0..31 v0..31 vs0..63 cr0..7 sp mq lr ctr ap xer ca vrsave vscr spe_acc
            spefscr sfp",
        ..Assembly::ANY
    },
    conventions: |_| "swiftcall",
    intrinsics: intrinsics::TABLES,
    ..Description::PLAIN
};

const VA_LIST_32: VaList = VaList::Array(&[
    ("gpr", UnsignedChar),
    ("fpr", UnsignedChar),
    ("reserved", Integer(UnsignedShort)),
    ("overflow_arg_area", Pointer),
    ("reg_save_area", Pointer),
]);

fn configure(target: &mut Target, flags: &MachineFlags) -> Result<(), String> {
    let is_64 = target.triple.bits == 64;
    (target.library_name, target.va_list) = match (is_64, target.is_big_endian) {
        (true, false) => ("powerpc64le", VaList::CharPointer),
        (true, true) => ("powerpc64", VaList::CharPointer),
        (false, _) => ("powerpc", VA_LIST_32),
    };
    target
        .select(flags.value("cpu").filter(|&it| it != "native").unwrap_or(target.library_name))?;
    target.features.set("hard-float", flags.choice("float-abi", "soft hard")? != Some("soft"));
    target.apply_switches(flags);
    // The flag decides several things, each by its own last value.
    let abis = flags
        .choices("abi", "elfv1 elfv2 ieeelongdouble ibmlongdouble altivec no-altivec spe no-spe")?;
    let last_with = |part| abis.iter().copied().rfind(|abi| abi.contains::<&str>(part));
    let is_glibc = target.system == System::Linux && !target.triple.is_musl();
    if (is_glibc || target.system == System::None) && !target.has_feature("long-double-64") {
        target.use_quad();
        target.long_double_is_pair = last_with("longdouble") != Some("ieeelongdouble");
    }
    (target.char_is_signed, target.suitable_alignment) = (false, 16);
    if !is_64 && target.system == System::None {
        (target.size_type, target.ptrdiff_type, target.intptr_type) = (UnsignedLong, Long, Long);
    }
    target.has_float128 = target.has_feature("float128");
    target.max_atomic_size = if is_64 { 16 } else { 4 };
    if is_64 {
        let is_second =
            last_with("elf").map_or(!target.is_big_endian || !is_glibc, |it| it == "elfv2");
        target.define("_CALL_ELF", 1 + u8::from(is_second));
        if is_second {
            target.define("__STRUCT_PARM_ALIGN__", 16);
        }
    }
    Ok(())
}

fn define_macros(macros: &mut Macros<'_>) {
    let (target, is_64) = (macros.target, macros.target.triple.bits == 64);
    macros.add("__ppc__ __PPC__ __powerpc__ __POWERPC__ _ARCH_PPC __NATURAL_ALIGNMENT__ __HAVE_BSWAP__ __REGISTER_PREFIX__=");
    macros.add_either(
        is_64,
        "__PPC64__ __powerpc64__ _ARCH_PPC64 __GCC_CONSTRUCTIVE_SIZE=128 __GCC_DESTRUCTIVE_SIZE=128",
        "__GCC_CONSTRUCTIVE_SIZE=32 __GCC_DESTRUCTIVE_SIZE=32",
    );
    macros.add_either(target.is_big_endian, "_BIG_ENDIAN", "_LITTLE_ENDIAN");
    macros.add_if(!macros.has("hard-float"), "_SOFT_FLOAT _SOFT_DOUBLE __NO_FPRS__");
    if target.long_double.size == 16 {
        macros.add("__LONGDOUBLE128 __LONG_DOUBLE_128__");
        macros.add_either(
            target.long_double_is_pair,
            "__LONG_DOUBLE_IBM128__",
            "__LONG_DOUBLE_IEEE128__",
        );
    }
    if target.system == System::Linux {
        macros.add_if(is_64, "_CALL_LINUX");
        xl_names::define(macros);
    }
}
