//! Arm's 32-bit architecture, with the macros of the Arm C Language Extensions.

mod features;
pub(super) mod intrinsics;

use super::{Attributes, Description};
use crate::assembly::Assembly;
use crate::features::{alias, lists};
use crate::macros::Macros;
use crate::target::{IntegerType, MachineFlags, System, Target, VaField, VaList, unknown};

pub(super) static DESCRIPTION: Description = Description {
    name: "arm",
    identify: |name| edition(name).map(|_| (32, name.contains("eb"))),
    variants: "byte-order",
    configure,
    define_macros,
    features: features::FEATURES,
    processors: features::PROCESSORS,
    select,
    extensions: features::EXTENSIONS,
    options: "arch cpu fpu float-abi abi hwdiv branch-protection",
    switches: &[
        alias("thumb", "thumb-mode", "-thumb-mode"),
        alias("arm", "-thumb-mode", "thumb-mode"),
        alias("cmse", "8msecext", "-8msecext"),
        alias("crc", "crc", "-crc"),
        alias("nocrc", "-crc", ""),
        alias("strict-align", "strict-align", "-strict-align"),
        alias("unaligned-access", "-strict-align", "strict-align"),
        alias("general-regs-only", "-vfp2 -mve", ""),
        alias("soft-float hard-float", "", ""),
    ],
    flag_for_feature,
    intrinsics: intrinsics::TABLES,
    assembly: Assembly {
        letters: Some(["lhtwx", "Q", "IJKLMNOj", "UT"]),
        registers: "r0..15 a1..4 v1..8 sb sl fp ip sp lr pc s0..31 d0..31 q0..15 p0 vpr fpscr",
        ..Assembly::ANY
    },
    attributes: &[Attributes::Arm, Attributes::BuiltinAliases],
    conventions: |_| "-cdecl pcs cmse_nonsecure_call swiftcall swiftasynccall",
    bare_directories: "include",
    ..Description::PLAIN
};

/// The edition in a name such as `armv7a` or `thumbebv8m.main`; empty for a plain `arm`.
fn edition(name: &str) -> Option<String> {
    let rest = name.strip_prefix("arm").or(name.strip_prefix("thumb"))?;
    let version = rest.trim_start_matches("eb").trim_end_matches("eb");
    let edition = if version.is_empty() { String::new() } else { format!("arm{version}") };
    let is_known = |row: &crate::features::Processor| lists(row.names, &edition);
    (version.is_empty() || version.starts_with('v') && features::PROCESSORS.iter().any(is_known))
        .then_some(edition)
}

fn select(target: &mut Target, text: &str) -> Result<(), String> {
    let mut parts = text.split('+');
    target.select(parts.next().unwrap_or_default())?;
    parts.try_for_each(|name| match features::UNITS.iter().find(|row| lists(row.names, name)) {
        Some(unit) => {
            target.features.change(unit.on);
            Ok(())
        }
        None => target.extend(name),
    })
}

fn flag_for_feature(target: &Target, name: &str) -> Option<String> {
    let is_soft = !target.has_feature("hard-float-abi") && !target.has_feature("vfp2");
    let float = if is_soft { " -mfloat-abi=softfp" } else { "" };
    Some(match name {
        "8msecext" => "-mcmse".into(),
        "neon" => format!("-mfpu=neon{float}"),
        "fp16" => format!("-mfpu=neon-fp16{float}"),
        "vfp4" => format!("-mfpu=neon-vfpv4{float}"),
        "fp-armv8" => format!("-mfpu=neon-fp-armv8{float}"),
        "mve" | "mve.fp" => format!("-march=armv8.1-m.main+{name}{float}"),
        "fullfp16" => format!("-march=armv8.2-a+fp16{float}"),
        "aes" | "sha2" | "dotprod" | "i8mm" | "bf16" | "fp16fml" => {
            format!("-march=armv8.2-a+{name}{float}")
        }
        "dsp" => "-march=armv7e-m".into(),
        "v8" | "v8.1a" | "v8.3a" => format!("-march=arm{}-a", name.trim_end_matches('a')),
        _ => return None,
    })
}

/// `soft`, `softfp` or `hard`.
fn float_abi<'f>(target: &Target, flags: &'f MachineFlags) -> Result<&'f str, String> {
    let switch = flags.switches().rev().find_map(|(name, _)| name.strip_suffix("-float"));
    Ok(flags.choice("float-abi", "soft softfp hard")?.or(switch).unwrap_or(match target.system {
        _ if target.triple.environment.ends_with("hf") || target.system.is_windows() => "hard",
        System::Darwin => "softfp",
        _ if target.triple.is_android() && flags.value("fpu").is_some() => "softfp",
        _ => "soft",
    }))
}

