//! SPIR and SPIR-V, Khronos's intermediate languages.

use super::Description;
use crate::macros::Macros;
use crate::target::{MachineFlags, Target, natural};

pub(super) static DESCRIPTION: Description = Description {
    name: "spir",
    identify: |name| match name {
        "spir" | "spirv32" => Some((32, false)),
        "spir64" | "spirv64" => Some((64, false)),
        _ => None,
    },
    variants: "width",
    configure,
    define_macros,
    conventions: |_| "-cdecl",
    opencl_extensions: "all",
    is_elf: false,
    is_portable: true,
    ..Description::PLAIN
};

fn configure(target: &mut Target, _: &MachineFlags) -> Result<(), String> {
    (target.long, target.has_int128, target.max_atomic_size) = (natural(8), false, 0);
    target.use_device_types();
    Ok(())
}

fn define_macros(macros: &mut Macros<'_>) {
    let triple = &macros.target.triple;
    let is_binary = triple.architecture.starts_with("spirv");
    macros.add_either(is_binary, "__NO_MATH_ERRNO__", "__ELF__");
    let family = if is_binary { "SPIRV" } else { "SPIR" };
    for name in [family.into(), format!("{family}{}", triple.bits)] {
        macros.define(format!("__{name}"), 1);
        macros.define(format!("__{name}__"), 1);
        if macros.language.gnu {
            macros.define(name, 1);
        }
    }
}
