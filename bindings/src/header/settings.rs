//! What a user can ask of a header's bindings.

use std::fmt::Debug;
use std::str::FromStr;
use std::sync::Arc;

use regex::bytes::{RegexSet, RegexSetBuilder};
use rustc_hash::FxHashMap;

pub use super::facts::Traits;

#[derive(Clone, Debug)]
pub struct Settings {
    /// Regular expressions, each for a whole name or path.
    pub patterns: Vec<(Selector, String)>,
    pub allows_recursively: bool,
    pub enum_style: EnumVariation,
    pub prepends_enum_name: bool,
    pub macro_type: MacroTypeVariation,
    pub derives: Traits,
    pub derives_default: bool,
    pub uses_core: bool,
    pub c_types: Option<String>,
    pub size_t_is_usize: bool,
    pub asserts_layouts: bool,
    pub has_comments: bool,
    pub raw_lines: Vec<String>,
    pub callbacks: Vec<Arc<dyn ParseCallbacks>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            patterns: Vec::new(),
            allows_recursively: true,
            enum_style: EnumVariation::Consts,
            prepends_enum_name: true,
            macro_type: MacroTypeVariation::Unsigned,
            derives: Traits::COPY.with(Traits::DEBUG),
            derives_default: false,
            uses_core: false,
            c_types: None,
            size_t_is_usize: true,
            asserts_layouts: true,
            has_comments: true,
            raw_lines: Vec::new(),
            callbacks: Vec::new(),
        }
    }
}

/// What a pattern is for. A kind of `None` is any item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Selector {
    Allow(Option<ItemKind>),
    AllowFile,
    Block(Option<ItemKind>),
    BlockFile,
    Opaque,
    Style(EnumVariation),
    NoCopy,
    NoDebug,
    NoDefault,
}

pub(super) struct Patterns(FxHashMap<Selector, RegexSet>);

impl Patterns {
    pub(super) fn new(patterns: &[(Selector, String)]) -> Result<Self, String> {
        let mut grouped = FxHashMap::<_, Vec<_>>::default();
        for (selector, pattern) in patterns {
            grouped.entry(*selector).or_default().push(format!("^(?:{pattern})$"));
        }
        let compile =
            |(selector, patterns)| match RegexSetBuilder::new(patterns).unicode(false).build() {
                Ok(set) => Ok((selector, set)),
                Err(error) => Err(format!("a pattern is not a regular expression: {error}")),
            };
        grouped.into_iter().map(compile).collect::<Result<_, _>>().map(Self)
    }

    pub(super) fn has(&self, selector: Selector) -> bool {
        self.0.contains_key(&selector)
    }

    pub(super) fn has_allowlist(&self) -> bool {
        self.0.keys().any(|selector| matches!(selector, Selector::Allow(_) | Selector::AllowFile))
    }

    pub(super) fn matches(&self, selector: Selector, name: &str) -> bool {
        self.0.get(&selector).is_some_and(|set| set.is_match(name.as_bytes()))
    }
}

/// How an enumeration is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum EnumVariation {
    /// A Rust `enum`. It is undefined behaviour if C stores any other value in it.
    Rust {
        /// Whether it is `#[non_exhaustive]`.
        non_exhaustive: bool,
    },
    /// A structure around the integer, with associated constants.
    NewType {
        /// Whether it has `|` and `&`.
        is_bitfield: bool,
        /// Whether the constants stand beside it instead.
        is_global: bool,
    },
    /// An alias of the integer type, and constants.
    #[default]
    Consts,
    /// A module with the alias `Type`, and constants.
    ModuleConsts,
}

impl EnumVariation {
    /// Each with its name, in the order in which patterns are tried.
    pub(super) const ALL: [(&str, Self); 7] = [
        ("moduleconsts", Self::ModuleConsts),
        ("bitfield", Self::NewType { is_bitfield: true, is_global: false }),
        ("newtype", Self::NewType { is_bitfield: false, is_global: false }),
        ("newtype_global", Self::NewType { is_bitfield: false, is_global: true }),
        ("rust", Self::Rust { non_exhaustive: false }),
        ("rust_non_exhaustive", Self::Rust { non_exhaustive: true }),
        ("consts", Self::Consts),
    ];
}

/// Reads a value of `--default-enum-style`.
impl FromStr for EnumVariation {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.iter().find(|style| style.0 == name).map(|style| style.1);
        found.ok_or_else(|| format!("use one of {}", Self::ALL.map(|style| style.0).join(", ")))
    }
}

/// The type of a macro that is an integer, isn't negative and doesn't start with a cast.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MacroTypeVariation {
    /// `i32` or `i64`, where one holds it.
    Signed,
    /// `u32` or `u64`.
    #[default]
    Unsigned,
}

/// Lets a build script change names and derives. Of several, the last that gives a name decides.
pub trait ParseCallbacks: Debug + Send + Sync {
    /// The Rust name of a type, a function, a variable or a macro. Its symbol stays as it is.
    fn item_name(&self, _item: ItemInfo<'_>) -> Option<String> {
        None
    }

    /// The name of an enumerator, without the enumeration's name before it. That name comes as C
    /// spells it: `enum color`, or a typedef name.
    fn enum_variant_name(
        &self,
        _enum_name: Option<&str>,
        _original_variant_name: &str,
        _variant_value: EnumVariantValue,
    ) -> Option<String> {
        None
    }

    /// More traits for a type to derive.
    fn add_derives(&self, _info: &DeriveInfo<'_>) -> Vec<String> {
        Vec::new()
    }

    /// Tells of a file that the bindings depend on.
    fn include_file(&self, _filename: &str) {}

    /// Tells of an environment variable that they depend on.
    fn read_env_var(&self, _key: &str) {}
}

/// An item that is to be named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ItemInfo<'a> {
    /// The name that it would get.
    pub name: &'a str,
    /// What it is.
    pub kind: ItemKind,
}

/// The sorts of item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ItemKind {
    /// A record, an enumeration or a typedef.
    Type,
    /// A function.
    Function,
    /// A variable or a macro.
    Var,
}

/// A type that may derive more traits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeriveInfo<'a> {
    /// Its Rust name.
    pub name: &'a str,
    /// What it is in C.
    pub kind: TypeKind,
}

/// The sorts of type that derive traits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeKind {
    /// A `struct`.
    Struct,
    /// An `enum`.
    Enum,
    /// A `union`.
    Union,
}

/// The value of an enumerator, by the enumeration's underlying type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EnumVariantValue {
    /// Of `bool`.
    Boolean(bool),
    /// Of a signed type.
    Signed(i64),
    /// Of an unsigned type.
    Unsigned(u64),
}
