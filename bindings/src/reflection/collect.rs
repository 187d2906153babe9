//! Gathers the records and enumerations of a tree, and the shapes of their members.

use rcfe_analysis::{CallGraph, View};
use rcfe_ast::{ArraySize, Decl, DeclId, DeclKind, EnumId, RecordId, TagKind, Type, TypeKind};
use rcfe_base::Symbol;
use rcfe_sema::opencl::library::CallSite;
use rustc_hash::FxHashMap;

use super::shape::{Scalar, Shape, Vector};
use super::{Constant, Description, Details, Enum, Field, Record};
use crate::macros::Macro;
use crate::value::digits_beyond_f64;
use crate::{Omission, Value};

pub(super) struct Collector<'v, 'a> {
    pub(super) view: View<'v, 'a>,
    /// Every record met so far, with its name. Their fields are read later, in a loop.
    records: Vec<(RecordId, String)>,
    record_indices: FxHashMap<RecordId, usize>,
    enums: Vec<Enum>,
    enum_indices: FxHashMap<EnumId, usize>,
    details: Details,
}

/// Describes a unit without errors, given its calls and the user's macros.
pub fn describe<'a>(view: View<'_, 'a>, calls: &[CallSite], macros: &[Macro<'a>]) -> Description {
    let mut collector = Collector {
        view,
        records: Vec::new(),
        record_indices: FxHashMap::default(),
        enums: Vec::new(),
        enum_indices: FxHashMap::default(),
        details: Details { is_big_endian: view.target().is_big_endian, ..Details::default() },
    };
    for &id in view.top_level {
        let decl = &view.decls[id];
        if !decl.is_implicit && !view.sources.is_in_system_header(decl.location) {
            collector.declaration(decl);
        }
    }
    let kernels = collector.kernels(&CallGraph::new(view, calls));
    let mut records = Vec::new();
    while let Some((id, name)) = collector.records.get(records.len()).cloned() {
        records.push(collector.record(id, name));
    }
    let constants = macros.iter().filter_map(|&it| collector.macro_constant(it)).collect();
    let Collector { enums, details, .. } = collector;
    Description { kernels, records, enums, constants, details }
}

