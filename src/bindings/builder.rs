//! The options of a header's bindings, under bindgen's names.

use rcfe_bindings::header::{ItemKind, Selector, Settings, Traits};

use super::callbacks::ParseCallbacks;
use super::{EnumVariation, MacroTypeVariation};
use crate::Options;

/// Says which headers to bind, and how.
///
/// A pattern is a regular expression for a whole C name. Without any `allowlist_` pattern, every
/// item is bound.
///
/// ```
/// let bindings = rcfe::bindings::builder()
///     .header_contents("lamp.h", "#define FULL ((unsigned char)-1)\nint dim(int level);")
///     .generate()?;
/// assert!(bindings.to_string().contains("pub const FULL: ::std::os::raw::c_uchar = 255;"));
/// # Ok::<(), rcfe::bindings::BindgenError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use = "call `generate`"]
pub struct Builder {
    /// Each header's name, and its text if it is not on disk.
    pub(super) headers: Vec<(String, Option<Vec<u8>>)>,
    pub(super) flags: Vec<String>,
    pub(super) options: Option<Options>,
    pub(super) settings: Settings,
}

macro_rules! patterns {
    ($($(#[$doc:meta])* $name:ident $selector:expr;)*) => {$(
        $(#[$doc])*
        pub fn $name(mut self, pattern: impl AsRef<str>) -> Self {
            self.settings.patterns.push(($selector, pattern.as_ref().into()));
            self
        }
    )*};
}

macro_rules! switches {
    ($($(#[$doc:meta])* $name:ident $field:ident;)*) => {$(
        $(#[$doc])*
        pub fn $name(mut self, is_on: bool) -> Self {
            self.settings.$field = is_on;
            self
        }
    )*};
}

macro_rules! derives {
    ($($name:ident $traits:ident $spelling:literal;)*) => {$(
        #[doc = concat!("Whether records derive ", $spelling, " where they can.")]
        pub fn $name(mut self, is_on: bool) -> Self {
            let change = if is_on { Traits::with } else { Traits::without };
            self.settings.derives = change(self.settings.derives, Traits::$traits);
            self
        }
    )*};
}

impl Builder {
    /// Adds a header. Several are read as one unit, in order.
    pub fn header(self, path: impl Into<String>) -> Self {
        self.headers([path])
    }

    /// Adds headers.
    pub fn headers(mut self, paths: impl IntoIterator<Item: Into<String>>) -> Self {
        self.headers.extend(paths.into_iter().map(|path| (path.into(), None)));
        self
    }

    /// Adds a header from memory.
    pub fn header_contents(mut self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        self.headers.push((name.into(), Some(contents.as_ref().into())));
        self
    }

    /// Adds one of clang's flags. Without `--target=`, cargo's `TARGET` chooses the target.
    pub fn clang_arg(self, flag: impl Into<String>) -> Self {
        self.clang_args([flag.into()])
    }

    /// Adds some of clang's flags.
    pub fn clang_args(mut self, flags: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.flags.extend(flags.into_iter().map(|flag| flag.as_ref().into()));
        self
    }

    /// Starts from these options, and not from cargo's `TARGET` and `BINDGEN_EXTRA_CLANG_ARGS`.
    /// Omissions are then not printed for cargo.
    pub fn options(self, options: Options) -> Self {
        Self { options: Some(options), ..self }
    }

    patterns! {
        /// Binds the types that match.
        allowlist_type Selector::Allow(Some(ItemKind::Type));
        /// Binds the functions that match.
        allowlist_function Selector::Allow(Some(ItemKind::Function));
        /// Binds the variables, macros and enumerators of unnamed enumerations that match.
        allowlist_var Selector::Allow(Some(ItemKind::Var));
        /// Binds the items of any kind that match.
        allowlist_item Selector::Allow(None);
        /// Binds the items of the files whose paths match.
        allowlist_file Selector::AllowFile;
        /// Leaves the types that match for you to define.
        blocklist_type Selector::Block(Some(ItemKind::Type));
        /// Leaves out the functions that match.
        blocklist_function Selector::Block(Some(ItemKind::Function));
        /// Leaves out the variables and macros that match.
        blocklist_var Selector::Block(Some(ItemKind::Var));
        /// Leaves out the items of any kind that match.
        blocklist_item Selector::Block(None);
        /// Leaves out the items of the files whose paths match.
        blocklist_file Selector::BlockFile;
        /// Gives the types that match only their size and alignment.
        opaque_type Selector::Opaque;
        /// Writes the enumerations that match as constants.
        constified_enum Selector::Style(EnumVariation::Consts);
        /// Writes the enumerations that match as modules of constants.
        constified_enum_module Selector::Style(EnumVariation::ModuleConsts);
        /// Writes the enumerations that match as structures with associated constants.
        newtype_enum Selector::Style(EnumVariation::NewType { is_bitfield: false, is_global: false });
        /// Writes the enumerations that match as structures with constants beside them.
        newtype_global_enum Selector::Style(EnumVariation::NewType { is_bitfield: false, is_global: true });
        /// As [`Builder::newtype_enum`], with `|` and `&`.
        bitfield_enum Selector::Style(EnumVariation::NewType { is_bitfield: true, is_global: false });
        /// Writes the enumerations that match as Rust's. C must store no other value in them.
        rustified_enum Selector::Style(EnumVariation::Rust { non_exhaustive: false });
        /// As [`Builder::rustified_enum`], with `#[non_exhaustive]`.
        rustified_non_exhaustive_enum Selector::Style(EnumVariation::Rust { non_exhaustive: true });
        /// Keeps `Copy` and `Clone` from the records that match.
        no_copy Selector::NoCopy;
        /// Keeps `Debug` from the records that match.
        no_debug Selector::NoDebug;
        /// Keeps `Default` from the records that match.
        no_default Selector::NoDefault;
    }

    switches! {
        /// Whether the types that a bound item names are bound too, as they are by default.
        allowlist_recursively allows_recursively;
        /// Whether an enumeration's name stands before its constants', as it does by default.
        prepend_enum_name prepends_enum_name;
        /// Whether records have a `Default` of all zeros, where that is a valid value.
        derive_default derives_default;
        /// Whether `size_t` is `usize`, as it is by default.
        size_t_is_usize size_t_is_usize;
        /// Whether layouts are asserted at compile time, as they are by default.
        layout_tests asserts_layouts;
        /// Whether documentation comments are kept, as they are by default.
        generate_comments has_comments;
    }

    derives! {
        derive_copy COPY "`Copy` and `Clone`, as they do by default,";
        derive_debug DEBUG "`Debug`, as they do by default,";
        derive_hash HASH "`Hash`";
        derive_partialeq PARTIAL_EQ "`PartialEq`";
        derive_eq EQ "`Eq` and `PartialEq`";
        derive_partialord PARTIAL_ORD "`PartialOrd` and `PartialEq`";
        derive_ord ORD "`Ord` and the traits that it builds on";
    }

    /// The style of the enumerations that no pattern matches.
    pub fn default_enum_style(mut self, style: EnumVariation) -> Self {
        self.settings.enum_style = style;
        self
    }

    /// Whether macros that aren't negative are signed.
    pub fn default_macro_constant_type(mut self, ty: MacroTypeVariation) -> Self {
        self.settings.macro_type = ty;
        self
    }

    /// Names `core` instead of `std`.
    pub fn use_core(mut self) -> Self {
        self.settings.uses_core = true;
        self
    }

    /// The module that has `c_int` and its like, such as `libc`.
    pub fn ctypes_prefix(mut self, path: impl Into<String>) -> Self {
        self.settings.c_types = Some(path.into());
        self
    }

    /// Puts a line of Rust at the top.
    pub fn raw_line(mut self, line: impl Into<String>) -> Self {
        self.settings.raw_lines.push(line.into());
        self
    }

    /// Adds callbacks, such as [`super::CargoCallbacks`].
    pub fn parse_callbacks(mut self, callbacks: Box<dyn ParseCallbacks>) -> Self {
        self.settings.callbacks.push(callbacks.into());
        self
    }
}
