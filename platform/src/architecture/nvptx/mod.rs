//! PTX, the assembly language of NVIDIA's graphics processors.

mod intrinsics;

use super::Description;
use crate::assembly::Assembly;
use crate::features::{feature, processor};
use crate::target::{MachineFlags, Target, VaList};

pub(super) static DESCRIPTION: Description = Description {
    name: "nvptx",
    identify: |name| match name {
        "nvptx" => Some((32, false)),
        "nvptx64" => Some((64, false)),
        _ => None,
    },
    variants: "width",
    configure,
    define_macros: |macros| macros.add("__NVPTX__ __PTX__"),
    features: &[
        feature("sm_60", "", ""),
        feature("sm_70", "sm_60", ""),
        feature("sm_80", "sm_70", ""),
        feature("sm_90", "sm_80", ""),
    ],
    processors: &[
        processor("sm_20 sm_21 sm_30 sm_32 sm_35 sm_37 sm_50 sm_52 sm_53", "", "", ""),
        processor("sm_60 sm_61 sm_62", "", "sm_60", ""),
        processor("sm_70 sm_72 sm_75", "", "sm_70", ""),
        processor("sm_80 sm_86 sm_87 sm_88 sm_89", "", "sm_80", ""),
        processor(
            "sm_90 sm_90a sm_100 sm_100a sm_101 sm_101a sm_103 sm_103a sm_110 sm_110a sm_120 sm_120a
            sm_121 sm_121a",
            "",
            "sm_90",
            "",
        ),
    ],
    options: "arch cpu",
    // With no processor named, the driver chooses one.
    flag_for_feature: |target, name| (!target.processor.is_empty()).then(|| format!("-march={name}")),
    intrinsics: intrinsics::TABLES,
    assembly: Assembly { letters: Some(["chlfdq", "", "", ""]), ..Assembly::ANY },
    opencl_extensions: "gpu",
    has_math_errno: false,
    ..Description::PLAIN
};

fn configure(target: &mut Target, flags: &MachineFlags) -> Result<(), String> {
    target.use_device_types();
    target.va_list = VaList::CharPointer;
    let Some(name) = flags.value("arch").or(flags.value("cpu")) else { return Ok(()) };
    target.select(name)?;
    let number = name.trim_start_matches("sm_").trim_end_matches('a');
    target.define("__CUDA_ARCH__", format!("{number}0"));
    if name.ends_with('a') {
        target.define(format!("__CUDA_ARCH_FEAT_SM{number}_ALL"), 1);
    }
    Ok(())
}
