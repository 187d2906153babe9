//! Types, which stand in one list and are named by pointer everywhere else.

use rcfe_ast::visit::Node;
use rcfe_ast::{ArraySize, BuiltinType, DeclId, FixedPoint, Qualifiers, Type, TypeKind};

use super::{Referent, Writer, has_tag};
use crate::json::Members;

pub(super) const INTEGER_TYPES: [(&str, BuiltinType); 5] = [
    ("char_type", BuiltinType::Char),
    ("short_type", BuiltinType::Short),
    ("int_type", BuiltinType::Int),
    ("long_type", BuiltinType::Long),
    ("longlong_type", BuiltinType::LongLong),
];

impl Writer<'_, '_> {
    pub(super) fn type_pointer(&mut self, ty: Type) -> u64 {
        if ty.is_error() { 0 } else { self.pointer(Referent::Type(ty.without_local_qualifiers())) }
    }

    pub(super) fn qual_type<'j>(&mut self, json: &'j mut String, ty: Type) -> &'j mut String {
        let qualifiers = self.tree.types.qualifiers(ty);
        json.raw('{')
            .value("type_ptr", self.type_pointer(ty))
            .flag("is_const", qualifiers.contains(Qualifiers::CONST))
            .flag("is_restrict", qualifiers.contains(Qualifiers::RESTRICT))
            .flag("is_volatile", qualifiers.contains(Qualifiers::VOLATILE))
            .raw('}')
    }

    fn decl_pointer(&mut self, decl: Option<DeclId>) -> u64 {
        decl.map_or(0, |decl| self.pointer(Referent::Decl(decl)))
    }

    pub(super) fn type_node(&mut self, ty: Type) -> String {
        let (types, mut node) = (&self.tree.types, String::new());
        let kind = types.written_kind(ty);
        let tag = match kind {
            TypeKind::BitInt { .. } => "ExtIntType",
            TypeKind::Image(..) | TypeKind::Opaque(_) | TypeKind::Sizeless(_) => "NoneType",
            TypeKind::Attributed { attribute, .. } if !has_tag(&attribute) => "AdjustedType",
            _ => kind.schema_name(),
        };
        let json = node.raw('[').quoted(tag).raw(",[{").value("pointer", self.type_pointer(ty));
        if kind.sugar_target().is_some() {
            json.value("desugared_type", self.type_pointer(types.desugared(ty)));
        }
        json.push('}');
        match kind {
            TypeKind::Builtin(builtin) => {
                json.raw(',').quoted(builtin_name(builtin, types.is_signed(ty)))
            }
            TypeKind::FixedPoint(fixed) => json.raw(',').quoted(&fixed_point_name(fixed)),
            TypeKind::Attributed { attribute, .. } if has_tag(&attribute) => {
                let kind = format!("{}AttrKind", attribute.kind.schema_name());
                json.raw(",{").string("attr_kind", &kind).raw('}')
            }
            TypeKind::Pointer(part)
            | TypeKind::BlockPointer(part)
            | TypeKind::LValueReference(part)
            | TypeKind::Atomic(part)
            | TypeKind::Paren(part)
            | TypeKind::Attributed { target: part, .. }
            | TypeKind::Decayed { target: part, .. } => self.qual_type(json.raw(','), part),
            TypeKind::Array { element, size } => {
                self.qual_type(json.raw(",{").key("element_type"), element);
                if let Some(stride) = types.size_of(element) {
                    json.value("stride", stride);
                }
                match size {
                    ArraySize::Constant(length) => json.raw("},").raw(length),
                    // The size is in the document only if a declaration statement holds it.
                    ArraySize::Variable(length) => json
                        .raw("},")
                        .raw(self.pointers.get(&Node::Expr(length.0).into()).unwrap_or(&0)),
                    ArraySize::Star => json.raw("},0"),
                    _ => json.raw('}'),
                }
            }
            TypeKind::Function(function) => {
                self.qual_type(json.raw(",{").key("return_type"), function.result).push('}');
                for (index, &parameter) in function.parameters.iter().enumerate() {
                    self.qual_type(
                        json.raw(if index == 0 { r#",{"params_type":["# } else { "," }),
                        parameter,
                    );
                }
                json.raw(match (function.has_prototype, function.parameters.is_empty()) {
                    (_, false) => "]}",
                    (true, true) => ",{}",
                    (false, true) => "",
                })
            }
            TypeKind::Record(id) => json.raw(',').raw(self.decl_pointer(types.record(id).decl)),
            TypeKind::Enum(id) => json.raw(',').raw(self.decl_pointer(types.enumeration(id).decl)),
            TypeKind::Typedef { decl, target, .. } => {
                self.qual_type(json.raw(",{").key("child_type"), target);
                json.value("decl_ptr", self.decl_pointer(Some(decl))).raw('}')
            }
            _ => json,
        };
        node + "]]"
    }
}

#[rustfmt::skip]
fn builtin_name(builtin: BuiltinType, is_signed: bool) -> &'static str {
    use BuiltinType::*;
    match builtin {
        Void => "Void", Bool => "Bool", Char if is_signed => "Char_S", Char => "Char_U",
        SignedChar => "SChar", UnsignedChar => "UChar", Short => "Short", UnsignedShort => "UShort",
        Int => "Int", UnsignedInt => "UInt", Long => "Long", UnsignedLong => "ULong",
        LongLong => "LongLong", UnsignedLongLong => "ULongLong",
        Int128 => "Int128", UnsignedInt128 => "UInt128",
        BFloat16 => "BFloat16", Float16 => "Float16", Half => "Half", Float => "Float",
        Double => "Double", LongDouble => "LongDouble", Float128 => "Float128",
        NullPointer => "NullPtr", Sampler => "OCLSampler", Event => "OCLEvent",
        ClockEvent => "OCLClkEvent", Queue => "OCLQueue", ReserveId => "OCLReserveID",
        BuiltinFunction => "BuiltinFn",
        _ => "Dependent",
    }
}

fn fixed_point_name(fixed: FixedPoint) -> String {
    [
        if fixed.is_saturating { "Sat" } else { "" },
        if fixed.is_signed { "" } else { "U" },
        ["Short", "", "Long"][usize::from(fixed.rank.min(2))],
        if fixed.is_accum { "Accum" } else { "Fract" },
    ]
    .concat()
}
