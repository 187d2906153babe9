//! The vendors' intrinsics and each machine's builtins, as tables of families.
//!
//! A table is text that is searched when a name is first used, so it costs nothing before that.
//! Its lines are comments (`#`), headings and rows:
//!
//! ```text
//! [arm_neon.h dotprod]
//! su32 dq V dot~_lane_#(V, hhV, hhD, @D)
//! ```
//!
//! A heading gives the header and the features of the rows below it; a feature word may be
//! `a+b|c`. A row is `ELEMENTS FORMS RESULT NAME(PARAMETERS)`, and stands for each combination of
//! an element with a form, as far as the types exist.
//!
//! - **Elements** are kinds with bits: `su8-32,f32`, or `f` for all widths. The kinds are `s`, `u`,
//!   `f`, `p` (polynomial), `b` (bfloat) and `m` (8-bit floating). `A>B` pairs each of `A` with each
//!   other element of `B`, `A>=B` with each, `A>>B` with each narrower one, and `-` is none.
//! - **Forms** are the letters of the table's [`Size`]s and [`Form`]s, digits for the lengths of
//!   tuples, `!` to leave out the plain form, and `-` for nothing. Here or in a heading, `+` is for
//!   64-bit machines only, and `=` for the others.
//! - **Names** have `{a,b}` for alternatives, `[…]` around what the overloaded name leaves out,
//!   `<WORD>` for the suffix of a type or the value of a number, `#` for `<V>` and `@` for `<oV>`.
//!   The size's text goes at `~`, the form's at `%` and the variant's at `^`. The table's frame
//!   surrounds a name unless it starts with `_`. The first three letters after the table's
//!   prefixes are what is searched for, so they must stand together in the row.
//! - **Types** are C's words, or words that [`operand`] reads. `4x TYPE` repeats a parameter,
//!   `float x4` is a vector, and `int @3*` points into an address space.
//!   `any` takes a value of any type, and the result `same` or `pointee` follows the first one.
//!   `unread` takes any expression, of which only the form counts.
//! - **Constants** are `TYPE=VALUES` or only `VALUES`: `0..255`, `1..B`, `0..508/4`, `1|2|4|8`,
//!   `@V` for a lane of `V`, and `..` for any value.

mod constant;
pub(crate) mod operand;
mod pattern;
mod row;
mod table;

pub use constant::Constant;
pub(crate) use table::{Form, Size, Table, Usage};

use crate::Target;

/// What rows name as their header when they need none.
pub const BUILT_IN: &str = "<built-in>";
/// The same for those that need Microsoft's extensions.
pub const MICROSOFT: &str = "<microsoft>";

pub(crate) static COMMON_MICROSOFT: Table =
    Table { text: include_str!("microsoft.txt"), headers: &[MICROSOFT], ..Table::BUILTINS };

/// One function. Its types are C text, in which `float x4` is a vector.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Intrinsic {
    pub header: &'static str,
    pub result: String,
    pub parameters: Vec<Parameter>,
    pub is_variadic: bool,
    /// Whether this is the short name that several functions share.
    pub is_overload: bool,
    /// The features that a call needs, as `a+b|c`; empty for none.
    pub needs: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub ty: String,
    /// The values of an operand that is a part of the instruction.
    pub constant: Option<Constant>,
}

/// A type or a constant that a header of intrinsics names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Definition {
    /// Another name for a type, which is written as in a signature.
    Alias(String),
    Aligned {
        ty: String,
        bytes: u32,
    },
    Enumerator(i32),
    /// A structure with the same tag, whose member `val` is an array of vectors.
    Tuple {
        vector: String,
        count: u32,
    },
    /// A vector whose length the processor decides, or a tuple of them, which has no lanes.
    Sizeless {
        lane: Option<String>,
    },
}

impl Parameter {
    /// Whether it takes an argument of any type.
    pub fn is_untyped(&self) -> bool {
        matches!(self.ty.as_str(), "any" | "unread")
    }
}

impl Intrinsic {
    /// The fewest features that `target` lacks for a call.
    pub fn missing_features(&self, target: &Target) -> Vec<&str> {
        // A feature that rcfe doesn't follow on this machine is never held against a call.
        let is_missing = |feature: &&str| {
            !feature.is_empty() && !target.has_feature(feature) && target.knows_feature(feature)
        };
        let ways = self.needs.split('|').map(|way| way.split('+').filter(is_missing).collect());
        ways.min_by_key(Vec::len).unwrap_or_default()
    }
}

fn tables(target: &Target) -> impl Iterator<Item = &'static Table> {
    target.description().intrinsics.iter().copied()
}

impl Target {
    /// Whether it is the 64-bit member of its family, whatever the size of its pointers.
    pub(crate) fn has_64_bit_registers(&self) -> bool {
        self.triple.bits == 64
    }
}

/// The name of `header` as the tables have it, if it declares anything for `target`.
pub fn header(header: &str, target: &Target) -> Option<&'static str> {
    tables(target).flat_map(|table| table.headers).copied().find(|&known| known == header)
}

/// Whether the tables of `header` name types.
pub fn has_types(header: &str, target: &Target) -> bool {
    tables(target).any(|table| table.types.is_some() && table.headers.contains(&header))
}

/// The function called `name` in one of the headers, or each overload of that name.
pub fn find(name: &str, target: &Target, is_included: impl Fn(&str) -> bool) -> Vec<Intrinsic> {
    let mut found = Vec::new();
    for table in tables(target).filter(|table| table.headers.iter().any(|it| is_included(it))) {
        table.find(name, target, &mut found);
    }
    found.retain(|intrinsic| is_included(intrinsic.header));
    found
}

/// The type or the constant called `name`, if it is built in or in one of `headers`.
pub fn find_definition(name: &[u8], target: &Target, headers: &[&str]) -> Option<Definition> {
    let is_visible = |header: &&str| match *header {
        BUILT_IN => name.starts_with(b"__"),
        _ => headers.contains(header),
    };
    if headers.is_empty() && !is_visible(&BUILT_IN) {
        return None;
    }
    tables(target).find_map(|table| {
        let types = table.types.filter(|_| table.headers.iter().any(is_visible))?;
        let (header, definition) = types(str::from_utf8(name).ok()?, target)?;
        is_visible(&header).then_some(definition)
    })
}

/// The same, if it is a type.
pub fn find_type(name: &[u8], target: &Target, headers: &[&str]) -> Option<Definition> {
    find_definition(name, target, headers).filter(|it| !matches!(it, Definition::Enumerator(_)))
}

/// Every function, with its name, of the tables whose headers are wanted.
pub fn for_each(
    target: &Target,
    is_wanted: impl Fn(&[&str]) -> bool,
    mut each: impl FnMut(&str, &Intrinsic),
) {
    for table in tables(target).filter(|table| is_wanted(table.headers)) {
        table.for_each(target, &mut each);
    }
}
