//! Writes a reflection as Rust source that depends on nothing but `core`.
//!
//! The text is one private module and a `pub use` of its contents, so that it works under
//! `include!`, which allows no inner attributes. Of the user's text, only identifiers and escaped
//! string literals reach it.

/// Appends a formatted line to a `String`.
macro_rules! emit {
    ($text:expr, $($format:tt)*) => {{
        let line = format!($($format)*);
        $text.push_str(&line);
        $text.push('\n');
    }};
}

mod constants;
mod kernels;
mod names;
mod records;

use std::collections::BTreeSet;

use super::shape::{Scalar, Shape, Vector};
use super::{BindingsError, Reflection};
use names::{Namespace, OWN_TYPES};
use records::RecordType;

const HEADER: &str = "\
// Written by rcfe. Change the source that it describes instead.

#[allow(unused_imports)]
pub use self::rcfe_bindings::*;

#[allow(dead_code, missing_docs, nonstandard_style, clippy::all, clippy::pedantic)]
mod rcfe_bindings {
";

struct Generator<'r> {
    reflection: &'r Reflection,
    types: Namespace,
    /// In the order of the reflection's records.
    records: Vec<RecordType>,
    /// In the order of the reflection's enumerations; `None` for one without a name.
    enums: Vec<Option<String>>,
    vectors: BTreeSet<Vector>,
    /// The records whose packed forms are named but not yet written.
    wanted_packed: Vec<usize>,
    text: String,
}

/// A type as the bindings write it.
#[derive(Clone, Default)]
struct RustType {
    name: String,
    /// A constant expression for its all-zero value.
    zero: String,
    align: u64,
    /// Whether `repr(align)` occurs in it, which bars it from a packed type.
    has_forced_alignment: bool,
    /// Whether a union occurs in it, which can't be compared.
    has_union: bool,
}

impl RustType {
    fn scalar(name: String, scalar: Scalar) -> Self {
        let zero = if scalar.is_float() { "0.0" } else { "0" }.into();
        Self { name, zero, align: scalar.size, ..Self::default() }
    }

    fn repeated(self, count: u64) -> Self {
        let (name, zero) =
            (format!("[{}; {count}]", self.name), format!("[{}; {count}]", self.zero));
        Self { name, zero, ..self }
    }
}

/// Where a type is named.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Site {
    Record,
    PackedRecord,
    /// In the `kernels` module.
    Kernel,
}

pub(super) fn generate(reflection: &Reflection) -> Result<String, BindingsError> {
    let mut types = Namespace::new(OWN_TYPES);
    let records =
        reflection.records.iter().map(|it| RecordType::new(types.claim(&it.name))).collect();
    let enums =
        reflection.enums.iter().map(|it| (!it.name.is_empty()).then(|| types.claim(&it.name)));
    let mut generator = Generator {
        reflection,
        records,
        enums: enums.collect(),
        types,
        vectors: BTreeSet::new(),
        wanted_packed: Vec::new(),
        text: String::new(),
    };
    let aliases = generator.claim_aliases();
    generator.write_constants();
    generator.write_records()?;
    for (name, shape) in aliases {
        if let Some(target) = generator.rust_type(shape, Site::Record) {
            emit!(generator.text, "pub type {name} = {};\n", target.name);
        }
    }
    generator.write_kernels()?;
    generator.write_support();
    Ok(format!("{HEADER}{}}}\n", indented(&generator.text)))
}

impl<'r> Generator<'r> {
    /// Names the typedefs, other than those whose types already go by their names.
    fn claim_aliases(&mut self) -> Vec<(String, &'r Shape)> {
        let reflection = self.reflection;
        let own_name = |shape: &Shape| match *shape {
            Shape::Record(index) => reflection.records.get(index).map(|record| &record.name),
            Shape::Enum(index, _) => reflection.enums.get(index).map(|it| &it.name),
            _ => None,
        };
        let aliases =
            reflection.aliases.iter().filter(|(name, shape)| own_name(shape) != Some(name));
        aliases.map(|(name, shape)| (self.types.claim(name), shape)).collect()
    }

    /// `None` if Rust has no such type. A record's own definition must have been written.
    fn rust_type(&mut self, shape: &Shape, site: Site) -> Option<RustType> {
        let prefix = if site == Site::Kernel { "super::" } else { "" };
        Some(match *shape {
            Shape::Scalar(scalar) => RustType::scalar(scalar.rust.into(), scalar),
            Shape::Enum(index, scalar) => {
                let alias = self.enums.get(index)?.as_ref().map(|name| format!("{prefix}{name}"));
                RustType::scalar(alias.unwrap_or(scalar.rust.into()), scalar)
            }
            Shape::Array(ref element, count) => self.rust_type(element, site)?.repeated(count),
            Shape::Vector(Vector { element, size, .. }) if site == Site::PackedRecord => {
                RustType::scalar(element.rust.into(), element).repeated(size / element.size)
            }
            Shape::Vector(vector) => {
                self.vectors.insert(vector);
                let name = format!("{prefix}cl::{}{}", vector.element.stem, vector.lanes);
                let (zero, align) = (format!("{name}::ZERO"), vector.align.into());
                RustType { name, zero, align, has_forced_alignment: true, has_union: false }
            }
            Shape::Record(index) => {
                let record = self.records.get(index)?.natural.clone();
                match site == Site::PackedRecord && record.has_forced_alignment {
                    true => self.packed_form(index),
                    false => RustType { name: format!("{prefix}{}", record.name), ..record },
                }
            }
            Shape::Unrepresentable => return None,
        })
    }

    fn write_support(&mut self) {
        let mut text = String::new();
        for &Vector { element, lanes, size, align } in &self.vectors {
            // The alignment supplies the unused fourth lane of a `float3`, where it is large enough.
            let is_padded =
                (u64::from(lanes) * element.size).next_multiple_of(align.into()) == size;
            let count = if is_padded { lanes.into() } else { size / element.size };
            let array = RustType::scalar(element.rust.into(), element).repeated(count);
            let name = format!("{}{lanes}", element.stem);
            emit!(text, "#[repr(C, align({align}))]\n#[derive(Clone, Copy, Debug, PartialEq)]");
            emit!(text, "pub struct {name}(pub {});\n", array.name);
            write_zero(&mut text, &name, &format!("Self({})", array.zero));
            emit!(text, "const _: () = assert!(::core::mem::size_of::<{name}>() == {size});\n");
        }
        if !self.reflection.kernels.is_empty() {
            text += include_str!("support.rs.in");
        }
        emit!(self.text, "/// Vectors, and the kinds of kernel argument.");
        emit!(self.text, "pub mod cl {{\n{}}}", indented(&text));
    }
}

/// Writes a type's `ZERO` and its `Default`, which large arrays and unions can't derive.
fn write_zero(text: &mut String, name: &str, value: &str) {
    emit!(text, "impl {name} {{\n    pub const ZERO: Self = {value};\n}}\n");
    emit!(text, "impl ::core::default::Default for {name} {{");
    emit!(text, "    fn default() -> Self {{\n        Self::ZERO\n    }}\n}}\n");
}

fn indented(text: &str) -> String {
    let indent = |line: &str| if line.is_empty() { "\n".into() } else { format!("    {line}\n") };
    text.trim_end().lines().map(indent).collect()
}

fn unrepresentable(place: &str, ty: &str) -> BindingsError {
    BindingsError(format!(
        "cannot write Rust bindings: {place} has the type `{ty}`, which Rust has no match for"
    ))
}
