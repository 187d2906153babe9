//! The macros that describe the target's integer types and sizes: `__INT_LEAST16_MAX__` and its like.

use rcfe_platform::target::{Architecture, IntegerType, System};

use super::Predefined;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Char,
    Short,
    Int,
    Long,
    LongLong,
}

#[derive(Clone, Copy)]
struct Integer {
    rank: Rank,
    is_signed: bool,
}

impl From<IntegerType> for Integer {
    fn from(integer: IntegerType) -> Self {
        let rank = match integer {
            IntegerType::Short | IntegerType::UnsignedShort => Rank::Short,
            IntegerType::Int | IntegerType::UnsignedInt => Rank::Int,
            IntegerType::Long | IntegerType::UnsignedLong => Rank::Long,
            IntegerType::LongLong | IntegerType::UnsignedLongLong => Rank::LongLong,
        };
        Self { rank, is_signed: integer.is_signed() }
    }
}

impl Integer {
    fn name(self) -> &'static str {
        let names = match self.rank {
            Rank::Char => ["unsigned char", "signed char"],
            Rank::Short => ["unsigned short", "short"],
            Rank::Int => ["unsigned int", "int"],
            Rank::Long => ["long unsigned int", "long int"],
            Rank::LongLong => ["long long unsigned int", "long long int"],
        };
        names[usize::from(self.is_signed)]
    }
}

