//! A folder for each family of processors. Its [`Description`] is all that the rest of rcfe knows
//! of it, so a new one needs only its folder and a place in [`ALL`].

mod aarch64;
mod amdgpu;
mod arm;
mod avr;
mod bpf;
mod loongarch;
mod mips;
mod msp430;
mod nvptx;
mod powerpc;
mod riscv;
mod spir;
mod systemz;
mod wasm;
mod x86;

use crate::assembly::Assembly;
use crate::features::{Alias, Feature, Processor, lists};
use crate::intrinsics::Table;
use crate::macros::Macros;
use crate::target::{MachineFlags, System, Target};

pub(crate) static ALL: [&Description; 15] = [
    &x86::DESCRIPTION,
    &spir::DESCRIPTION,
    &aarch64::DESCRIPTION,
    &arm::DESCRIPTION,
    &riscv::DESCRIPTION,
    &wasm::DESCRIPTION,
    &amdgpu::DESCRIPTION,
    &nvptx::DESCRIPTION,
    &powerpc::DESCRIPTION,
    &systemz::DESCRIPTION,
    &loongarch::DESCRIPTION,
    &mips::DESCRIPTION,
    &avr::DESCRIPTION,
    &bpf::DESCRIPTION,
    &msp430::DESCRIPTION,
];

/// The OpenCL extensions and features of every graphics processor.
const GPU_EXTENSIONS: &str = "
    cl_clang_storage_class_specifiers __cl_clang_bitfields __cl_clang_function_pointers
    __cl_clang_non_portable_kernel_param_types __cl_clang_variadic_functions
    cl_khr_byte_addressable_store cl_khr_fp64 __opencl_c_fp64 __opencl_c_generic_address_space
    cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics
    cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics";

/// How a target takes a calling convention.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    /// It is what the target does anyway.
    Default,
    Distinct,
    Unknown,
}

/// A group of attributes that not every target has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attributes {
    All,
    Windows,
    /// `ifunc`, which needs the loader's help.
    IndirectFunctions,
    /// `target_clones` and patchable entries.
    FunctionVersions,
    TargetVersion,
    BuiltinAliases,
    PreserveNone,
    X86,
    Arm,
    Avr,
    Bpf,
    Mips,
    Msp430,
    RiscV,
    Wasm,
}

/// Lists are words with spaces between.
pub struct Description {
    pub(crate) name: &'static str,
    /// For one of its names in a triple, the width in bits and whether it is big-endian.
    pub(crate) identify: fn(&str) -> Option<(u8, bool)>,
    /// What flags can change in its triple: `width`, `x32` and `byte-order`.
    pub(crate) variants: &'static str,
    /// Chooses the processor and sets the layout, starting from ILP32 or LP64. What the system
    /// decides on every architecture is applied afterwards.
    pub(crate) configure: fn(&mut Target, &MachineFlags) -> Result<(), String>,
    /// Defines the macros that no row of a processor or a feature has.
    pub(crate) define_macros: fn(&mut Macros<'_>),

    pub(crate) features: &'static [Feature],
    pub(crate) processors: &'static [Processor],
    /// Adds the features of a value of `-march=`.
    pub(crate) select: fn(&mut Target, &str) -> Result<(), String>,
    /// The names after `+` that are not those of features.
    pub(crate) extensions: &'static [Alias],
    /// The names in its flags `-mNAME=value`.
    pub(crate) options: &'static str,
    /// Its flags `-mNAME` and `-mno-NAME`.
    pub(crate) switches: &'static [Alias],
    /// Whether each feature has such a flag too.
    pub(crate) features_are_switches: bool,
    /// The flag for a feature that has none of its own.
    pub(crate) flag_for_feature: fn(&Target, &str) -> Option<String>,

    pub(crate) intrinsics: &'static [&'static Table],
    pub(crate) assembly: Assembly,
    pub(crate) attributes: &'static [Attributes],
    /// The calling conventions that differ from the target's own, and `-cdecl` if it has no such
    /// name for its own.
    pub(crate) conventions: fn(&Target) -> &'static str,
    /// The OpenCL extensions and features that it has by default, where `gpu` stands for
    /// [`GPU_EXTENSIONS`]; or `all` for all the usual ones.
    pub(crate) opencl_extensions: &'static str,

