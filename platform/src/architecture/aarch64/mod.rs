//! Arm's 64-bit architecture.

mod features;
mod intrinsics;

use super::{Attributes, Description, arm};
use crate::assembly::Assembly;
use crate::features::alias;
use crate::macros::Macros;
use crate::target::IntegerType::{Int, UnsignedInt};
use crate::target::VaField::{Integer, Pointer};
use crate::target::{MachineFlags, System, Target, VaList};

pub(super) static DESCRIPTION: Description = Description {
    name: "aarch64",
    identify: |name| match name {
        "aarch64" | "arm64" | "arm64e" => Some((64, false)),
        "aarch64_be" => Some((64, true)),
        _ => None,
    },
    variants: "byte-order",
    configure,
    define_macros,
    features: features::FEATURES,
    processors: features::PROCESSORS,
    select,
    extensions: features::EXTENSIONS,
    options: "arch cpu abi cmodel branch-protection sign-return-address sve-vector-bits",
    switches: &[
        alias("general-regs-only", "-fp-armv8", ""),
        alias("strict-align", "strict-align", "-strict-align"),
        alias("unaligned-access", "-strict-align", "strict-align"),
        alias("crc", "crc", "-crc"),
        alias("nocrc", "-crc", ""),
    ],
    flag_for_feature,
    intrinsics: intrinsics::TABLES,
    assembly: Assembly {
        letters: Some(["wxyzS", "Q", "IJKLMNYZ", "U"]),
        registers: "
            x0..31 w0..31 r0..31 sp wsp lr fp xzr wzr v0..31 q0..31 d0..31 s0..31 h0..31 b0..31
            z0..31 p0..15 pn0..15 ffr za zt0 fpmr",
        ..Assembly::ANY
    },
    attributes: &[
        Attributes::FunctionVersions,
        Attributes::TargetVersion,
        Attributes::BuiltinAliases,
        Attributes::PreserveNone,
    ],
    conventions: |_| {
        "ms_abi preserve_most preserve_all preserve_none swiftcall swiftasynccall aarch64_vector_pcs
        aarch64_sve_pcs"
    },
    bare_directories: "include",
    passes_complex_as_pair: true,
    ..Description::PLAIN
};

const VA_LIST: VaList = VaList::Record(
    "__va_list",
    &[
        ("__stack", Pointer),
        ("__gr_top", Pointer),
        ("__vr_top", Pointer),
        ("__gr_offs", Integer(Int)),
        ("__vr_offs", Integer(Int)),
    ],
);

fn select(target: &mut Target, text: &str) -> Result<(), String> {
    let mut parts = text.split('+');
    target.select(parts.next().unwrap_or_default())?;
    // From Armv8.4 on, two of the names take in more.
    parts.try_for_each(|name| {
        match name {
            "crypto" if target.has_feature("v8.4a") => target.features.change("sha3 sm4"),
            "fp16" if target.has_feature("v8.4a") && !target.has_feature("v9a") => {
                target.features.change("fp16fml");
            }
            _ => {}
        }
        target.extend(name)
    })
}

fn flag_for_feature(target: &Target, name: &str) -> Option<String> {
    if let Some(edition) = name.strip_prefix('v').and_then(|rest| rest.strip_suffix('a')) {
        return Some(format!("-march=armv{edition}-a"));
    }
    let written = features::EXTENSIONS.iter().find(|row| row.on == name && !row.off.is_empty());
    let extension =
        written.map(|row| row.names).filter(|it| !it.starts_with("sve")).unwrap_or(name);
    Some(match &*target.processor {
        edition if edition.starts_with("armv") => format!("-march={edition}+{extension}"),
        processor => format!("-mcpu={processor}+{extension}"),
    })
}