impl Predefined<'_> {
    fn size(&self, rank: Rank) -> u8 {
        let target = self.target;
        [1, target.short.size, target.int.size, target.long.size, target.long_long.size]
            [rank as usize]
    }

    fn rank_of_width(&self, bits: &str) -> Option<Rank> {
        let size = [("8", 1), ("16", 2), ("32", 4), ("64", 8), ("128", 16)]
            .iter()
            .find(|row| row.0 == bits)?
            .1;
        if size == 2 && self.target.architecture == Architecture::Avr {
            return Some(Rank::Int);
        }
        let ranks = [Rank::Char, Rank::Short, Rank::Int, Rank::Long, Rank::LongLong];
        ranks.into_iter().find(|&rank| self.size(rank) == size)
    }

    /// The type that the first part of a macro's name, such as `UINT_FAST8`, stands for.
    fn integer(&self, name: &str) -> Option<Integer> {
        let target = self.target;
        let signed = |rank| Integer { rank, is_signed: true };
        Some(match name {
            "SCHAR" => signed(Rank::Char),
            "SHRT" | "SHORT" => signed(Rank::Short),
            "INT" => signed(Rank::Int),
            "LONG" => signed(Rank::Long),
            "LLONG" | "LONG_LONG" => signed(Rank::LongLong),
            "SIZE" => target.size_type.into(),
            "PTRDIFF" => target.ptrdiff_type.into(),
            "WCHAR" => target.wchar_type.into(),
            "WINT" => target.wint_type.into(),
            "SIG_ATOMIC" => signed(match target.architecture {
                Architecture::Avr => Rank::Char,
                Architecture::Msp430 | Architecture::Wasm32 => Rank::Long,
                _ => Rank::Int,
            }),
            "CHAR8" if self.language.is_c23() => self.integer("UINT8")?,
            "CHAR16" => self.integer("UINT16")?,
            "CHAR32" => self.integer("UINT32")?,
            _ => {
                let rank = match name.strip_prefix('U').unwrap_or(name).strip_prefix("INT")? {
                    "MAX" => Integer::from(target.intmax_type).rank,
                    "PTR" => Integer::from(target.intptr_type).rank,
                    "64" | "_LEAST64" | "_FAST64" => Integer::from(target.int64_type).rank,
                    rest => {
                        let least = rest.strip_prefix("_LEAST").or(rest.strip_prefix("_FAST"));
                        self.rank_of_width(least.unwrap_or(rest))?
                    }
                };
                Integer { rank, is_signed: !name.starts_with('U') }
            }
        })
    }

    /// The suffix that gives a constant the promoted type.
    fn suffix(&self, integer: Integer) -> String {
        let is_unsigned = !integer.is_signed && self.size(integer.rank) >= self.target.int.size;
        let length = ["", "", "", "L", "LL"][integer.rank as usize];
        [if is_unsigned { "U" } else { "" }, length].concat()
    }

    fn size_of(&self, name: &str) -> Option<u8> {
        let target = self.target;
        Some(match name {
            "FLOAT" => target.float.size,
            "DOUBLE" => target.double.size,
            "LONG_DOUBLE" => target.long_double.size,
            "POINTER" => target.pointer.size,
            "BOOL" | "CHAR" => 1,
            "INT128" => target.has_int128.then_some(16)?,
            _ => self.size(self.integer(name.strip_suffix("_T").unwrap_or(name))?.rank),
        })
    }

    /// The definition of `__stem__`.
    pub(super) fn integer_property(&self, stem: &str) -> Option<String> {
        if let Some(name) = stem.strip_prefix("SIZEOF_") {
            let is_listed = !name.contains(|c: char| c.is_ascii_digit()) || name == "INT128";
            return self.size_of(name).filter(|_| is_listed).map(|size| format!(" {size}"));
        }
        if let Some(name) = stem.strip_suffix("_C_SUFFIX") {
            return self.integer(name).map(|integer| format!(" {}", self.suffix(integer)));
        }
        let (name, property) = stem.rsplit_once('_')?;
        let value = match (name, property) {
            ("BIGGEST", "ALIGNMENT") => self.target.suitable_alignment.to_string(),
            ("POINTER", "WIDTH") => (self.target.pointer.size * 8).to_string(),
            (_, "WIDTH") => (self.size(self.integer(name)?.rank) * 8).to_string(),
            (_, "TYPE") => self.integer(name)?.name().into(),
            (_, "MAX") => {
                let integer = self.integer(name)?;
                let bits = self.size(integer.rank) * 8 - u8::from(integer.is_signed);
                format!("{}{}", u128::MAX >> (128 - bits), self.suffix(integer))
            }
            ("WCHAR" | "WINT", "UNSIGNED") if !self.integer(name)?.is_signed => "1".into(),
            _ => {
                let (conversion, integer) = (property.strip_prefix("FMT")?, self.integer(name)?);
                let is_known = match conversion {
                    "d" | "i" => integer.is_signed,
                    "b" | "B" => !integer.is_signed && self.language.is_c23(),
                    _ => !integer.is_signed && matches!(conversion, "o" | "u" | "x" | "X"),
                };
                let length = ["hh", "h", "", "l", "ll"][integer.rank as usize];
                is_known.then(|| format!("\"{length}{conversion}\""))?
            }
        };
        Some(format!(" {value}"))
    }

    /// The definition of `__stem`: the makers of constants, and what atomics need no lock for.
    pub(super) fn integer_function(&self, stem: &str) -> Option<String> {
        if let Some(name) = stem.strip_suffix("_C").filter(|name| name.contains("INT")) {
            let suffix = self.suffix(self.integer(name)?);
            return Some(if suffix.is_empty() {
                "(c) c".into()
            } else {
                format!("(c) c##{suffix}")
            });
        }
        let lock_free = self.lock_free_size();
        if let Some(size) = stem.strip_prefix("GCC_HAVE_SYNC_COMPARE_AND_SWAP_") {
            let is_offered = self.target.architecture != Architecture::Bpf;
            let size = size.parse::<u8>().ok().filter(|size| size.is_power_of_two())?;
            return (is_offered && size <= lock_free).then(|| " 1".into());
        }
        let gnu =
            stem.strip_prefix("GCC_ATOMIC_").filter(|_| self.target.system != System::WindowsMsvc);
        let size =
            self.size_of(gnu.or(stem.strip_prefix("CLANG_ATOMIC_"))?.strip_suffix("_LOCK_FREE")?)?;
        let is_device =
            matches!(self.target.architecture, Architecture::Spir | Architecture::Spir64);
        let largest = if is_device { self.target.pointer.size } else { lock_free };
        Some(if size <= largest { " 2" } else { " 1" }.into())
    }

    fn lock_free_size(&self) -> u8 {
        match self.target.architecture {
            Architecture::X86_64 if !self.x86.has("cx16") => 8,
            Architecture::RiscV32 | Architecture::RiscV64 => self.target.pointer.size,
            _ => self.target.max_atomic_size,
        }
    }
}