fn configure(target: &mut Target, flags: &MachineFlags) -> Result<(), String> {
    let abi = float_abi(target, flags)?;
    let is_thumb_system = target.system == System::Darwin || target.system.is_windows();
    let written = edition(&target.triple.architecture).unwrap_or_default();
    let named =
        flags.value("cpu").filter(|&it| !lists("generic native", it)).or(flags.value("arch"));
    let name = named.filter(|&it| it != "native").unwrap_or(match &*written {
        "" | "armv7" if target.system.is_windows() => "cortex-a9",
        "" | "armv7" if target.system == System::Darwin => "cortex-a8",
        "" if target.triple.environment.ends_with("hf") => "armv7-a",
        "" => "armv5te",
        written => written,
    });
    select(target, name)?;
    if let Some(name) = flags.value("fpu").filter(|&it| it != "auto") {
        let known = features::UNITS.iter().flat_map(|row| row.names.split(' '));
        let unit = features::UNITS.iter().find(|row| lists(row.names, name));
        let unit = unit.ok_or_else(|| unknown("floating-point unit", name, known))?;
        // An extension stays as long as the new unit has what it builds on.
        let mut offered = crate::features::Features::none_of(features::FEATURES);
        offered.change(unit.on);
        for base in ["vfp2", "fp64", "vfp3", "fp16", "vfp4", "fp-armv8", "neon"] {
            target.features.set(base, offered.has(base));
        }
        target.features.change(unit.on);
    }
    target.features.change(match abi {
        "soft" => "-vfp2 -mve",
        "hard" => "hard-float-abi",
        _ => "",
    });
    if let Some(modes) = flags.value("hwdiv") {
        target.features.set("hwdiv", modes != "none");
    }
    target
        .features
        .set("thumb-mode", is_thumb_system || target.triple.architecture.starts_with("thumb"));
    target.features.set("strict-align", !target.has_feature("v7"));
    target.apply_switches(flags);
    if target.has_feature("mclass") {
        target.features.change("thumb-mode");
    }
    let standard = flags.choice("abi", "aapcs aapcs-linux aapcs-vfp apcs-gnu")?;
    target
        .features
        .set("apcs", standard.map_or(target.system == System::Darwin, |it| it == "apcs-gnu"));
    target.has_short_enums_in_gcc = standard.is_none_or(|it| lists("aapcs aapcs-vfp", it));
    lay_out(target);
    protect_branches(target, flags)
}

fn lay_out(target: &mut Target) {
    (target.char_is_signed, target.has_float16, target.passes_half) = (false, true, true);
    target.unnamed_bit_fields_align = true;
    target.library_suffix = if target.has_feature("hard-float-abi") { "eabihf" } else { "eabi" };
    if target.system != System::Darwin && !target.triple.is_android() {
        (target.biggest_alignment, target.max_vector_alignment) = (8, Some(8));
    }
    if target.has_feature("apcs") {
        target.align_to_words();
        (target.suitable_alignment, target.bit_field_types_align) = (4, false);
    } else {
        target.wchar_type = IntegerType::UnsignedInt;
        target.va_list = VaList::Record("__va_list", &[("__ap", VaField::Pointer)]);
    }
    let is_microcontroller = target.has_feature("mclass");
    target.max_atomic_size = if is_microcontroller { 4 } else { 8 };
    // Linux helps the editions that can't do it themselves.
    let has_exclusives = target.has_feature("v6") || target.has_feature("v8m");
    let is_lock_free = has_exclusives || target.system == System::Linux;
    target.lock_free_size = if is_lock_free { target.max_atomic_size } else { 0 };
    target.compare_and_swap_size = if target.has_feature("v6") { 8 } else { 0 };
}

