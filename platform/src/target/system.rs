//! What an operating system decides on every architecture: types, and where its headers are.

use super::IntegerType::*;
use super::{FloatFormat, Target, Triple, VaList, natural};
use crate::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    /// Android too.
    Linux,
    Darwin,
    /// Windows with Microsoft's layout rules.
    WindowsMsvc,
    /// MinGW
    WindowsGnu,
    FreeBsd,
    NetBsd,
    OpenBsd,
    Wasi,
    Emscripten,
    None,
}

impl System {
    pub fn is_windows(self) -> bool {
        matches!(self, Self::WindowsMsvc | Self::WindowsGnu)
    }
}

impl Target {
    pub(super) fn follow_system(&mut self) {
        match self.system {
            System::Linux => self.wint_type = UnsignedInt,
            System::Darwin => {
                (self.size_type, self.intptr_type, self.int64_type) =
                    (UnsignedLong, Long, LongLong);
                (self.char_is_signed, self.wchar_type) = (true, Int);
            }
            System::OpenBsd => {
                self.least64_type = Some(self.int64_type);
                (self.size_type, self.ptrdiff_type, self.intptr_type) = (UnsignedLong, Long, Long);
                (self.intmax_type, self.int64_type, self.wchar_type) = (LongLong, LongLong, Int);
            }
            System::WindowsMsvc | System::WindowsGnu => self.follow_windows(),
            _ => {}
        }
    }

    /// Takes the types in which GCC differs from clang where there is no system.
    pub fn follow_gcc(&mut self, language: &mut Language) {
        if self.system == System::None {
            self.has_newlib_integers = (self.int.size, self.long.size) == (4, 4);
            language.short_enums = self.has_short_enums_in_gcc;
        }
    }

    fn follow_windows(&mut self) {
        if self.pointer.size == 8 {
            (self.size_type, self.ptrdiff_type) = (UnsignedLongLong, LongLong);
        }
        (self.long, self.long_long, self.double) = (natural(4), natural(8), natural(8));
        (self.intptr_type, self.intmax_type, self.int64_type) =
            (self.ptrdiff_type, LongLong, LongLong);
        (self.char_is_signed, self.wchar_type, self.wint_type) =
            (true, UnsignedShort, UnsignedShort);
        self.bit_int_alignment = self.bit_int_alignment.max(8);
        self.max_vector_alignment = self.max_vector_alignment.or(Some(8192));
        self.unnamed_bit_fields_align = false;
        self.has_microsoft_bit_fields = self.system == System::WindowsGnu;
        self.va_list = VaList::CharPointer;
        if self.system == System::WindowsMsvc || self.long_double_format != FloatFormat::X87Extended
        {
            self.set_long_double(FloatFormat::Double, natural(8));
        }
    }

    /// The directories of the C library under the system's root, where compilers put them.
    pub fn library_directories(&self) -> Vec<String> {
        let Triple { environment, system_name, version, .. } = &self.triple;
        let name = self.library_name;
        let list = match self.system {
            System::WindowsMsvc => String::new(),
            System::WindowsGnu => {
                let folder = format!("{}-w64-mingw32/include", name.replace("i386", "i686"));
                format!("usr/{folder} {folder} include")
            }
            System::Linux if self.triple.is_android() => {
                let folder = format!("{}-linux-{environment}", name.replace("i386", "i686"));
                format!("usr/local/include usr/include/{folder} usr/include")
            }
            System::Linux => {
                let library = if self.triple.is_musl() { "musl" } else { "gnu" };
                let folder = format!("{name}-linux-{library}{}", self.library_suffix);
                let is_native = std::env::consts::ARCH == name;
                let cross = if is_native { String::new() } else { format!("usr/{folder}/include") };
                format!("usr/local/include {cross} usr/include/{folder} usr/include")
            }
            System::Wasi => {
                let preview = if system_name == "wasip" { version[0] } else { 1 };
                let own = format!("include/{name}-wasip{preview} include/{name}-wasi");
                format!("{own} include usr/include/{name}-wasi")
            }
            System::Emscripten => "include/compat include".into(),
            System::None => self.description().bare_directories.into(),
            _ => "usr/local/include usr/include".into(),
        };
        list.split_ascii_whitespace().map(String::from).collect()
    }
}