    /// The C library's directories where there is no system.
    pub(crate) bare_directories: &'static str,
    /// `__PIC__` on Linux.
    pub(crate) position_independence: u8,
    /// In its 64-bit form.
    pub(crate) passes_complex_as_pair: bool,
    pub(crate) has_math_errno: bool,
    /// Whether its object files are ELF where the system doesn't decide.
    pub(crate) is_elf: bool,
    /// Whether it is an intermediate language that any OpenCL device may take.
    pub is_portable: bool,
}

impl std::fmt::Debug for Description {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.name)
    }
}

impl Description {
    const PLAIN: Self = Self {
        name: "",
        identify: |_| None,
        variants: "",
        configure: |_, _| Ok(()),
        define_macros: |_| {},
        features: &[],
        processors: &[],
        select: Target::select,
        extensions: &[],
        options: "",
        switches: &[],
        features_are_switches: false,
        flag_for_feature: |_, _| None,
        intrinsics: &[],
        assembly: Assembly::ANY,
        attributes: &[],
        conventions: |_| "",
        opencl_extensions: "",
        bare_directories: "usr/local/include include usr/include",
        position_independence: 2,
        passes_complex_as_pair: false,
        has_math_errno: true,
        is_elf: true,
        is_portable: false,
    };

    pub(crate) fn switch_names(&self) -> impl Iterator<Item = &'static str> {
        let features = if self.features_are_switches { self.features } else { &[] };
        let listed = self.switches.iter().flat_map(|row| row.names.split_ascii_whitespace());
        features.iter().map(|feature| feature.name).chain(listed)
    }

    pub(crate) fn has_switch(&self, name: &str) -> bool {
        self.switch_names().any(|known| known == name)
    }
}

impl Target {
    pub fn is_elf(&self) -> bool {
        self.description().is_elf && !self.system.is_windows() && self.system != System::Darwin
    }

    /// Whether a complex number is passed as a structure of its two parts would be.
    pub fn passes_complex_as_pair(&self) -> bool {
        self.description().passes_complex_as_pair && self.triple.bits == 64
    }

    pub fn has_attributes(&self, group: Attributes) -> bool {
        match group {
            Attributes::All => true,
            Attributes::Windows => self.system.is_windows(),
            Attributes::IndirectFunctions => self.is_elf() || self.system == System::Darwin,
            _ => self.description().attributes.contains(&group),
        }
    }

    /// Whether the target's devices have an OpenCL extension or feature unless a flag says
    /// otherwise. `is_usual` says whether most devices have it.
    pub fn has_extension(&self, name: &str, is_usual: bool) -> bool {
        let list = self.description().opencl_extensions;
        match list {
            "all" => is_usual,
            _ => lists(list, name) || (lists(list, "gpu") && lists(GPU_EXTENSIONS, name)),
        }
    }

    /// How the target takes a calling convention, by the name of its attribute.
    pub fn convention(&self, name: &str) -> Convention {
        let (list, is_windows) = ((self.description().conventions)(self), self.system.is_windows());
        match name {
            "cdecl" | "sysv_abi" if lists(list, "-cdecl") && !is_windows => Convention::Unknown,
            "ms_abi" if is_windows => Convention::Default,
            "sysv_abi" if !is_windows => Convention::Default,
            _ if lists(list, name) => Convention::Distinct,
            "cdecl" => Convention::Default,
            "stdcall" | "fastcall" | "thiscall" if is_windows => Convention::Default,
            _ => Convention::Unknown,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::features::Features;

    /// `Features::set` asserts that it knows each name.
    #[test]
    fn the_tables_name_only_what_exists() {
        for description in ALL {
            let none = Features::none_of(description.features);
            for feature in description.features {
                none.clone().set(feature.name, true);
            }
            for name in description.processors.iter().flat_map(|it| it.names.split_whitespace()) {
                assert!(
                    none.clone().add_processor(description.processors, name).is_some(),
                    "{name}"
                );
            }
            for row in description.switches.iter().chain(description.extensions) {
                [row.on, row.off].into_iter().for_each(|list| none.clone().change(list));
            }
        }
    }
}
