//! Reads target triples.

use super::{Architecture, System, Target, table};

const ARM_VERSIONS: &[&str] = &[
    "4",
    "4t",
    "5",
    "5t",
    "5te",
    "6",
    "6k",
    "6kz",
    "6m",
    "7",
    "7a",
    "7em",
    "7l",
    "7m",
    "7r",
    "7s",
    "7ve",
    "8",
    "8a",
    "8l",
    "8r",
    "8m.base",
    "8m.main",
    "8.1m.main",
];

/// The version in a name such as `armv7a` or `thumbv8m.main`.
fn arm_version(name: &str) -> Option<&'static str> {
    let rest = name.strip_prefix("arm").or(name.strip_prefix("thumb"))?;
    match rest.strip_prefix("eb").unwrap_or(rest) {
        "" => Some("4t"),
        rest => ARM_VERSIONS.iter().copied().find(|&known| Some(known) == rest.strip_prefix('v')),
    }
}

fn architecture(name: &str) -> Option<Architecture> {
    Some(match name {
        "x86_64" | "amd64" => Architecture::X86_64,
        "i386" | "i486" | "i586" | "i686" | "x86" => Architecture::X86,
        "aarch64" | "aarch64_be" | "arm64" | "arm64e" => Architecture::AArch64,
        "riscv32" => Architecture::RiscV32,
        "riscv64" => Architecture::RiscV64,
        "wasm32" => Architecture::Wasm32,
        "spir" | "spirv32" => Architecture::Spir,
        "spir64" | "spirv64" => Architecture::Spir64,
        "avr" => Architecture::Avr,
        "bpf" | "bpfel" | "bpfeb" => Architecture::Bpf,
        "mips" | "mipsel" => Architecture::Mips,
        "msp430" => Architecture::Msp430,
        _ => arm_version(name).map(|_| Architecture::Arm)?,
    })
}

/// The system that a part after the architecture names; `None` for a part that rcfe has no data
/// for, since a wrong data model would give wrong verdicts.
fn system(part: &str) -> Option<System> {
    Some(match part.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') {
        "linux" => System::Linux,
        "darwin" | "macos" | "macosx" | "ios" => System::Darwin,
        "windows" | "win" | "msvc" => System::WindowsMsvc,
        "" | "unknown" | "none" | "pc" | "apple" | "redhat" | "suse" | "alpine" | "poky"
        | "elf" | "wasi" | "wasip" | "emscripten" | "gnu" | "gnueabi" | "gnueabihf" | "eabi"
        | "eabihf" | "musl" | "musleabi" | "musleabihf" | "android" | "androideabi" => System::None,
        _ => return None,
    })
}

impl Target {
    /// The target that a triple such as `x86_64-linux-gnu` or `spir64` names.
    pub fn from_triple(triple: &str) -> Option<Target> {
        let mut parts = triple.split('-');
        let name = parts.next()?;
        let named =
            |found, part| Some(system(part)?).map(|s| if s == System::None { found } else { s });
        let system = parts.try_fold(System::None, named)?;
        // MinGW lays records out by other rules than Microsoft's compiler.
        if system == System::WindowsMsvc && triple.ends_with("-gnu") {
            return None;
        }
        let target = table::target(architecture(name)?, system);
        let arm_version = arm_version(name).unwrap_or("");
        let is_microcontroller = arm_version.contains('m');
        Some(Target {
            arm_version,
            is_hard_float: triple.ends_with("hf"),
            is_big_endian: name == "mips" || name.contains("eb") || name.ends_with("_be"),
            max_atomic_size: if is_microcontroller { 4 } else { target.max_atomic_size },
            ..target
        })
    }

    /// The machine that rcfe runs on, or x86-64 where there is no data for it.
    pub fn host() -> Target {
        use std::env::consts::{ARCH, OS};
        let architecture = architecture(ARCH).unwrap_or(Architecture::X86_64);
        let target = table::target(architecture, system(OS).unwrap_or(System::Linux));
        match architecture {
            Architecture::Arm => Target { arm_version: "7a", is_hard_float: true, ..target },
            _ => target,
        }
    }

    /// The target after `-m32` or `-m64`.
    pub fn with_pointer_size(&self, bytes: u8) -> Option<Target> {
        let architecture = match (self.architecture, bytes) {
            _ if self.pointer.size == bytes => return Some(self.clone()),
            (Architecture::X86_64, 4) => Architecture::X86,
            (Architecture::X86, 8) => Architecture::X86_64,
            (Architecture::RiscV64, 4) => Architecture::RiscV32,
            (Architecture::RiscV32, 8) => Architecture::RiscV64,
            (Architecture::Spir64, 4) => Architecture::Spir,
            (Architecture::Spir, 8) => Architecture::Spir64,
            _ => return None,
        };
        Some(table::target(architecture, self.system))
    }
}
