//! Gathers the records and enumerations of a tree, and the shapes of their members.

use rcfe_ast::{
    ArraySize, Decl, DeclId, DeclKind, EnumId, RecordId, Speller, TagKind, Tree, Type, TypeKind,
};
use rcfe_base::Symbol;
use rustc_hash::FxHashMap;

use super::shape::{Scalar, Shape, Vector};
use super::{Constant, Enum, Field, Record, Reflection, VERSION};
use crate::{Report, Value};

pub(super) struct Collector<'t, 'a> {
    pub(super) tree: &'t Tree<'a>,
    /// Every record met so far, with its name. Their fields are read later, in a loop.
    records: Vec<(RecordId, String)>,
    record_indices: FxHashMap<RecordId, usize>,
    enums: Vec<Enum>,
    enum_indices: FxHashMap<EnumId, usize>,
    aliases: Vec<(String, Shape)>,
}

pub(super) fn collect(
    tree: &Tree<'_>,
    macros: Vec<(Symbol, Type, Value)>,
    report: Report,
) -> Reflection {
    let mut collector = Collector {
        tree,
        records: Vec::new(),
        record_indices: FxHashMap::default(),
        enums: Vec::new(),
        enum_indices: FxHashMap::default(),
        aliases: Vec::new(),
    };
    for &id in &tree.top_level {
        let decl = &tree.decls[id];
        if !decl.is_implicit && !tree.sources.is_in_system_header(decl.location) {
            collector.declaration(decl);
        }
    }
    let kernels = collector.kernels();
    let mut records = Vec::new();
    while let Some((id, name)) = collector.records.get(records.len()).cloned() {
        records.push(collector.record(id, name));
    }
    let constant = |(name, ty, value)| collector.constant(Some(name), ty, value);
    let constants = macros.into_iter().map(constant).collect();
    let Collector { enums, aliases, .. } = collector;
    Reflection { version: VERSION, kernels, records, enums, constants, aliases, report }
}

impl<'a> Collector<'_, 'a> {
    fn declaration(&mut self, decl: &Decl<'a>) {
        let types = &self.tree.types;
        match decl.kind {
            DeclKind::Record { record, members: Some(members) } => {
                let definition = types.record(record);
                if definition.name.or(definition.typedef_name).is_some() {
                    self.record_index(record, "");
                }
                // A tag that is defined between the braces belongs to the file's scope too.
                members.iter().for_each(|&member| self.declaration(&self.tree.decls[member]));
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
                self.aliases.push((name, shape));
            }
            _ => {}
        }
    }

    pub(super) fn name(&self, name: Option<Symbol>) -> String {
        name.map_or("", |name| self.tree.symbols.name(name)).into()
    }

    pub(super) fn spell(&self, ty: Type) -> String {
        Speller::for_tree(self.tree).user(ty)
    }

    /// A record in `ty` that has no name of its own is called `fallback`.
    pub(super) fn shape(&mut self, ty: Type, fallback: &str) -> Shape {
        let types = &self.tree.types;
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
                    None => Shape::Unrepresentable,
                }
            }
            TypeKind::Record(id) if types.is_complete(ty) => {
                Shape::Record(self.record_index(id, fallback))
            }
            TypeKind::Enum(id) => self.enum_shape(id).unwrap_or(Shape::Unrepresentable),
            _ => self.scalar_shape(ty),
        }
    }

    fn scalar_shape(&self, ty: Type) -> Shape {
        Scalar::of(&self.tree.types, ty).map_or(Shape::Unrepresentable, Shape::Scalar)
    }

    fn record_index(&mut self, id: RecordId, fallback: &str) -> usize {
        let record = self.tree.types.record(id);
        let name = record.name.or(record.typedef_name);
        *self.record_indices.entry(id).or_insert_with(|| {
            self.records.push((id, name.map_or(fallback, |it| self.tree.symbols.name(it)).into()));
            self.records.len() - 1
        })
    }

    fn record(&mut self, id: RecordId, name: String) -> Record {
        let record = self.tree.types.record(id);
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
        let decl = &self.tree.decls[id];
        let DeclKind::Field(field) = decl.kind else { return None };
        let (name, bit_width) = (self.name(decl.name), field.bit_width());
        let (size, shape) = match bit_width {
            Some(_) if name.is_empty() => return None,
            Some(width) => {
                ((field.bit_offset % 8 + u64::from(width)).div_ceil(8), Shape::Unrepresentable)
            }
            None => {
                let fallback = match name.as_str() {
                    "" => format!("{record_name}_anonymous{}", field.index),
                    name => format!("{record_name}_{name}"),
                };
                (self.tree.types.size_of(decl.ty).unwrap_or(0), self.shape(decl.ty, &fallback))
            }
        };
        Some(Field {
            name,
            ty: self.spell(decl.ty),
            offset: field.bit_offset / 8,
            size,
            bit_offset: bit_width.map(|_| field.bit_offset),
            bit_width,
            shape,
        })
    }

    fn enum_shape(&mut self, id: EnumId) -> Option<Shape> {
        let enumeration = self.tree.types.enumeration(id);
        let underlying = enumeration.underlying?;
        let scalar = Scalar::of(&self.tree.types, underlying)?;
        let index = *self.enum_indices.entry(id).or_insert(self.enums.len());
        if index == self.enums.len() {
            let decls = enumeration.enumerators.iter().map(|&id| &self.tree.decls[id]);
            let enumerators = decls.filter_map(|decl| match decl.kind {
                DeclKind::Enumerator { value, .. } => {
                    Some(self.constant(decl.name, decl.ty, Value::Integer(value.get())))
                }
                _ => None,
            });
            self.enums.push(Enum {
                name: self.name(enumeration.name.or(enumeration.typedef_name)),
                ty: self.spell(underlying),
                size: scalar.size,
                enumerators: enumerators.collect(),
                shape: Shape::Scalar(scalar),
            });
        }
        Some(Shape::Enum(index, scalar))
    }

    fn constant(&self, name: Option<Symbol>, ty: Type, value: Value) -> Constant {
        let spelling = self.spell(self.tree.types.unqualified(ty));
        Constant { name: self.name(name), ty: spelling, value, shape: self.scalar_shape(ty) }
    }
}
