//! x86, in 32 and 64 bits.

mod features;
mod intrinsics;
mod processors;

use super::{Attributes, Description};
use crate::assembly::{Assembly, Reservation};
use crate::features::{alias, lists};
use crate::macros::Macros;
use crate::target::IntegerType::UnsignedInt;
use crate::target::VaField::{Integer, Pointer};
use crate::target::{FloatFormat, MachineFlags, Scalar, System, Target, VaList, natural};

pub(super) static DESCRIPTION: Description = Description {
    name: "x86",
    identify: |name| match name {
        "x86_64" | "amd64" | "x86_64h" => Some((64, false)),
        "i386" | "i486" | "i586" | "i686" | "x86" => Some((32, false)),
        _ => None,
    },
    variants: "width x32",
    configure,
    define_macros,
    features: features::FEATURES,
    processors: processors::PROCESSORS,
    options: "arch cpu abi cmodel regparm",
    switches: &[
        alias("sse4", "sse4.2", "-sse4.1"),
        alias("abm", "lzcnt popcnt", "-lzcnt"),
        alias("general-regs-only", "-mmx -sse", ""),
        alias("long-double-64", "long-double-64 -long-double-128", ""),
        alias("long-double-128", "long-double-128 -long-double-64", ""),
        alias("long-double-80", "-long-double-64 -long-double-128", ""),
        alias("96bit-long-double", "-128bit-long-double", ""),
        alias("avx10.1-256 avx10.1-512", "avx10.1", "-avx10.1"),
        alias("avx10.2-256 avx10.2-512", "avx10.2", "-avx10.2"),
        // Xeon Phi's. Their macros would lead to intrinsics that compilers have dropped.
        alias("avx512er avx512pf avx5124fmaps avx5124vnniw", "avx512f", ""),
        alias("prefetchwt1 soft-float hard-float mwait hle", "", ""),
    ],
    features_are_switches: true,
    intrinsics: intrinsics::TABLES,
    assembly: Assembly {
        letters: Some(["abcdSDAfqtuxyvkQRl", "", "IJKLMNOCGeZ", "YWj"]),
        ranges: &[(b'I', 0, 31), (b'J', 0, 63), (b'K', -128, 127), (b'M', 0, 3), (b'N', 0, 255), (b'O', 0, 127)],
        registers: "
            ax bx cx dx si di bp sp eax ebx ecx edx esi edi ebp esp rax rbx rcx rdx rsi rdi rbp rsp
            al ah bl bh cl ch dl dh sil dil bpl spl r8..31 r8..31d r8..31w r8..31b st st(0..7) mm0..7
            xmm0..31 ymm0..31 zmm0..31 tmm0..7 k0..7 cr0..15 dr0..15 bnd0..3
            flags eflags fpsr fpcr dirflag argp frame mxcsr",
        fixed: &[
            (b'a', "ax eax rax"),
            (b'b', "bx ebx rbx"),
            (b'c', "cx ecx rcx"),
            (b'd', "dx edx rdx"),
            (b'S', "si esi rsi"),
            (b'D', "di edi rdi"),
        ],
        // Only the stack and frame pointers can be kept from the register allocator.
        reservation: |target, register| match register {
            "rsp" | "rbp" if target.triple.bits == 64 => Reservation::Sized(8),
            "esp" | "ebp" => Reservation::Sized(4),
            _ => Reservation::Refused,
        },
    },
    attributes: &[Attributes::X86, Attributes::FunctionVersions, Attributes::PreserveNone],
    conventions: |target| match target.triple.bits {
        64 => {
            "ms_abi sysv_abi vectorcall regcall intel_ocl_bicc preserve_most preserve_all
            preserve_none swiftcall swiftasynccall"
        }
        _ => "stdcall fastcall thiscall pascal vectorcall regcall intel_ocl_bicc preserve_most swiftcall",
    },
    opencl_extensions: "all",
    passes_complex_as_pair: true,
    ..Description::PLAIN
};

const VA_LIST: VaList = VaList::Array(&[
    ("gp_offset", Integer(UnsignedInt)),
    ("fp_offset", Integer(UnsignedInt)),
    ("overflow_arg_area", Pointer),
    ("reg_save_area", Pointer),
]);

fn configure(target: &mut Target, flags: &MachineFlags) -> Result<(), String> {
    choose_processor(target, flags)?;
    lay_out(target);
    flags.choice("abi", "sysv")?;
    let model = flags.choice("cmodel", "small kernel medium large")?;
    target.define(format!("__code_model_{}__", model.unwrap_or("small")), 1);
    Ok(())
}

