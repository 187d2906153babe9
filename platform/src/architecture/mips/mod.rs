//! MIPS, in 32 and 64 bits.

mod intrinsics;

use super::{Attributes, Description};
use crate::assembly::Assembly;
use crate::features::{alias, feature, lists, processor};
use crate::macros::Macros;
use crate::target::{MachineFlags, System, Target};

const EDITIONS: &str = "ips1 ips2 ips3 ips4 ips5 ips32 ips32r2 ips32r3 ips32r5 ips32r6 ips64 ips64r2 ips64r3 ips64r5 ips64r6";

pub(super) static DESCRIPTION: Description = Description {
    name: "mips",
    identify: |name| match name.strip_suffix("el").unwrap_or(name) {
        "mips" | "mipsisa32r6" => Some((32, !name.ends_with("el"))),
        "mips64" | "mipsisa64r6" => Some((64, !name.ends_with("el"))),
        _ => None,
    },
    variants: "width byte-order",
    configure,
    define_macros,
    features: &[
        feature("abicalls", "", "__mips_abicalls"),
        feature("soft-float", "", "__mips_soft_float"),
        feature("single-float", "", "__mips_single_float"),
        feature("fp32", "", ""),
        feature("fp64", "", ""),
        feature("nan2008", "", "__mips_nan2008 __mips_abs2008"),
        feature("msa", "fp64", "__mips_msa"),
        feature("dsp", "", "__mips_dsp __mips_dsp_rev"),
        feature("dspr2", "dsp", "__mips_dspr2 __mips_dsp_rev=2"),
        feature("ips16", "", "__mips16"),
        feature("micromips", "", "__mips_micromips"),
    ],
    processors: &[
        processor("mips1", "", "fp32", "__mips_isa_rev=0"),
        processor("mips2 mips3 mips4 mips5 r4000 r4300 r4600 r5000 r10000 vr4300 loongson2e loongson2f", "", "", "__mips_isa_rev=0"),
        processor("mips32 mips64 4kc 5kc sb1", "", "", "__mips_isa_rev"),
        processor("mips32r2 mips64r2 m4k m14k 4kec 24kc 24kec 24kf 34kc 34kf 74kc 74kf 1004kc 1004kf interaptiv loongson3a", "", "", "__mips_isa_rev=2"),
        processor("octeon octeonp octeon2 octeon3", "", "", "__mips_isa_rev=2 __OCTEON__"),
        processor("mips32r3 mips64r3", "", "", "__mips_isa_rev=3"),
        processor("mips32r5 mips64r5 p5600", "", "", "__mips_isa_rev=5"),
        processor("mips32r6 mips64r6", "", "fp64 nan2008", "__mips_isa_rev=6"),
        processor("i6400 i6500", "mips64r6", "msa", ""),
    ],
    options: "arch cpu abi nan float-abi",
    switches: &[
        alias("hard-float", "-soft-float", ""),
        alias("double-float", "-single-float", ""),
        alias("fp32", "fp32 -fp64", ""),
        alias("fp64", "fp64 -fp32", ""),
        alias("fpxx", "-fp32 -fp64", ""),
        alias("mips16", "ips16", "-ips16"),
        alias("odd-spreg crc mt virt", "", ""),
        alias(EDITIONS, "", ""),
    ],
    features_are_switches: true,
    assembly: Assembly {
        letters: Some(["dyfclx", "R", "IJKLMNOP", "Z"]),
        registers: "
            $0..31 $f0..31 $w0..31 $fcc0..7 hi lo $ac1..3hi $ac1..3lo $sp $fp $gp $ra at v0..1 a0..7 t0..9
            s0..8 k0..1 gp sp fp ra",
        ..Assembly::ANY
    },
    attributes: &[Attributes::Mips],
    position_independence: 1,
    intrinsics: intrinsics::TABLES,
    ..Description::PLAIN
};