impl<'a> Collector<'_, 'a> {
    fn declaration(&mut self, decl: &Decl<'a>) {
        let types = self.view.types;
        match decl.kind {
            DeclKind::Record { record, members: Some(members) } => {
                let definition = types.record(record);
                if definition.name.or(definition.typedef_name).is_some() {
                    self.record_index(record, "");
                }
                // A tag that is defined between the braces belongs to the file's scope too.
                members.iter().for_each(|&member| self.declaration(&self.view.decls[member]));
            }
            DeclKind::Enum { enumeration, enumerators: Some(_) } => {
                _ = self.enum_shape(enumeration)
            }
            DeclKind::Typedef
                if matches!(types.kind(decl.ty), TypeKind::Record(_) | TypeKind::Enum(_))
                    && types.is_complete(decl.ty)
                    && decl.previous.is_none() =>
            {
                let name = self.name(decl.name);
                let shape = self.shape(decl.ty, &name);
                self.details.aliases.push((name, shape));
            }
            _ => {}
        }
    }

    pub(super) fn name(&self, name: Option<Symbol>) -> String {
        name.map_or("", |name| self.view.symbols.name(name)).into()
    }

    /// A record in `ty` that has no name of its own is called `fallback`.
    pub(super) fn shape(&mut self, ty: Type, fallback: &str) -> Shape {
        let types = self.view.types;
        let bytes = Shape::Bytes(types.size_of(ty).unwrap_or(0));
        let mut array =
            |element, count| Shape::Array(Box::new(self.shape(element, fallback)), count);
        match types.kind(ty) {
            TypeKind::Array { element, size: ArraySize::Constant(count) } => array(element, count),
            TypeKind::Array { element, size: ArraySize::Incomplete } => array(element, 0),
            TypeKind::Complex(element) => array(element, 2),
            TypeKind::Matrix { element, rows, columns } => {
                array(element, u64::from(rows) * u64::from(columns))
            }
            TypeKind::Atomic(value) if types.size_of(value) == types.size_of(ty) => {
                self.shape(value, fallback)
            }
            TypeKind::Vector { element, lanes } | TypeKind::ExtVector { element, lanes } => {
                let scalar = Scalar::of(types, element).filter(|_| !types.is_bool(element));
                match scalar.zip(types.layout(types.canonical(ty))) {
                    Some((scalar, layout)) => Shape::Vector(Vector::new(scalar, lanes, layout)),
                    None => bytes,
                }
            }
            TypeKind::Record(id) if types.is_complete(ty) => {
                Shape::Record(self.record_index(id, fallback))
            }
            TypeKind::Enum(id) => self.enum_shape(id).unwrap_or(bytes),
            _ => Scalar::of(types, ty).map_or(bytes, Shape::Scalar),
        }
    }

    fn record_index(&mut self, id: RecordId, fallback: &str) -> usize {
        let record = self.view.types.record(id);
        let name = record.name.or(record.typedef_name);
        *self.record_indices.entry(id).or_insert_with(|| {
            self.records.push((id, name.map_or(fallback, |it| self.view.symbols.name(it)).into()));
            self.records.len() - 1
        })
    }

    fn record(&mut self, id: RecordId, name: String) -> Record {
        let record = self.view.types.record(id);
        let layout = record.layout.expect("only complete records are listed");
        Record {
            is_union: record.kind == TagKind::Union,
            size: layout.size,
            align: layout.align,
            fields: record.fields.iter().filter_map(|&field| self.field(field, &name)).collect(),
            rank: record.fields.last().map_or(0, |last| last.index() + 1),
            name,
        }
    }

    /// `None` for an unnamed bit-field, which is only padding.
    fn field(&mut self, id: DeclId, record_name: &str) -> Option<Field> {
        let decl = &self.view.decls[id];
        let DeclKind::Field(field) = decl.kind else { return None };
        let (name, bit_width) = (self.name(decl.name), field.bit_width());
        let (size, shape) = match bit_width {
            Some(_) if name.is_empty() => return None,
            Some(width) => {
                let size = (field.bit_offset % 8 + u64::from(width)).div_ceil(8);
                (size, Scalar::of(self.view.types, decl.ty).map_or(Shape::Bytes(size), Shape::Bits))
            }
            None => {
                let fallback = match name.as_str() {
                    "" => format!("{record_name}_anonymous{}", field.index),
                    name => format!("{record_name}_{name}"),
                };
                (self.view.types.size_of(decl.ty).unwrap_or(0), self.shape(decl.ty, &fallback))
            }
        };
        let ty = self.view.spell(decl.ty);
        if matches!(shape, Shape::Bytes(_)) {
            let message = format!(
                "`{name}` of `{record_name}` is only bytes in bindings: hosts have no `{ty}`"
            );
            self.details.omissions.push(Omission::new(self.view.sources, decl.location, &message));
        }
        Some(Field {
            name,
            ty,
            offset: field.bit_offset / 8,
            size,
            bit_offset: bit_width.map(|_| field.bit_offset),
            bit_width,
            shape,
        })
    }

    fn enum_shape(&mut self, id: EnumId) -> Option<Shape> {
        let enumeration = self.view.types.enumeration(id);
        let underlying = enumeration.underlying?;
        let scalar = Scalar::of(self.view.types, underlying)?;
        let index = *self.enum_indices.entry(id).or_insert(self.enums.len());
        if index == self.enums.len() {
            let decls = enumeration.enumerators.iter().map(|&id| &self.view.decls[id]);
            let enumerators = decls.filter_map(|decl| match decl.kind {
                DeclKind::Enumerator { value, .. } => {
                    Some(self.constant(decl.name, decl.ty, Value::Integer(value.get())))
                }
                _ => None,
            });
            self.enums.push(Enum {
                name: self.name(enumeration.name.or(enumeration.typedef_name)),
                ty: self.view.spell(underlying),
                size: scalar.size,
                enumerators: enumerators.collect(),
                scalar,
            });
        }
        Some(Shape::Enum(index, scalar))
    }

    fn macro_constant(&mut self, Macro { name, location, expr }: Macro<'a>) -> Option<Constant> {
        let view = self.view;
        let Some(expr) = expr else {
            let name = view.symbols.name(name);
            self.details.omissions.push(Omission::long_macro(view.sources, location, name));
            return None;
        };
        let mut constant =
            self.constant(Some(name), expr.without_implicit().ty, Value::of(view, expr)?);
        if let Value::Float(_) = constant.value {
            constant.digits = digits_beyond_f64(view, expr);
        }
        if constant.is_beyond_f64() {
            let message = format!(
                "`{}` is left out of bindings: no 64-bit float comes near it",
                constant.name
            );
            self.details.omissions.push(Omission::new(view.sources, location, &message));
        }
        Some(constant)
    }

    fn constant(&self, name: Option<Symbol>, ty: Type, value: Value) -> Constant {
        let types = self.view.types;
        let digits = match value {
            Value::Integer(value @ ..0) if !types.is_signed(ty) => {
                Some(value.cast_unsigned().to_string())
            }
            _ => None,
        };
        let (name, scalar) = (self.name(name), Scalar::of(types, ty));
        Constant { name, ty: self.view.spell(types.unqualified(ty)), value, scalar, digits }
    }
}
