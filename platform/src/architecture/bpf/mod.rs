//! BPF, the virtual machine of Linux.

mod intrinsics;

use super::{Attributes, Description};
use crate::assembly::Assembly;
use crate::features::{feature, processor};

pub(super) static DESCRIPTION: Description = Description {
    name: "bpf",
    identify: |name| match name {
        "bpf" | "bpfel" => Some((64, false)),
        "bpfeb" => Some((64, true)),
        _ => None,
    },
    variants: "byte-order",
    configure: |target, flags| {
        target.compare_and_swap_size = 0;
        target.select(flags.value("cpu").unwrap_or("v3"))
    },
    define_macros: |macros| macros.add("__bpf__ __BPF__ __GCC_CONSTRUCTIVE_SIZE=32 __GCC_DESTRUCTIVE_SIZE=32"),
    features: &[
        feature("v1", "", "__BPF_FEATURE_ADDR_SPACE_CAST __BPF_FEATURE_ATOMIC_MEM_ORDERING __BPF_FEATURE_MAY_GOTO"),
        feature("v2", "v1", "__BPF_FEATURE_JMP_EXT"),
        feature("v3", "v2", "__BPF_FEATURE_ALU32 __BPF_FEATURE_JMP32"),
        feature(
            "v4",
            "v3",
            "__BPF_FEATURE_BSWAP __BPF_FEATURE_GOTOL __BPF_FEATURE_GOTOX __BPF_FEATURE_LDSX
            __BPF_FEATURE_LOAD_ACQ_STORE_REL __BPF_FEATURE_MOVSX __BPF_FEATURE_SDIV_SMOD __BPF_FEATURE_ST",
        ),
    ],
    processors: &[
        processor("probe", "", "", "__BPF_CPU_VERSION__=0"),
        processor("v1 generic", "", "v1", "__BPF_CPU_VERSION__=1"),
        processor("v2", "", "v2", "__BPF_CPU_VERSION__=2"),
        processor("v3", "", "v3", "__BPF_CPU_VERSION__=3"),
        processor("v4", "", "v4", "__BPF_CPU_VERSION__=4"),
    ],
    options: "cpu",
    assembly: Assembly { letters: Some(["w", "", "", ""]), ..Assembly::ANY },
    attributes: &[Attributes::Bpf],
    intrinsics: intrinsics::TABLES,
    ..Description::PLAIN
};
