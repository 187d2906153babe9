//! Writes a program's bindings as Rust source that depends on nothing but `core`.
//!
//! The text is one private module and a `pub use` of its contents, so that it works under
//! `include!`, which allows no inner attributes.

mod constants;
mod kernels;
mod records;

use std::collections::BTreeSet;

use super::program::{File, Program};
use crate::names::Namespace;
use crate::reflection::shape::{Scalar, Shape, Vector};
use crate::rust::{indented, is_keyword, is_primitive, is_unescapable};
use records::RecordType;

const HEADER: &str = "\
// Written by rcfe. Change the source that it describes instead.

#[allow(unused_imports)]
pub use self::rcfe_bindings::*;

#[allow(dead_code, missing_docs, nonstandard_style, unused_imports, clippy::all, clippy::pedantic)]
mod rcfe_bindings {
";

const FROM_OPENCL3: &str = "
impl<T> ::core::convert::From<&::opencl3::memory::Buffer<T>> for Buffer<T> {
    fn from(__buffer: &::opencl3::memory::Buffer<T>) -> Self {
        Self::from_raw(::opencl3::memory::ClMem::get(__buffer))
    }
}
";

struct Generator<'p> {
    program: &'p Program<'p>,
    types: Namespace,
    /// In the order of the program's records.
    records: Vec<RecordType>,
    /// In the order of the program's enumerations; `None` for one without a name.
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

