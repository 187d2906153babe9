//! RISC-V, in 32 and 64 bits.

mod features;
mod intrinsics;

use super::{Attributes, Description};
use crate::assembly::Assembly;
use crate::features::alias;
use crate::macros::Macros;
use crate::target::{IntegerType, MachineFlags, System, Target};

pub(super) static DESCRIPTION: Description = Description {
    name: "riscv",
    identify: |name| read_architecture(name).map(|(bits, _)| (bits, false)),
    variants: "width",
    configure,
    define_macros,
    features: features::FEATURES,
    processors: features::PROCESSORS,
    select,
    options: "arch cpu abi cmodel rvv-vector-bits",
    switches: &[
        alias("strict-align scalar-strict-align", "-unaligned-scalar-mem", "unaligned-scalar-mem"),
        alias("vector-strict-align", "", ""),
    ],
    flag_for_feature: |target, name| {
        let joint = if name.len() == 1 && !target.processor.contains('_') { "" } else { "_" };
        Some(format!("-march={}{joint}{name}", target.processor))
    },
    assembly: Assembly {
        letters: Some(["fRS", "A", "IJK", "cv"]),
        ranges: &[(b'I', -2048, 2047), (b'J', 0, 0), (b'K', 0, 31)],
        registers: "
            x0..31 zero ra sp gp tp fp t0..6 s0..11 a0..7 f0..31 ft0..11 fs0..11 fa0..7 v0..31
            fflags frm vtype vl vxrm vxsat",
        ..Assembly::ANY
    },
    attributes: &[
        Attributes::RiscV,
        Attributes::FunctionVersions,
        Attributes::TargetVersion,
        Attributes::BuiltinAliases,
    ],
    conventions: |_| "riscv_vector_cc",
    bare_directories: "include",
    intrinsics: intrinsics::TABLES,
    ..Description::PLAIN
};

/// The width and the extensions in `riscv64`, in Rust's `riscv32imac`, or in xPack's `riscv`.
fn read_architecture(name: &str) -> Option<(u8, &str)> {
    let rest = name.strip_prefix("riscv")?;
    match rest.split_at_checked(2) {
        None if rest.is_empty() => Some((32, "")),
        Some((bits @ ("32" | "64"), letters))
            if letters.is_empty()
                || letters.starts_with(['i', 'e', 'g'])
                    && letters.chars().all(|it| "iegmafdc".contains(it)) =>
        {
            Some((bits.parse().ok()?, letters))
        }
        _ => None,
    }
}

/// Turns on an extension with a long name.
fn extend(target: &mut Target, written: &str) -> Result<(), String> {
    let name = without_version(written);
    if !features::VENDORS.split(' ').any(|vendor| name.starts_with(vendor)) {
        return target.extend(name);
    }
    let (major, minor) = written[name.len()..].split_once('p').unwrap_or(("1", "0"));
    let number = |text: &str| text.parse::<u8>().map_or(0, u32::from);
    target.define(format!("__riscv_{name}"), number(major) * 1_000_000 + number(minor) * 1000);
    Ok(())
}

/// `name` without a version such as `2p0` at its end.
fn without_version(name: &str) -> &str {
    let without_number = |text| str::trim_end_matches(text, |it: char| it.is_ascii_digit());
    let rest = without_number(name);
    match rest.strip_suffix('p').filter(|before| before.ends_with(|it: char| it.is_ascii_digit())) {
        Some(before) if rest != name => without_number(before),
        _ => rest,
    }
}

/// Reads a name such as `rv64gcv_zvfh`, or a profile's or a processor's.
fn select(target: &mut Target, text: &str) -> Result<(), String> {
    let mut parts = text.split('_');
    let first = parts.next().unwrap_or_default();
    if let Some(rest) = first.strip_prefix("rv32").or(first.strip_prefix("rv64")) {
        target.features.set("64bit", first.starts_with("rv64"));
        if !rest.starts_with(['i', 'e', 'g']) {
            return Err(format!("`{text}` needs `i`, `e` or `g` after its width"));
        }
        let (letters, long) = rest.split_at(rest.find(['z', 's', 'x']).unwrap_or(rest.len()));
        for letter in letters.matches(|it: char| !it.is_ascii_digit() && it != 'p') {
            match letter {
                "g" => target.features.change("i m a d zifencei"),
                _ => target.extend(letter)?,
            }
        }
        if !long.is_empty() {
            extend(target, long)?;
        }
    } else {
        target.select(first)?;
    }
    target.processor = text.into();
    parts.try_for_each(|name| extend(target, name))
}

