//! What the start of a build's command tells: which compiler runs, and for which machine.

use std::env;
use std::path::{Path, PathBuf};

use rcfe_platform::Target;
use rcfe_platform::target::System;

use super::dialect::Change;
use super::{Options, OptionsError};

/// Programs that run the rest of their command.
const LAUNCHERS: [&str; 10] = [
    "ccache",
    "sccache",
    "distcc",
    "icecc",
    "buildcache",
    "gomacc",
    "env",
    "time",
    "nice",
    "xcrun",
];

/// The launchers' own options that take the next word.
const LAUNCHER_OPTIONS: [&str; 7] = ["-u", "--unset", "-C", "--chdir", "-n", "-sdk", "--sdk"];

/// What stands after the triple in a cross compiler's name.
const TOOLS: [&str; 6] = ["gcc", "clang", "cc", "g++", "clang++", "c++"];

/// Words before a tool's name that name no machine, as in `musl-gcc`.
const WRAPPERS: [&str; 9] =
    ["musl", "llvm", "afl", "hfuzz", "ccc", "analyze", "intercept", "color", "zig"];

/// Compilers for machines that rcfe has no data for, whose names hold no triple.
const FOREIGN: &str = "
    sdcc xc8 xc16 xc32 cc65 cl65 cl430 cl2000 cl55 cl6x cl7x clpru armcl armcc ccrx ccrl ccrh c51 c166
    c251 cx51 cctc ccarm ccppc ccrh850 ccv850 xcc xt armclang tiarmclang ccac dcc cc21k ccblkfn cxstm8
    cx6812 mwccarm mwcceppc qcc wcc wcc386 wcl wcl386 zcc";

enum Machine {
    Host,
    Named(String),
    /// A cross compiler that rcfe doesn't know.
    Unknown,
}

pub(super) struct Compiler<'w> {
    /// Without its folder and `.exe`, in lower case.
    name: String,
    path: &'w str,
    pub(super) arguments: &'w [String],
}

fn program_name(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path).to_ascii_lowercase();
    let bare = [".exe", ".bat", ".cmd", ".py"].iter().find_map(|end| name.strip_suffix(end));
    bare.unwrap_or(&name).into()
}

fn is_assignment(word: &str) -> bool {
    word.split_once('=').is_some_and(|(name, _)| !name.contains(['/', '\\', '-']))
}

impl<'w> Compiler<'w> {
    /// The compiler behind the launchers and variables in front; `None` if there are no words.
    pub(super) fn of(mut words: &'w [String]) -> Option<Self> {
        loop {
            let (path, arguments) = words.split_first()?;
            let name = program_name(path);
            words = arguments;
            if LAUNCHER_OPTIONS.contains(&path.as_str()) {
                words = words.get(1..)?;
            } else if matches!(&*name, "distcc" | "icecc")
                && arguments.first().is_some_and(|next| next.starts_with('-'))
            {
                // With no compiler named, these two run `cc`.
                return Some(Self { name: "cc".into(), path, arguments });
            } else if !(LAUNCHERS.contains(&&*name)
                || name == "zig"
                || path.starts_with('-')
                || is_assignment(path))
            {
                return Some(Self { name, path, arguments });
            }
        }
    }

    /// Whether it takes the flags of `cl.exe`.
    pub(super) fn is_microsoft(&self) -> bool {
        matches!(&*self.name, "cl" | "icl" | "icx-cl")
            || self.name.starts_with("clang-cl")
            || self.arguments.iter().any(|argument| argument == "--driver-mode=cl")
    }

    /// Whether it reads a `.c` file as C++.
    pub(super) fn is_for_cxx(&self) -> bool {
        self.name.contains("++") || matches!(&*self.name, "icpc" | "icpx" | "mpicxx")
    }

    /// What it does without any flag, when it runs in `directory`.
    pub(super) fn options(&self, directory: &Path) -> Result<Options, OptionsError> {
        let mut options = Options::new();
        match self.machine() {
            Machine::Host => {}
            Machine::Named(triple) => {
                options.dialect.set_target(&triple)?;
                options.preprocessor.sysroot = self.own_sysroot(directory, &triple);
            }
            Machine::Unknown => options.dialect.unknown_compiler = Some(self.name.clone()),
        }
        if self.name.split('-').any(|part| part == "gcc") {
            let follow = |language: &mut _, target: &mut Target, _| target.follow_gcc(language);
            options.dialect.changes.push(Change::Switch(follow, true));
        }
        if self.name == "emcc" {
            options.add_definition("EMSCRIPTEN".into());
        }
        Ok(options)
    }

    /// A cross compiler finds its C library beside itself, so no flag names that.
    fn own_sysroot(&self, directory: &Path, triple: &str) -> Option<PathBuf> {
        let program = match self.path.contains('/') {
            true => directory.join(self.path),
            false => env::split_paths(&env::var_os("PATH")?)
                .map(|folder| folder.join(self.path))
                .find(|path| path.is_file())?,
        };
        let (places, headers) = match Target::from_triple(triple)?.system {
            System::None => ("../TRIPLE ../lib/TRIPLE", "include"),
            System::Emscripten => ("cache/sysroot", "include"),
            System::WindowsGnu => ("..", "TRIPLE/include"),
            System::Wasi => ("../share/wasi-sysroot", "include"),
            _ => ("../TRIPLE/libc ../TRIPLE/sysroot ../TRIPLE/sys-root ../sysroot", "usr/include"),
        };
        let folder = program.canonicalize().ok()?.with_file_name("");
        let mut roots = places.split(' ').map(|place| folder.join(place.replace("TRIPLE", triple)));
        let headers = headers.replace("TRIPLE", triple);
        roots.find(|root| root.join(&headers).is_dir())?.canonicalize().ok()
    }

    fn machine(&self) -> Machine {
        if self.is_microsoft() {
            // Visual Studio keeps a compiler for each target in a folder of that name.
            let folder = self.path.rsplit(['/', '\\']).nth(1).filter(|_| self.name == "cl");
            let architecture = match &*folder.unwrap_or_default().to_ascii_lowercase() {
                "x86" => "i686",
                "arm" => "armv7",
                "arm64" => "aarch64",
                _ => "x86_64",
            };
            return Machine::Named(format!("{architecture}-pc-windows-msvc"));
        }
        let parts: Vec<_> = self.name.split('-').collect();
        match parts.iter().rposition(|part| TOOLS.contains(part)) {
            _ if matches!(&*self.name, "emcc" | "em++") => {
                Machine::Named("wasm32-unknown-emscripten".into())
            }
            _ if FOREIGN.split_ascii_whitespace().any(|name| name == parts[0]) => Machine::Unknown,
            // IAR's are named as `iccarm` is.
            None if parts[0].starts_with("icc") && parts[0] != "icc" => Machine::Unknown,
            None | Some(0) => Machine::Host,
            Some(1) if WRAPPERS.contains(&parts[0]) || matches!(parts[0], "c89" | "c99") => {
                Machine::Host
            }
            Some(1) if parts[0] == "mingw32" => Machine::Named("i686-w64-mingw32".into()),
            Some(tool) => match parts[..tool].join("-") {
                triple if Target::from_triple(&triple).is_some() => Machine::Named(triple),
                _ => Machine::Unknown,
            },
        }
    }
}