fn choose_processor(target: &mut Target, flags: &MachineFlags) -> Result<(), String> {
    let is_64 = target.triple.bits == 64;
    // Here it is GCC's old name for `-mtune=`.
    if let Some(name) = flags.value("cpu").filter(|&name| !lists("generic native", name))
        && !processors::PROCESSORS.iter().any(|processor| lists(processor.names, name))
    {
        return Err(format!(
            "`-mcpu={name}` names no x86 processor; name the machine with `--target=`"
        ));
    }
    target.select(match (flags.value("arch"), target.system, is_64) {
        (Some("native"), ..) => processors::native(),
        (Some(name), ..) => name,
        (None, _, true) if target.triple.architecture == "x86_64h" => "haswell",
        (None, System::Darwin, true) if target.triple.is_macos() => "penryn",
        (None, System::Darwin, true) => "core2",
        (None, System::Darwin, false) => "yonah",
        (None, _, true) => "x86-64",
        (None, _, false) => "i686",
    })?;
    if is_64 && !target.has_feature("64bit") {
        return Err(format!("`{}` is a 32-bit processor; add `-m32`", target.processor));
    }
    target.features.change(match (target.triple.is_android(), is_64) {
        (true, true) => "sse4.2 cx16",
        (true, false) => "mmx ssse3 sahf",
        (false, true) => "",
        (false, false) => "sahf",
    });
    target.apply_switches(flags);
    Ok(())
}

fn lay_out(target: &mut Target) {
    use System::*;
    let (is_64, is_android) = (target.triple.bits == 64, target.triple.is_android());
    target.suitable_alignment = 16;
    target.set_long_double(FloatFormat::X87Extended, natural(16));
    if is_64 {
        (target.library_name, target.va_list, target.has_microsoft_va_list) =
            ("x86_64", VA_LIST, true);
        (target.register_parameters, target.max_atomic_size) = (6, 16);
        target.large_array_alignment = 16;
        target.lock_free_size = if target.has_feature("cx16") { 16 } else { 8 };
        if target.triple.environment.ends_with("x32") {
            target.use_ilp32();
            (target.has_int128, target.library_suffix) = (true, "x32");
        }
    } else {
        target.align_to_words();
        if target.system != Darwin && !target.has_feature("128bit-long-double") {
            target.long_double = Scalar { size: 12, align: 4 };
        } else {
            target.long_double = natural(16);
        }
        (target.library_name, target.va_list) = ("i386", VaList::CharPointer);
        (target.register_parameters, target.prefers_natural_alignment) = (3, true);
        target.lock_free_size = if target.has_feature("cx8") { 8 } else { 4 };
        target.has_mac68k_packing = target.system == Darwin;
        target.suitable_alignment = if is_android { 4 } else { 16 };
        target.evaluation_method = if target.has_feature("sse") { 0 } else { 2 };
    }
    target.compare_and_swap_size =
        if target.processor == "i386" { 0 } else { target.lock_free_size };
    if target.has_feature("long-double-64") || (is_android && !is_64) {
        target.set_long_double(FloatFormat::Double, target.double);
    } else if target.has_feature("long-double-128") || is_android {
        target.use_quad();
    }
    if target.has_feature("align-double") {
        (target.long_long, target.double, target.bit_int_alignment) = (natural(8), natural(8), 8);
        target.long_double.align = 8;
    }
    target.has_float16 = target.has_feature("sse2");
    target.has_float128 = matches!(target.system, Linux | FreeBsd | NetBsd | OpenBsd | WindowsGnu);
    if target.system == Darwin {
        let widest = [("avx512f", 64), ("avx", 32)].into_iter().find(|it| target.has_feature(it.0));
        target.max_vector_alignment = Some(widest.map_or(16, |it| it.1));
    }
}

fn define_macros(macros: &mut Macros<'_>) {
    let (target, code) = (macros.target, macros.language.generation);
    macros.add(
        "__BITINT_MAXWIDTH__=8388608 __GCC_ASM_FLAG_OUTPUTS__ __NO_MATH_INLINES __REGISTER_PREFIX__=
        __SEG_FS __SEG_GS __seg_fs=__attribute__((address_space(257)))
        __seg_gs=__attribute__((address_space(256)))",
    );
    macros.add_if(target.has_float128, "__SIZEOF_FLOAT128__=16");
    macros.add_if(target.system == System::Linux, "__GCC_HAVE_DWARF2_CFI_ASM");
    if code.control_flow_protection != 0 {
        macros.define("__CET__", code.control_flow_protection);
    }
    if target.triple.bits == 64 {
        macros.add("__x86_64 __x86_64__ __amd64 __amd64__");
        return macros.add_if(target.system == System::WindowsMsvc, "_M_X64=100 _M_AMD64=100");
    }
    macros.add("__i386 __i386__");
    macros.add_unreserved("i386");
    macros.add_if(target.system.is_windows(), "__USER_LABEL_PREFIX__=_");
    macros.add_if(target.system == System::WindowsGnu, "_X86_");
    if target.system == System::WindowsMsvc {
        macros.add("_M_IX86=600");
        macros.define("_M_IX86_FP", u8::from(macros.has("sse")) + u8::from(macros.has("sse2")));
    }
}
