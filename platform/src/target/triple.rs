//! Reads target triples.

use super::System;
use crate::architecture::{self, Description};
use crate::features::lists;
use crate::macros::entries;

/// A name such as `aarch64-unknown-linux-android30`, taken apart. A part that is left out is empty.
#[derive(Clone, Debug)]
pub struct Triple {
    pub(crate) description: &'static Description,
    /// The first part, as written.
    pub(crate) architecture: String,
    /// The width of the architecture's registers.
    pub(crate) bits: u8,
    pub(crate) is_big_endian: bool,
    pub(crate) vendor: String,
    pub(crate) system: System,
    /// The system as written, without its version: `macos` or `wasip`.
    pub(crate) system_name: String,
    /// The C library or the ABI, without its version: `gnueabihf` or `android`.
    pub(crate) environment: String,
    /// The version after the system or the environment.
    pub(crate) version: [u32; 3],
}

const ENVIRONMENTS: &str = "
    gnu gnueabi gnueabihf gnux32 gnuabi64 gnuabin32 gnuf64 musl musleabi musleabihf muslx32 muslabi64
    muslabin32 uclibc uclibceabi uclibceabihf android androideabi eabi eabihf elf msvc simulator
    macabi threads opencl";

/// What other toolchains call some of those.
const OTHER_NAMES: &str = "
    uclibcgnueabi=uclibceabi uclibcgnueabihf=uclibceabihf muslgnueabi=musleabi
    muslgnueabihf=musleabihf gnullvm=gnu sim=simulator embed=elf";

/// The system of this name. A wrong data model would give wrong verdicts, so none is guessed.
fn system(name: &str) -> Option<System> {
    Some(match name {
        "linux" => System::Linux,
        "darwin" | "macos" | "macosx" | "ios" | "tvos" => System::Darwin,
        "windows" | "win" => System::WindowsMsvc,
        "mingw" => System::WindowsGnu,
        "freebsd" => System::FreeBsd,
        "netbsd" => System::NetBsd,
        "openbsd" => System::OpenBsd,
        "wasi" | "wasip" => System::Wasi,
        "emscripten" => System::Emscripten,
        "" | "unknown" | "none" | "amdhsa" | "amdpal" | "mesa3d" | "cuda" | "nvcl" => System::None,
        _ => return None,
    })
}

/// Reads up to three numbers with dots between.
pub fn version(text: &str) -> Option<[u32; 3]> {
    let mut numbers = [0; 3];
    for (index, part) in text.split('.').enumerate() {
        *numbers.get_mut(index)? = part.parse().ok()?;
    }
    Some(numbers)
}

fn without_version(part: &str) -> (&str, Option<[u32; 3]>) {
    if lists(ENVIRONMENTS, part) {
        return (part, None);
    }
    let name = part.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.');
    (name, version(&part[name.len()..]))
}

impl Triple {
    /// `None` if rcfe has no data for one of the parts.
    pub fn parse(text: &str) -> Option<Self> {
        let usual = |part| entries(OTHER_NAMES).find(|row| row.0 == part).map_or(part, |row| row.1);
        let mut parts = text.split('-').map(usual).peekable();
        let name = parts.next()?;
        let identify = |it: &&'static Description| Some((*it, (it.identify)(name)?));
        let (description, (bits, is_big_endian)) = architecture::ALL.iter().find_map(identify)?;
        let mut triple = Self {
            description,
            architecture: name.into(),
            bits,
            is_big_endian,
            vendor: String::new(),
            system: System::None,
            system_name: String::new(),
            environment: String::new(),
            version: [0; 3],
        };
        let mut may_be_vendor = true;
        while let Some(part) = parts.next() {
            let (name, version) = without_version(part);
            // Any vendor will do, if what follows settles the system.
            let settles = |next: &&str| {
                system(without_version(next).0).is_some() || lists("elf eabi eabihf", next)
            };
            if let Some(system) = system(name) {
                if triple.system == System::None {
                    (triple.system, triple.system_name) = (system, name.into());
                }
            } else if lists(ENVIRONMENTS, name) {
                triple.environment = name.into();
            } else if may_be_vendor
                && (lists("pc apple", part) || parts.peek().is_some_and(settles))
            {
                (triple.vendor, may_be_vendor) = (part.into(), false);
                continue;
            } else {
                return None;
            }
            triple.version = version.unwrap_or(triple.version);
            may_be_vendor = false;
        }
        triple.system = match (triple.system, &*triple.environment) {
            (System::WindowsMsvc, "gnu") => System::WindowsGnu,
            (System::None, "msvc") => System::WindowsMsvc,
            (System::None, "android" | "androideabi") => System::Linux,
            (system, _) => system,
        };
        Some(triple)
    }

    /// The machine that rcfe runs on, or x86-64 Linux where there is no data for it.
    pub fn host() -> Self {
        use std::env::consts::{ARCH, OS};
        let architecture = match ARCH {
            "arm" => "armv7a",
            "powerpc64" if cfg!(target_endian = "little") => "powerpc64le",
            "mips64" if cfg!(target_endian = "little") => "mips64el",
            name => name,
        };
        let system = match OS {
            "linux" if ARCH == "arm" => "unknown-linux-gnueabihf",
            "linux" if ARCH.starts_with("x86") => "pc-linux-gnu",
            "linux" => "unknown-linux-gnu",
            "macos" => "apple-macos",
            name => name,
        };
        let known = Self::parse(&format!("{architecture}-{system}"));
        known.or_else(|| Self::parse("x86_64-pc-linux-gnu")).expect("rcfe knows x86-64 Linux")
    }

    /// This system on the architecture of `other`.
    pub fn with_architecture_of(self, other: Self) -> Self {
        let Self { description, architecture, bits, is_big_endian, .. } = other;
        Self { description, architecture, bits, is_big_endian, ..self }
    }

    pub(crate) fn is_android(&self) -> bool {
        self.environment.starts_with("android")
    }

    pub(crate) fn is_musl(&self) -> bool {
        self.environment.starts_with("musl")
    }

    pub(crate) fn is_macos(&self) -> bool {
        lists("darwin macos macosx", &self.system_name)
    }

    /// `__is_target_arch`
    pub fn has_architecture(&self, name: &str) -> bool {
        (self.description.identify)(name) == Some((self.bits, self.is_big_endian))
    }

    /// `__is_target_vendor`
    pub fn has_vendor(&self, name: &str) -> bool {
        match &*self.vendor {
            _ if self.system == System::Darwin => name == "apple",
            "" => name == "unknown",
            vendor => name == vendor,
        }
    }

    /// `__is_target_os`
    pub fn has_system(&self, name: &str) -> bool {
        match (without_version(name).0, system(without_version(name).0)) {
            ("macos" | "macosx", _) => self.is_macos(),
            ("unknown" | "none", _) => {
                lists("unknown none", &self.system_name) || self.system_name.is_empty()
            }
            (name @ ("ios" | "tvos"), _) | (name, Some(System::None)) => name == self.system_name,
            (_, Some(System::WindowsMsvc)) => self.system.is_windows(),
            (_, system) => system == Some(self.system),
        }
    }

    /// `__is_target_environment`
    pub fn has_environment(&self, name: &str) -> bool {
        name == match (self.system, &*self.environment) {
            (System::WindowsMsvc, _) => "msvc",
            (System::WindowsGnu, _) => "gnu",
            (_, "" | "elf") => "unknown",
            (_, "androideabi") => "android",
            (_, environment) => environment,
        }
    }
}
