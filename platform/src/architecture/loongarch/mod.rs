//! Loongson's 64-bit LoongArch.

mod intrinsics;

use super::Description;
use crate::assembly::Assembly;
use crate::features::{alias, feature, processor};
use crate::target::{IntegerType, MachineFlags, Target};

pub(super) static DESCRIPTION: Description = Description {
    name: "loongarch64",
    identify: |name| (name == "loongarch64").then_some((64, false)),
    configure,
    define_macros: |macros| {
        macros.add("__loongarch__ __loongarch64 __loongarch_grlen=64 __loongarch_lp64");
        macros.add_if(!macros.has("f"), "__loongarch_frlen=0");
    },
    features: &[
        feature("f", "", "__loongarch_frlen=32"),
        feature("d", "f", "__loongarch_frlen=64"),
        feature("lsx", "d", "__loongarch_sx __loongarch_simd_width=128"),
        feature("lasx", "lsx", "__loongarch_asx __loongarch_asx_sx_conv __loongarch_simd_width=256"),
        feature("div32", "", "__loongarch_div32"),
        feature("frecipe", "", "__loongarch_frecipe"),
        feature("lam-bh", "", "__loongarch_lam_bh"),
        feature("lamcas", "", "__loongarch_lamcas"),
        feature("ld-seq-sa", "", "__loongarch_ld_seq_sa"),
        feature("scq", "", "__loongarch_scq"),
    ],
    processors: &[
        processor("loongarch64", "", "d", ""),
        processor("la64v1.0", "", "lsx", ""),
        processor("la64v1.1", "la64v1.0", "div32 frecipe lam-bh lamcas ld-seq-sa scq", ""),
        processor("la464", "", "lasx", ""),
        processor("la664", "la64v1.1", "lasx", ""),
    ],
    options: "arch abi fpu simd cmodel",
    switches: &[
        alias("soft-float", "-f", ""),
        alias("single-float", "f -d", ""),
        alias("double-float", "d", ""),
        alias("strict-align", "", ""),
    ],
    features_are_switches: true,
    assembly: Assembly {
        letters: Some(["fq", "k", "lIJK", "Z"]),
        registers: "
            $r0..31 r0..31 $zero $ra $tp $sp $fp $a0..7 $t0..8 $s0..9 zero ra tp sp fp a0..7 t0..8 s0..9
            $f0..31 f0..31 $fa0..7 $ft0..15 $fs0..7 $fcc0..7 $vr0..31 $xr0..31",
        ..Assembly::ANY
    },
    intrinsics: intrinsics::TABLES,
    ..Description::PLAIN
};

fn configure(target: &mut Target, flags: &MachineFlags) -> Result<(), String> {
    target.select(flags.value("arch").filter(|&it| it != "native").unwrap_or("la64v1.0"))?;
    for (option, choices, changes) in [
        ("fpu", "none 0 32 64", ["-f", "-f", "f -d", "d"].as_slice()),
        ("simd", "none lsx lasx", &["-lsx", "lsx -lasx", "lasx"]),
    ] {
        let chosen = flags.choice(option, choices)?;
        let change = choices.split(' ').zip(changes).find(|row| Some(row.0) == chosen);
        target.features.change(change.map_or("", |row| row.1));
    }
    target.apply_switches(flags);
    target.use_quad();
    (target.wint_type, target.has_float16, target.bit_int_alignment) =
        (IntegerType::UnsignedInt, true, 16);

    let own = [("d", "lp64d"), ("f", "lp64f")].into_iter().find(|row| target.has_feature(row.0));
    let names = match flags.choice("abi", "lp64d lp64f lp64s")?.or(own.map(|row| row.1)) {
        Some("lp64d") => "hard double",
        Some("lp64f") => "hard single",
        _ => "soft",
    };
    names.split(' ').for_each(|name| target.define(format!("__loongarch_{name}_float"), 1));
    let name =
        if target.has_feature("lsx") { target.processor.clone() } else { "loongarch64".into() };
    let tuned = if name.contains('v') { "loongarch64" } else { &name };
    target.define("__loongarch_tune", format!("\"{tuned}\""));
    target.define("__loongarch_arch", format!("\"{name}\""));
    Ok(())
}
