//! AMD's graphics processors since GCN.

mod intrinsics;

use super::Description;
use crate::assembly::Assembly;
use crate::features::{alias, feature, lists, processor};
use crate::macros::Macros;
use crate::target::{MachineFlags, Target, VaList};

pub(super) static DESCRIPTION: Description = Description {
    name: "amdgcn",
    identify: |name| (name == "amdgcn").then_some((64, false)),
    configure,
    define_macros,
    features: &[
        feature("gfx6-insts", "", "__HAS_FMAF__ __HAS_FP64__ __HAS_LDEXPF__ FP_FAST_FMA"),
        feature("fast-fmaf", "", "FP_FAST_FMAF"),
        feature("ci-insts", "gfx6-insts", ""),
        feature("gfx8-insts", "ci-insts", ""),
        feature("gfx9-insts", "gfx8-insts fast-fmaf", ""),
        feature("gfx10-insts", "gfx9-insts", ""),
        feature("gfx11-insts", "gfx10-insts", ""),
        feature("gfx12-insts", "gfx11-insts", ""),
        feature("dot-insts", "", ""),
        feature("mai-insts", "", ""),
        feature("gfx90a-insts", "mai-insts", ""),
        feature("gfx940-insts", "gfx90a-insts", ""),
        feature("cumode", "", ""),
        feature("wavefrontsize64", "", ""),
    ],
    processors: &[
        processor("gfx601 gfx602", "", "gfx6-insts cumode wavefrontsize64", "__GFX6__"),
        processor("gfx600", "gfx601", "fast-fmaf", ""),
        processor("gfx700 gfx703 gfx704 gfx705", "gfx601", "ci-insts", "__GFX7__"),
        processor("gfx701 gfx702", "gfx700", "fast-fmaf", ""),
        processor("gfx802 gfx803 gfx805 gfx810", "gfx601", "gfx8-insts", "__GFX8__"),
        processor("gfx801", "gfx802", "fast-fmaf", ""),
        processor("gfx900 gfx902 gfx904 gfx909 gfx90c gfx9-generic", "gfx601", "gfx9-insts", "__GFX9__"),
        processor("gfx906", "gfx900", "dot-insts", ""),
        processor("gfx908", "gfx906", "mai-insts", ""),
        processor("gfx90a", "gfx908", "gfx90a-insts", ""),
        processor("gfx940 gfx941 gfx942 gfx950 gfx9-4-generic", "gfx90a", "gfx940-insts", ""),
        processor("gfx1010 gfx1013 gfx10-1-generic", "", "gfx10-insts", "__GFX10__"),
        processor(
            "gfx1011 gfx1012 gfx1030 gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036 gfx10-3-generic",
            "gfx1010",
            "dot-insts",
            "",
        ),
        processor(
            "gfx1100 gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1152 gfx1153 gfx11-generic",
            "gfx1030",
            "gfx11-insts",
            "__GFX11__",
        ),
        processor("gfx1200 gfx1201 gfx12-generic", "gfx1100", "gfx12-insts", "__GFX12__"),
        processor("gfx1250 gfx1251", "gfx1200", "cumode", ""),
    ],
    options: "cpu",
    switches: &[
        alias("cumode", "cumode", "-cumode"),
        alias("wavefrontsize64", "wavefrontsize64", "-wavefrontsize64"),
        alias("unsafe-fp-atomics", "", ""),
    ],
    // With no processor named, the driver chooses one.
    flag_for_feature: |target, name| {
        let first = DESCRIPTION.processors.iter().find(|it| lists(it.features, name))?;
        let processor = first.names.split(' ').next().filter(|_| !target.processor.is_empty())?;
        Some(format!("-mcpu={processor}"))
    },
    intrinsics: intrinsics::TABLES,
    assembly: Assembly { letters: Some(["vsa{", "", "IJABC", "D"]), ..Assembly::ANY },
    opencl_extensions: "
        gpu cl_amd_media_ops cl_amd_media_ops2 cl_khr_3d_image_writes cl_khr_fp16 cl_khr_int64_base_atomics
        cl_khr_int64_extended_atomics cl_khr_mipmap_image cl_khr_mipmap_image_writes cl_khr_subgroups
        __opencl_c_3d_image_writes __opencl_c_atomic_order_acq_rel __opencl_c_atomic_order_seq_cst
        __opencl_c_atomic_scope_all_devices __opencl_c_atomic_scope_device __opencl_c_device_enqueue
        __opencl_c_images __opencl_c_pipes __opencl_c_program_scope_global_variables
        __opencl_c_read_write_images __opencl_c_work_group_collective_functions",
    has_math_errno: false,
    ..Description::PLAIN
};

/// The older names of some processors.
const CODE_NAMES: &str = "
    tahiti=gfx600 pitcairn=gfx601 verde=gfx601 kaveri=gfx700 hawaii=gfx701 bonaire=gfx704
    carrizo=gfx801 tonga=gfx802 fiji=gfx803 polaris10=gfx803 polaris11=gfx803 hainan=gfx602
    oland=gfx602 kabini=gfx703 mullins=gfx703 iceland=gfx802 tongapro=gfx805 stoney=gfx810";

fn configure(target: &mut Target, flags: &MachineFlags) -> Result<(), String> {
    target.use_device_types();
    target.va_list = VaList::CharPointer;
    // A target's id is a processor and its modes: `gfx90a:xnack+`.
    if let Some(id) = flags.value("cpu") {
        let (written, modes) = id.split_at(id.find(':').unwrap_or(id.len()));
        let renamed = crate::macros::entries(CODE_NAMES).find(|row| row.0 == written);
        let name = renamed.map_or(written, |row| row.1);
        target.select(name)?;
        for mode in modes.split(':').skip(1) {
            if !lists("xnack+ xnack- sramecc+ sramecc-", mode) {
                return Err(format!(
                    "unknown mode `{mode}`; use `xnack` or `sramecc`, with `+` or `-`"
                ));
            }
            let name = format!("__amdgcn_feature_{}__", &mode[..mode.len() - 1]);
            target.define(name, u8::from(mode.ends_with('+')));
        }
        let word = name.replace('-', "_");
        target.define(format!("__{word}__"), 1);
        target.define("__amdgcn_processor__", format!("\"{word}\""));
        target.define("__amdgcn_target_id__", format!("\"{name}{modes}\""));
    }
    target.apply_switches(flags);
    Ok(())
}

fn define_macros(macros: &mut Macros<'_>) {
    macros.add("__AMD__ __AMDGPU__ __AMDGCN__ __PIC__=2 __pic__=2 __GCC_CONSTRUCTIVE_SIZE=128 __GCC_DESTRUCTIVE_SIZE=128");
    if !macros.target.processor.is_empty() {
        macros.define("__AMDGCN_CUMODE__", u8::from(macros.has("cumode")));
    }
}
