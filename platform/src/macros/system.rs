//! The macros that name the operating system and its usual compiler.

use super::Macros;
use crate::target::System;

const APPLE: &str = "
    __APPLE__ __APPLE_CC__=6000 __MACH__ __DYNAMIC__ __STDC_NO_THREADS__ __USER_LABEL_PREFIX__=_
    __REGISTER_PREFIX__= __nonnull=_Nonnull __nullable=_Nullable __null_unspecified=_Null_unspecified
    __strong= __unsafe_unretained= __weak=__attribute__((objc_gc(weak)))";

const MICROSOFT: &str =
    "_WIN32 _INTEGRAL_MAX_BITS=64 _MSVC_EXECUTION_CHARACTER_SET=65001 _M_FP_CONTRACT";

const MINGW: &str = "
    _WIN32 __WIN32 __WIN32__ __WINNT __WINNT__ __MINGW32__ __MSVCRT__ __GXX_TYPEINFO_EQUALITY_INLINE=0";

impl Macros<'_> {
    pub(super) fn add_system(&mut self) {
        let target = self.target;
        let [major, ..] = target.triple.version;
        self.add_if(target.is_elf(), "__ELF__");
        match target.system {
            System::Linux => self.add_linux(),
            System::Darwin => self.add_apple(),
            System::WindowsMsvc => self.add_microsoft(),
            System::WindowsGnu => self.add_mingw(),
            System::FreeBsd => {
                let release = u64::from(if major == 0 { 8 } else { major });
                self.define("__FreeBSD__", release);
                self.define("__FreeBSD_cc_version", release * 100_000 + 1);
                self.add("__KPRINTF_ATTRIBUTE__ __STDC_MB_MIGHT_NEQ_WC__");
                self.add_unix();
            }
            System::NetBsd => self.add("__NetBSD__ __unix__"),
            System::OpenBsd => {
                self.add("__OpenBSD__ __STDC_NO_THREADS__");
                self.add_unix();
            }
            System::Wasi => {
                self.add("__wasi__");
                self.define(format!("__wasip{}__", major.max(1)), 1);
            }
            System::Emscripten => {
                self.add("__EMSCRIPTEN__");
                self.add_if(self.language.generation.has_threads, "__EMSCRIPTEN_PTHREADS__");
                self.add_unix();
            }
            System::None => {}
        }
        if self.language.names_target_system {
            self.add_target_conditionals();
        }
    }

    fn add_unix(&mut self) {
        self.add("__unix __unix__");
        self.add_unreserved("unix");
    }

    fn add_linux(&mut self) {
        let triple = &self.target.triple;
        self.add_unix();
        self.add("__linux __linux__");
        self.add_unreserved("linux");
        self.add_either(triple.is_android(), "__ANDROID__", "__gnu_linux__");
        if triple.is_android() && triple.version[0] != 0 {
            self.define("__ANDROID_MIN_SDK_VERSION__", triple.version[0]);
            self.add("__ANDROID_API__=__ANDROID_MIN_SDK_VERSION__");
        }
    }

    fn add_apple(&mut self) {
        let triple = &self.target.triple;
        self.add(APPLE);
        self.add_if(triple.environment == "simulator", "__APPLE_EMBEDDED_SIMULATOR__");
        let [major, minor, patch] = self.target.deployment_version();
        let number = match triple.is_macos() && (major, minor) < (10, 10) {
            true => format!("{major}{minor}{}", patch.min(9)),
            false => format!("{major}{minor:02}{patch:02}"),
        };
        let system = match &*triple.system_name {
            "ios" => "IPHONE_OS",
            "tvos" => "TV_OS",
            _ => "MAC_OS_X",
        };
        self.define(format!("__ENVIRONMENT_{system}_VERSION_MIN_REQUIRED__"), &number);
        self.define("__ENVIRONMENT_OS_VERSION_MIN_REQUIRED__", number);
    }

    /// The macros of Apple's `TargetConditionals.h`.
    fn add_target_conditionals(&mut self) {
        let (triple, system) = (&self.target.triple, self.target.system);
        let is_phone = system == System::Darwin && !triple.is_macos();
        let (is_simulator, is_catalyst) =
            (triple.environment == "simulator", triple.environment == "macabi");
        let is_bsd = matches!(system, System::FreeBsd | System::NetBsd | System::OpenBsd);
        for (names, holds) in [
            ("OS_MAC", system == System::Darwin),
            ("OS_OSX", triple.is_macos()),
            ("OS_IPHONE", is_phone),
            ("OS_IOS", triple.system_name == "ios"),
            ("OS_TV", triple.system_name == "tvos"),
            ("OS_EMBEDDED", is_phone && !is_simulator && !is_catalyst),
            ("OS_SIMULATOR IPHONE_SIMULATOR", is_simulator),
            ("OS_MACCATALYST OS_UIKITFORMAC", is_catalyst),
            ("OS_LINUX", system == System::Linux),
            ("OS_UNIX", is_bsd),
            ("OS_WIN32 OS_WINDOWS", system.is_windows()),
            ("OS_WATCH OS_NANO OS_VISION OS_DRIVERKIT OS_UEFI", false),
        ] {
            names
                .split(' ')
                .for_each(|name| self.define(format!("TARGET_{name}"), u8::from(holds)));
        }
    }

    fn add_microsoft(&mut self) {
        let (language, target) = (self.language, self.target);
        self.add(MICROSOFT);
        self.add_if(target.pointer.size == 8, "_WIN64");
        self.add_if(!target.char_is_signed, "_CHAR_UNSIGNED");
        self.add_either(language.generation.has_unsafe_math, "_M_FP_FAST", "_M_FP_PRECISE");
        let version = language.microsoft_version / 100_000;
        self.add_if(version < 1939, "__STDC_NO_THREADS__");
        if language.microsoft {
            self.define("_MSC_VER", version);
            self.define("_MSC_FULL_VER", language.microsoft_version);
            self.add("_MSC_BUILD _MSC_EXTENSIONS _CRT_USE_BUILTIN_OFFSETOF");
            self.add_if(version >= 1933, "_MSVC_CONSTEXPR_ATTRIBUTE");
        }
    }

    fn add_mingw(&mut self) {
        self.add(MINGW);
        self.add_unreserved("WIN32 WINNT");
        if self.target.pointer.size == 8 {
            self.add("_WIN64 __WIN64 __WIN64__ __MINGW64__ __SEH__");
            self.add_unreserved("WIN64");
        }
        // Without Microsoft's keywords, macros stand in for them.
        match self.language.declspec {
            true => self.add("__declspec=__declspec"),
            false => self.define_function("__declspec", "(a)", "__attribute__((a))"),
        }
        if !self.language.microsoft {
            for convention in ["cdecl", "fastcall", "pascal", "stdcall", "thiscall"] {
                let attribute = format!("__attribute__((__{convention}__))");
                self.define(format!("_{convention}"), &attribute);
                self.define(format!("__{convention}"), attribute);
            }
        }
    }
}