fn configure(target: &mut Target, flags: &MachineFlags) -> Result<(), String> {
    let abi = flags.choice("abi", "ilp32 ilp32e ilp32f ilp32d lp64 lp64e lp64f lp64d")?;
    let bits = abi.map_or(target.triple.bits, |abi| if abi.starts_with("lp") { 64 } else { 32 });
    let architecture = target.triple.architecture.clone();
    let usual = match (target.system, abi) {
        _ if let Some((_, letters)) = read_architecture(&architecture)
            && !letters.is_empty() =>
        {
            letters
        }
        _ if target.triple.is_android() => "imafdcv_zba_zbb_zbs",
        (_, Some("ilp32e" | "lp64e")) => "e",
        (System::None, None | Some("ilp32" | "lp64")) => "imac",
        _ => "imafdc",
    };
    let named = flags.value("arch").or(flags.value("cpu")).filter(|&it| it != "native");
    select(target, named.unwrap_or(&format!("rv{bits}{usual}")))?;
    target.features.set(
        "unaligned-scalar-mem",
        target.triple.is_android() || target.has_feature("unaligned-scalar-mem"),
    );
    target.apply_switches(flags);
    let is_64 = target.has_feature("64bit");
    if let Some(abi) = abi.filter(|abi| abi.starts_with("lp") != is_64) {
        return Err(format!("`-mabi={abi}` does not suit `{}`", target.processor));
    }
    // Extensions that are sums of others.
    for (sum, parts) in
        [("zcd", "c d"), ("zcf", if is_64 { "zcf" } else { "c f" }), ("b", "zba zbb zbs")]
    {
        if parts.split(' ').all(|part| target.has_feature(part)) {
            target.features.set(sum, true);
        }
    }

    // `-march=` decides the width, whatever the triple says.
    target.set_width(if is_64 { 64 } else { 32 });
    target.library_name = if is_64 { "riscv64" } else { "riscv32" };
    target.use_quad();
    (target.char_is_signed, target.wint_type) = (false, IntegerType::UnsignedInt);
    (target.has_float16, target.passes_half, target.max_atomic_size) = (true, true, 16);
    target.lock_free_size = if target.has_feature("a") { target.pointer.size } else { 0 };
    target.compare_and_swap_size = target.lock_free_size;

    let own = ["e", "d", "f"].into_iter().find(|name| target.has_feature(name));
    let passing = abi.map_or(own.unwrap_or_default(), |abi| &abi[abi.len() - 1..]);
    if passing == "e" {
        target.define("__riscv_abi_rve", 1);
    }
    let float = [("d", "double"), ("f", "single")].into_iter().find(|row| row.0 == passing);
    target.define(format!("__riscv_float_abi_{}", float.map_or("soft", |row| row.1)), 1);
    let model = match flags.choice("cmodel", "medlow small medany medium large")? {
        None | Some("small") => "medlow",
        Some("medium") => "medany",
        Some(model) => model,
    };
    target.define(format!("__riscv_cmodel_{model}"), 1);
    match flags.choice("rvv-vector-bits", "scalable zvl 64 128 256 512 1024 2048 4096")? {
        None | Some("scalable") => {}
        Some("zvl") => target.define("__riscv_v_fixed_vlen", least_vector_length(target)),
        Some(bits) => target.define("__riscv_v_fixed_vlen", bits),
    }
    Ok(())
}

fn least_vector_length(target: &Target) -> u32 {
    let mut lengths = (5..=12).map(|power| 1 << power);
    lengths.rfind(|bits| target.has_feature(&format!("zvl{bits}b"))).unwrap_or(0)
}

fn define_macros(macros: &mut Macros<'_>) {
    let target = macros.target;
    macros.add("__riscv __riscv_arch_test __riscv_v_intrinsic=1000000");
    macros.define("__riscv_xlen", target.triple.bits);
    macros.add_either(
        macros.has("unaligned-scalar-mem"),
        "__riscv_misaligned_fast",
        "__riscv_misaligned_avoid",
    );
    macros.add_if(target.system == System::Linux, "__GCC_HAVE_DWARF2_CFI_ASM");
    if macros.has("e") {
        macros.define(format!("__riscv_{}e", target.triple.bits), 1);
    }
    if macros.has("zve32x") {
        macros.define("__riscv_v_min_vlen", least_vector_length(target));
        macros.add_either(macros.has("zve64x"), "__riscv_v_elen=64", "__riscv_v_elen=32");
        let widest = [("zve64d", 64), ("zve32f", 32)].into_iter().find(|row| macros.has(row.0));
        macros.define("__riscv_v_elen_fp", widest.map_or(0, |row| row.1));
    }
}
