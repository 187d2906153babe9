//! What the start of a build's command tells: which compiler runs, and for which machine.

use rcfe_platform::Target;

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
    sdcc xc8 xc16 xc32 cc65 cl65 cl430 cl2000 cl6x armcl armcc iccarm iccavr iccrx iccrl78 icc8051
    ccrx ccrl ccrh c51 cx51 cctc ccarm ccppc xcc armclang tiarmclang";

pub(super) enum Machine {
    Host,
    Named(String),
    /// A cross compiler that rcfe doesn't know.
    Unknown,
}

pub(super) struct Compiler<'w> {
    /// Without its folder and `.exe`, in lower case.
    pub(super) name: String,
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

    pub(super) fn machine(&self) -> Machine {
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