fn configure(target: &mut Target, flags: &MachineFlags) -> Result<(), String> {
    let is_apple = target.system == System::Darwin;
    let usual = match is_apple {
        true if target.triple.is_macos() || !target.triple.environment.is_empty() => "apple-m1",
        true if target.triple.architecture == "arm64e" => "apple-a12",
        true => "apple-a7",
        false => "armv8-a",
    };
    let named = flags.value("arch").or(flags.value("cpu")).unwrap_or(usual);
    select(target, &named.replacen("native", usual, 1))?;
    target.features.set("strict-align", target.system == System::OpenBsd);
    target.apply_switches(flags);

    (target.char_is_signed, target.wchar_type) = (false, UnsignedInt);
    (target.has_float16, target.passes_half, target.has_microsoft_va_list) = (true, true, true);
    (target.max_atomic_size, target.lock_free_size, target.compare_and_swap_size) = (16, 16, 16);
    (target.max_vector_alignment, target.bit_int_alignment) = (Some(16), 16);
    target.va_list = if is_apple { VaList::CharPointer } else { VA_LIST };
    if !is_apple {
        target.use_quad();
        target.unnamed_bit_fields_align = true;
    }

    flags.choice("abi", "lp64 aapcs darwinpcs")?;
    let model = flags.choice("cmodel", "tiny small large")?.unwrap_or("small");
    target.define(format!("__AARCH64_CMODEL_{}__", model.to_ascii_uppercase()), 1);
    let lengths = "scalable 128 256 512 1024 2048 128+ 256+ 512+ 1024+ 2048+";
    let length = flags.choice("sve-vector-bits", lengths)?;
    if let Some(bits) = length.filter(|it| it.parse::<u16>().is_ok()) {
        target.define("__ARM_FEATURE_SVE_BITS", bits);
    }
    arm::protect_branches(target, flags)
}

fn define_macros(macros: &mut Macros<'_>) {
    let target = macros.target;
    arm::define_common_macros(macros);
    macros.add(
        "__aarch64__ __ARM_64BIT_STATE __ARM_ACLE=202420 __ARM_ARCH_ISA_A64 __ARM_ALIGN_MAX_STACK_PWR=4
        __ARM_PCS_AAPCS64 __ARM_FEATURE_CLZ __ARM_FEATURE_DIRECTED_ROUNDING __ARM_FEATURE_DIV
        __ARM_FEATURE_FMA __ARM_FEATURE_IDIV __ARM_FEATURE_LDREX=0xF __ARM_FEATURE_NUMERIC_MAXMIN
        __ARM_NEON_SVE_BRIDGE __ARM_PREFETCH_RANGE __ARM_STATE_ZA __ARM_STATE_ZT0 __FP_FAST_FMA
        __FP_FAST_FMAF __FUNCTION_MULTI_VERSIONING_SUPPORT_LEVEL=202430 __GCC_ASM_FLAG_OUTPUTS__
        __GCC_DESTRUCTIVE_SIZE=256",
    );
    let version = "(100 * (year) + 10 * (quarter) + (patch))";
    macros.define_function("__ARM_ACLE_VERSION", "(year, quarter, patch)", version);
    macros.add_either(target.is_big_endian, "__AARCH64EB__ __AARCH_BIG_ENDIAN", "__AARCH64EL__");
    macros.add_if(!macros.has("strict-align"), "__ARM_FEATURE_UNALIGNED");
    macros.add_if(macros.has("sve") && macros.has("bf16"), "__ARM_FEATURE_SVE_BF16");
    macros.add_if(macros.has("sve") && macros.has("i8mm"), "__ARM_FEATURE_SVE_MATMUL_INT8");
    macros.add(match target.system {
        System::Darwin => {
            "__arm64 __arm64__ __ARM64_ARCH_8__ __ARM_NEON__ __AARCH64_SIMD__ __OBJC_BOOL_IS_BOOL
            __HAVE_FUNCTION_MULTI_VERSIONING"
        }
        System::WindowsMsvc => "_M_ARM64",
        System::Linux => "__GCC_HAVE_DWARF2_CFI_ASM",
        _ => "",
    });
    macros.add_if(target.triple.architecture == "arm64e", "__arm64e__");
}
