//! Joins the files of a program, so that a type which several of them define alike is one type.

use std::ops::Range;
use std::path::Path;

use rustc_hash::FxHashMap;

use crate::reflection::shape::{Passing, Scalar, Shape};
use crate::reflection::{Constant, Description, Details, Enum, Kernel, Record};

/// A borrowed [`Description`].
#[derive(Clone, Copy)]
pub struct Interface<'d> {
    pub kernels: &'d [Kernel],
    pub records: &'d [Record],
    pub enums: &'d [Enum],
    pub constants: &'d [Constant],
    pub details: &'d Details,
}

impl<'d> From<&'d Description> for Interface<'d> {
    fn from(Description { kernels, records, enums, constants, details }: &'d Description) -> Self {
        Self { kernels, records, enums, constants, details }
    }
}

/// Its shapes index its own records and enumerations.
pub struct Program<'d> {
    /// Each comes after those inside it.
    pub(super) records: Vec<Layout>,
    pub(super) enums: Vec<&'d Enum>,
    pub(super) files: Vec<File<'d>>,
}

pub(super) struct File<'d> {
    pub(super) interface: Interface<'d>,
    /// For each of the interface's records and enumerations, its index in the program.
    pub(super) records: Vec<usize>,
    pub(super) enums: Vec<usize>,
}

/// A record as memory.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Layout {
    pub(super) name: String,
    pub(super) is_union: bool,
    pub(super) size: u64,
    pub(super) align: u64,
    pub(super) slots: Vec<Slot>,
}

/// A field, or the bytes of a run of bit-fields.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Slot {
    pub(super) name: String,
    pub(super) shape: Shape,
    pub(super) offset: u64,
    pub(super) size: u64,
    pub(super) bit_fields: Vec<BitField>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct BitField {
    pub(super) name: String,
    pub(super) scalar: Scalar,
    /// Its bits, counted from the start of its slot.
    pub(super) bits: Range<u64>,
}

impl<'d> Program<'d> {
    pub fn new(interfaces: impl IntoIterator<Item = Interface<'d>>) -> Self {
        let mut program = Self { records: Vec::new(), enums: Vec::new(), files: Vec::new() };
        let (mut known_records, mut known_enums) = (FxHashMap::default(), FxHashMap::default());
        for interface in interfaces {
            let add_enum = |it: &'d Enum| {
                let values = it.enumerators.iter().map(|it| (&it.name, format!("{:?}", it.value)));
                let key = (&it.name, it.scalar, Vec::from_iter(values));
                *known_enums.entry(key).or_insert_with(|| {
                    program.enums.push(it);
                    program.enums.len() - 1
                })
            };
            let enums: Vec<_> = interface.enums.iter().map(add_enum).collect();
            let mut inner_first: Vec<_> = interface.records.iter().enumerate().collect();
            inner_first.sort_by_key(|(_, record)| record.rank);
            let mut records = vec![0; inner_first.len()];
            for (index, record) in inner_first {
                let layout = Layout::new(record, |shape| shape.renumbered(&records, &enums));
                records[index] = *known_records.entry(layout).or_insert_with_key(|layout| {
                    program.records.push(layout.clone());
                    program.records.len() - 1
                });
            }
            program.files.push(File { interface, records, enums });
        }
        program
    }
}

impl File<'_> {
    /// The file's name without its folder and its extension.
    pub(super) fn stem(&self) -> String {
        let path = Path::new(&self.interface.details.path);
        path.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    /// The name and the passing of each parameter.
    pub(super) fn parameters(&self, kernel: &Kernel) -> Vec<(String, Passing)> {
        let parameters = kernel.parameters.iter().enumerate().map(|(index, parameter)| {
            let name = match parameter.name.as_str() {
                "" => format!("argument{index}"),
                name => name.into(),
            };
            (name, parameter.passing.map(|shape| shape.renumbered(&self.records, &self.enums)))
        });
        parameters.collect()
    }

    /// The typedef names of records and enumerations, other than those that are their types' own.
    pub(super) fn aliases(&self) -> impl Iterator<Item = (&str, Shape)> {
        let Interface { records, enums, details, .. } = self.interface;
        let own_name = move |shape: &Shape| match *shape {
            Shape::Record(index) => records.get(index).map(|it| &it.name),
            Shape::Enum(index, _) => enums.get(index).map(|it| &it.name),
            _ => None,
        };
        let aliases = details.aliases.iter().filter(move |it| own_name(&it.1) != Some(&it.0));
        aliases.map(|(name, shape)| (&**name, shape.renumbered(&self.records, &self.enums)))
    }

    /// The macros that hosts can hold. `#define RED RED` beside an enumerator, a common way to
    /// make it testable, is not among them.
    pub(super) fn macros(&self) -> impl Iterator<Item = &Constant> {
        let enumerators = self.interface.enums.iter().flat_map(|it| &it.enumerators);
        let values: FxHashMap<_, _> = enumerators.map(|it| (&it.name, &it.value)).collect();
        let is_new = move |it: &&Constant| values.get(&it.name) != Some(&&it.value);
        self.interface.constants.iter().filter(is_new).filter(|it| !it.is_beyond_f64())
    }
}

impl Layout {
    fn new(record: &Record, renumbered: impl Fn(&Shape) -> Shape) -> Self {
        let mut slots: Vec<Slot> = Vec::new();
        for (index, field) in record.fields.iter().enumerate() {
            let (offset, size) = (field.offset, field.size);
            let Some((first, width)) = field.bit_offset.zip(field.bit_width) else {
                let name = match field.name.as_str() {
                    "" => format!("anonymous{index}"),
                    name => name.into(),
                };
                let shape = renumbered(&field.shape);
                slots.push(Slot { name, shape, offset, size, bit_fields: Vec::new() });
                continue;
            };
            let follows_bit_field = index > 0 && record.fields[index - 1].bit_width.is_some();
            if !follows_bit_field {
                let (name, shape) = (format!("_bits{offset}"), Shape::Bytes(0));
                slots.push(Slot { name, shape, offset, size, bit_fields: Vec::new() });
            }
            let Some(slot) = slots.last_mut() else { continue };
            slot.size = slot.size.max(offset + size - slot.offset);
            slot.shape = Shape::Bytes(slot.size);
            if let Shape::Bits(scalar) = field.shape {
                let first = first - slot.offset * 8;
                let bits = first..first + u64::from(width);
                slot.bit_fields.push(BitField { name: field.name.clone(), scalar, bits });
            }
        }
        let Record { is_union, size, align, .. } = *record;
        Self { name: record.name.clone(), is_union, size, align: align.into(), slots }
    }
}