fn configure(target: &mut Target, flags: &MachineFlags) -> Result<(), String> {
    let abi = match flags.choice("abi", "32 o32 n32 64 n64")? {
        Some(abi) => abi,
        None if target.triple.bits == 32 => "o32",
        None if target.triple.environment.ends_with("n32") => "n32",
        None => "n64",
    };
    let is_64 = !lists("32 o32", abi);
    target.set_width(if is_64 { 64 } else { 32 });
    let edition = flags.switches().rfind(|(name, _)| lists(EDITIONS, name));
    let usual = match edition {
        Some((name, _)) => format!("m{name}"),
        None => {
            let release = if target.triple.architecture.contains("r6") { 6 } else { 2 };
            format!("mips{}r{release}", target.triple.bits)
        }
    };
    let name = flags.value("arch").or(flags.value("cpu")).unwrap_or(&usual);
    target.select(if name == "octeon+" { "octeonp" } else { name })?;
    target.features.change(if is_64 { "abicalls fp64" } else { "abicalls" });
    if flags.choice("nan", "legacy 2008")? == Some("2008") {
        target.features.change("nan2008");
    }
    target.features.set("soft-float", flags.choice("float-abi", "soft hard")? == Some("soft"));
    target.apply_switches(flags);

    let names = [["mipsel", "mips"], ["mips64el", "mips64"]];
    target.library_name = names[usize::from(is_64)][usize::from(target.is_big_endian)];
    target.max_atomic_size = target.lock_free_size;
    if target.processor == "mips1" {
        target.compare_and_swap_size = 0;
    }
    if is_64 {
        target.library_suffix = if abi == "n32" { "abin32" } else { "abi64" };
        if target.system != System::FreeBsd {
            target.use_quad();
        }
    }
    if abi == "n32" {
        target.use_ilp32();
        target.has_int128 = true;
    }
    Ok(())
}

fn define_macros(macros: &mut Macros<'_>) {
    let target = macros.target;
    macros.add("__mips__ _mips _MIPS_SZINT=32 __REGISTER_PREFIX__= __GCC_CONSTRUCTIVE_SIZE=32 __GCC_DESTRUCTIVE_SIZE=32");
    macros.add_unreserved(if target.is_big_endian { "mips MIPSEB" } else { "mips MIPSEL" });
    macros.add_either(
        target.is_big_endian,
        "__MIPSEB __MIPSEB__ _MIPSEB",
        "__MIPSEL __MIPSEL__ _MIPSEL",
    );
    macros.add_either(
        target.triple.bits == 64,
        "__mips=64 __mips64 __mips64__ _MIPS_ISA=_MIPS_ISA_MIPS64",
        "__mips=32 _MIPS_ISA=_MIPS_ISA_MIPS32",
    );
    macros.add(match (target.triple.bits, target.pointer.size) {
        (32, _) => "__mips_o32 _ABIO32 _MIPS_SIM=_ABIO32",
        (_, 4) => "__mips_n32 _ABIN32=2 _MIPS_SIM=_ABIN32",
        _ => "__mips_n64 _ABI64=3 _MIPS_SIM=_ABI64",
    });
    macros.define("_MIPS_SZLONG", target.long.size * 8);
    macros.define("_MIPS_SZPTR", target.pointer.size * 8);
    macros.define("_MIPS_ARCH", format!("\"{}\"", target.processor));
    macros.define(format!("_MIPS_ARCH_{}", target.processor.to_ascii_uppercase()), 1);
    macros.add_if(!macros.has("soft-float"), "__mips_hard_float");
    macros.add(match (macros.has("fp64"), macros.has("fp32")) {
        (true, _) => "__mips_fpr=64 _MIPS_FPSET=32 _MIPS_SPFPSET=32",
        (false, true) => "__mips_fpr=32 _MIPS_FPSET=16 _MIPS_SPFPSET=32",
        (false, false) => "__mips_fpr=0 _MIPS_FPSET=16 _MIPS_SPFPSET=16",
    });
    macros.add_if(macros.has("single-float"), "_MIPS_FPSET=32");
}