/// Reads `-mbranch-protection=`, which AArch64 has too.
pub(super) fn protect_branches(target: &mut Target, flags: &MachineFlags) -> Result<(), String> {
    let older = match flags.choice("sign-return-address", "none non-leaf all")? {
        Some("all") => "pac-ret+leaf",
        Some("non-leaf") => "pac-ret",
        _ => "none",
    };
    let mut keys = 0;
    for name in flags.value("branch-protection").unwrap_or(older).split('+') {
        match name {
            "none" | "pc" => {}
            "bti" | "gcs" => {
                target.define(format!("__ARM_FEATURE_{}_DEFAULT", name.to_uppercase()), 1)
            }
            "standard" => {
                keys = 1;
                target.define("__ARM_FEATURE_BTI_DEFAULT", 1);
                if target.knows_feature("gcs") {
                    target.define("__ARM_FEATURE_GCS_DEFAULT", 1);
                }
            }
            "pac-ret" => keys |= 1,
            "b-key" => keys = keys & 4 | 2,
            "leaf" => keys |= 4,
            _ => {
                return Err(unknown(
                    "protection",
                    name,
                    "standard pac-ret leaf b-key bti gcs".split(' '),
                ));
            }
        }
    }
    if keys != 0 {
        target.define("__ARM_FEATURE_PAC_DEFAULT", keys);
    }
    Ok(())
}

/// The macros that AArch64 has too.
pub(super) fn define_common_macros(macros: &mut Macros<'_>) {
    let target = macros.target;
    macros.add("__ARM_FP16_ARGS __ARM_FP16_FORMAT_IEEE");
    macros.define("__ARM_SIZEOF_MINIMAL_ENUM", if macros.language.short_enums { 1 } else { 4 });
    let wide = if target.system.is_windows() { 4 } else { target.integer(target.wchar_type).size };
    macros.define("__ARM_SIZEOF_WCHAR_T", wide);
    macros.add_if(target.is_big_endian, "__ARM_BIG_ENDIAN");
    macros.add_if(macros.has("aes") && macros.has("sha2"), "__ARM_FEATURE_CRYPTO");
    macros.add_if(
        macros.has("neon") && macros.has("fullfp16"),
        "__ARM_FEATURE_FP16_VECTOR_ARITHMETIC",
    );
    macros.add_if(macros.language.generation.has_unsafe_math, "__ARM_FP_FAST");
    macros.add_if(target.system == System::WindowsMsvc, "_ISO_VOLATILE");
}

fn define_macros(macros: &mut Macros<'_>) {
    let target = macros.target;
    let has = |feature| target.has_feature(feature);
    define_common_macros(macros);
    macros.add("__arm __arm__ __ARM_32BIT_STATE __ARM_ACLE=200 __APCS_32__ __VFP_FP__ __REGISTER_PREFIX__=");
    macros.add_either(target.is_big_endian, "__ARMEB__", "__ARMEL__");
    macros.add_if(!has("apcs"), "__ARM_PCS");
    macros.add_if(!has("apcs") && target.is_elf(), "__ARM_EABI__");
    macros.add_if(!has("mclass"), "__ARM_ARCH_ISA_ARM");
    let interworks = (has("v5t") || has("mclass")) && !has("v9a") && !target.system.is_windows();
    macros.add_if(interworks, "__THUMB_INTERWORK__");
    macros.add_if(has("thumb-mode"), "__thumb__ __THUMBEL__");
    macros.add_if(has("thumb-mode") && has("thumb2"), "__thumb2__");
    macros.add_if(has("v6") && has("dsp"), "__ARM_FEATURE_SIMD32");
    macros.add_if(!has("strict-align"), "__ARM_FEATURE_UNALIGNED");
    macros.add(match (has("mclass"), has("v6k") || has("v8m"), has("v6")) {
        (true, true, _) => "__ARM_FEATURE_LDREX=0x7",
        (false, true, _) => "__ARM_FEATURE_LDREX=0xf",
        (false, false, true) => "__ARM_FEATURE_LDREX=0x4",
        _ => "",
    });

    // A bit for each of half, single and double precision.
    let precisions = 2 * u8::from(has("fp16")) + 4 + 8 * u8::from(has("fp64"));
    match has("vfp2") {
        true => macros.define("__ARM_FP", format!("{precisions:#x}")),
        false => macros.add_if(!has("hard-float-abi"), "__SOFTFP__"),
    }
    if has("neon") {
        macros.define("__ARM_NEON_FP", format!("{:#x}", precisions & 6));
    }
    if has("cde") {
        let used = (0..8).filter(|number| target.has_feature(&format!("cdecp{number}")));
        let mask: u8 = used.map(|number| 1 << number).sum();
        macros.define("__ARM_FEATURE_CDE_COPROC", format!("{mask:#x}"));
    }
    macros.add(match target.system {
        System::Darwin => "__USING_SJLJ_EXCEPTIONS__",
        System::WindowsMsvc => "_M_ARM=7 _M_ARMT=_M_ARM _M_THUMB=_M_ARM _M_ARM_NT _M_ARM_FP=31",
        System::WindowsGnu => "_ARM_ __SEH__",
        _ => "",
    });
}