    fn array(element: Scalar, count: u64) -> Self {
        Self::scalar(element.rust.into(), element).repeated(count)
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
    /// In a module, from which this path leads to the types.
    Module(&'static str),
}

fn is_own_type(name: &str) -> bool {
    is_unescapable(name) || is_primitive(name) || matches!(name, "cl" | "kernels" | "core")
}

/// A keyword keeps its spelling as a raw identifier.
fn claim(names: &mut Namespace, c_name: &str) -> String {
    let name = names.claim(c_name);
    if is_keyword(&name) { format!("r#{name}") } else { name }
}

/// With `has_modules`, each file's own items are in a module named after it. `uses_opencl3` adds
/// the conversion from that crate's buffers.
pub fn write(program: &Program<'_>, has_modules: bool, uses_opencl3: bool) -> String {
    let mut types = Namespace::new(is_own_type);
    let files = program.files.iter();
    let modules: Vec<_> =
        files.map(|it| has_modules.then(|| claim(&mut types, &it.stem()))).collect();
    let records = program.records.iter().map(|it| RecordType::new(claim(&mut types, &it.name)));
    let records = records.collect();
    let enums =
        program.enums.iter().map(|it| (!it.name.is_empty()).then(|| claim(&mut types, &it.name)));
    let mut generator = Generator {
        program,
        records,
        enums: enums.collect(),
        types,
        vectors: BTreeSet::new(),
        wanted_packed: Vec::new(),
        text: String::new(),
    };
    for (enumeration, alias) in program.enums.iter().zip(&generator.enums) {
        if let Some(alias) = alias {
            emit!(&mut generator.text, "pub type {alias} = {};\n", enumeration.scalar.rust);
        }
    }
    generator.write_records();
    for (file, module) in program.files.iter().zip(modules) {
        match module {
            Some(module) => generator.write_module(file, &module),
            None => generator.write_in_place(file),
        }
    }
    generator.write_support(uses_opencl3);
    format!("{HEADER}{}}}\n", indented(&generator.text))
}

impl Generator<'_> {
    fn write_in_place(&mut self, file: &File<'_>) {
        for (name, shape) in file.aliases() {
            let (name, target) =
                (claim(&mut self.types, name), self.rust_type(&shape, Site::Record));
            emit!(&mut self.text, "pub type {name} = {};\n", target.name);
        }
        let items = self.constants(file, "") + &self.kernels(file, "super::");
        self.text += &items;
    }

    /// In its module a file's types have its own names, whatever other files call theirs.
    fn write_module(&mut self, file: &File<'_>, module: &str) {
        let (mut names, mut text) =
            (Namespace::new(is_own_type), "pub use super::cl;\n".to_owned());
        let records = file.interface.records.iter().zip(&file.records);
        let records = records.map(|(it, &index)| (&*it.name, Shape::Record(index)));
        let enums = file.interface.enums.iter().zip(&file.enums).filter(|it| !it.0.name.is_empty());
        let enums = enums.map(|(it, &index)| (&*it.name, Shape::Enum(index, it.scalar)));
        for (name, shape) in records.chain(enums).chain(file.aliases()) {
            let target = self.rust_type(&shape, Site::Module("super::"));
            emit!(&mut text, "pub type {} = {};", claim(&mut names, name), target.name);
        }
        text.push('\n');
        text += &(self.constants(file, "super::") + &self.kernels(file, "super::super::"));
        emit!(&mut self.text, "pub mod {module} {{\n{}}}\n", indented(&text));
    }

    /// A record's own definition must have been written.
    fn rust_type(&mut self, shape: &Shape, site: Site) -> RustType {
        let prefix = if let Site::Module(path) = site { path } else { "" };
        match *shape {
            Shape::Scalar(scalar) | Shape::Bits(scalar) => {
                RustType::scalar(scalar.rust.into(), scalar)
            }
            Shape::Enum(index, scalar) => {
                let alias = self.enums[index].as_ref().map(|name| format!("{prefix}{name}"));
                RustType::scalar(alias.unwrap_or(scalar.rust.into()), scalar)
            }
            Shape::Array(ref element, count) => self.rust_type(element, site).repeated(count),
            Shape::Vector(Vector { element, size, .. }) if site == Site::PackedRecord => {
                RustType::array(element, size / element.size)
            }
            Shape::Vector(vector) => {
                self.vectors.insert(vector);
                let name = format!("{prefix}cl::{}", vector.name());
                let (zero, align) = (format!("{name}::ZERO"), vector.align.into());
                RustType { name, zero, align, has_forced_alignment: true, has_union: false }
            }
            Shape::Record(index) => {
                let record = self.records[index].natural.clone();
                match site == Site::PackedRecord && record.has_forced_alignment {
                    true => self.packed_form(index),
                    false => RustType { name: format!("{prefix}{}", record.name), ..record },
                }
            }
            Shape::Bytes(count) => RustType::array(Scalar::BYTE, count),
        }
    }

    fn write_support(&mut self, uses_opencl3: bool) {
        let mut text = String::new();
        for &vector @ Vector { element, lanes, size, align } in &self.vectors {
            // The alignment supplies the unused fourth lane of a `float3`, where it is large enough.
            let is_padded =
                (u64::from(lanes) * element.size).next_multiple_of(align.into()) == size;
            let count = if is_padded { lanes.into() } else { size / element.size };
            let (array, name) = (RustType::array(element, count), vector.name());
            emit!(
                &mut text,
                "#[repr(C, align({align}))]\n#[derive(Clone, Copy, Debug, PartialEq)]"
            );
            emit!(&mut text, "pub struct {name}(pub {});\n", array.name);
            write_zero(&mut text, &name, &format!("Self({})", array.zero));
            emit!(
                &mut text,
                "const _: () = assert!(::core::mem::size_of::<{name}>() == {size});\n"
            );
        }
        let mut slots = self.program.records.iter().flat_map(|record| &record.slots);
        if slots.any(|slot| !slot.bit_fields.is_empty()) {
            emit!(&mut text, "{}", include_str!("../../rust/bits.rs.in"));
        }
        if self.program.files.iter().any(|file| !file.interface.kernels.is_empty()) {
            text += include_str!("support.rs.in");
            text += if uses_opencl3 { FROM_OPENCL3 } else { "" };
        }
        emit!(&mut self.text, "/// Vectors, and the kinds of kernel argument.");
        emit!(&mut self.text, "pub mod cl {{\n{}}}", indented(&text));
    }
}

/// Writes a type's `ZERO` and its `Default`, which large arrays and unions can't derive.
fn write_zero(text: &mut String, name: &str, value: &str) {
    emit!(text, "impl {name} {{\n    pub const ZERO: Self = {value};\n}}\n");
    emit!(text, "impl ::core::default::Default for {name} {{");
    emit!(text, "    fn default() -> Self {{\n        Self::ZERO\n    }}\n}}\n");
}
