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
//!   other element of `B`, `A>=B` with each of `B`, and `-` is none.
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

/// A type that a header of intrinsics names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Definition {
    /// Another name for a type, which is written as in a signature.
    Alias(String),
    /// A structure with the same tag, whose member `val` is an array of vectors.
    Tuple { vector: String, count: u32 },
    /// A vector whose length the processor decides.
    Sizeless,
}

impl Intrinsic {
    /// The fewest features that `target` lacks for a call.
    pub fn missing_features(&self, target: &Target) -> Vec<&str> {
        // Without a flag to name, rcfe doesn't follow the feature on this machine.
        let is_missing = |feature: &&str| {
            !feature.is_empty()
                && !target.has_feature(feature)
                && target.flag_for_feature(feature).is_some()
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

/// The type called `name` in one of `headers`. A reserved name needs no header.
pub fn find_type(name: &[u8], target: &Target, headers: &[&str]) -> Option<Definition> {
    let is_reserved = name.starts_with(b"__");
    if !is_reserved && headers.is_empty() {
        return None;
    }
    tables(target).find_map(|table| {
        let types = table.types?;
        let is_visible = is_reserved || table.headers.iter().any(|it| headers.contains(it));
        types(str::from_utf8(name).ok().filter(|_| is_visible)?, target)
    })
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
