//! The macros that describe the target's integer types and sizes: `__INT_LEAST16_MAX__` and its like.

use rcfe_platform::target::IntegerType;

use super::{Predefined, each_property};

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

/// The names of these macros.
pub(super) fn names() -> Vec<String> {
    let words = str::split_ascii_whitespace;
    let widths = || words("8 16 32 64");
    let exact = || {
        ["INT", "UINT"]
            .into_iter()
            .flat_map(|it| widths().chain(["MAX"]).map(move |width| format!("{it}{width}")))
    };
    let kinds = words("INT_LEAST UINT_LEAST INT_FAST UINT_FAST");
    let least = kinds.flat_map(|kind| widths().map(move |width| format!("{kind}{width}")));
    let named = words("INTPTR UINTPTR SIZE PTRDIFF").map(String::from);
    let formatted = exact().chain(least).chain(named);
    let properties = "TYPE MAX FMTd FMTi FMTo FMTu FMTx FMTX FMTb FMTB";
    let sizes = words(
        "SHORT INT LONG LONG_LONG INT128 FLOAT DOUBLE LONG_DOUBLE POINTER SIZE_T PTRDIFF_T WCHAR_T WINT_T",
    );
    let atomics = words("BOOL CHAR CHAR8_T CHAR16_T CHAR32_T WCHAR_T SHORT INT LONG LLONG POINTER");
    each_property(formatted, properties)
        .chain(each_property(exact(), "C_SUFFIX"))
        .chain(each_property(words("INTMAX UINTMAX INTPTR UINTPTR SIZE PTRDIFF"), "WIDTH"))
        .chain(
            widths()
                .flat_map(|width| ["LEAST", "FAST"].map(|it| format!("__INT_{it}{width}_WIDTH__"))),
        )
        .chain(exact().map(|name| format!("__{name}_C")))
        .chain(each_property(words("WCHAR WINT"), "TYPE MAX WIDTH UNSIGNED"))
        .chain(each_property(words("CHAR8 CHAR16 CHAR32"), "TYPE"))
        .chain(each_property(words("SCHAR SHRT INT LONG LONG_LONG SIG_ATOMIC"), "MAX"))
        .chain(each_property(words("SHRT INT LONG LLONG POINTER SIG_ATOMIC"), "WIDTH"))
        .chain(["__BIGGEST_ALIGNMENT__".into()])
        .chain(sizes.map(|name| format!("__SIZEOF_{name}__")))
        .chain(
            atomics.flat_map(|name| {
                ["GCC", "CLANG"].map(|it| format!("__{it}_ATOMIC_{name}_LOCK_FREE"))
            }),
        )
        .chain([1, 2, 4, 8, 16].map(|size| format!("__GCC_HAVE_SYNC_COMPARE_AND_SWAP_{size}")))
        .collect()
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
        if size == 2 {
            return Some(Integer::from(self.target.int16_type).rank);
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
            "SIG_ATOMIC" => target.sig_atomic_type.map_or(signed(Rank::Char), Integer::from),
            "CHAR8" if self.language.is_c23() => self.integer("UINT8")?,
            "CHAR16" => self.integer("UINT16")?,
            "CHAR32" => Integer { rank: self.rank_of_width("32")?, is_signed: false },
            _ => {
                let rank = match name.strip_prefix('U').unwrap_or(name).strip_prefix("INT")? {
                    "MAX" => Integer::from(target.intmax_type).rank,
                    "PTR" => Integer::from(target.intptr_type).rank,
                    "64" => Integer::from(target.int64_type).rank,
                    "_LEAST64" | "_FAST64" => {
                        Integer::from(target.least64_type.unwrap_or(target.int64_type)).rank
                    }
                    "32" | "_LEAST32" if target.has_newlib_integers => Rank::Long,
                    "_FAST8" | "_FAST16" if target.has_newlib_integers => Rank::Int,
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
        if let Some(size) = stem.strip_prefix("GCC_HAVE_SYNC_COMPARE_AND_SWAP_") {
            let size = size.parse::<u8>().ok().filter(|size| size.is_power_of_two())?;
            return (size <= self.target.compare_and_swap_size).then(|| " 1".into());
        }
        let gnu = self.language.imitated_gnu_version().and(stem.strip_prefix("GCC_ATOMIC_"));
        let size =
            self.size_of(gnu.or(stem.strip_prefix("CLANG_ATOMIC_"))?.strip_suffix("_LOCK_FREE")?)?;
        Some(if size <= self.target.lock_free_size { " 2" } else { " 1" }.into())
    }
}
