//! Expressions.

use rcfe_ast::visit::Node;
use rcfe_ast::{
    BinaryOperator, CastKind, DeclKind, Designator, Expr, ExprKind, OffsetOf, PredefinedName, Type,
    TypeQuery, UnaryOperator, ValueCategory,
};

use super::{Plan, Writer};
use crate::item::{Children, Item};
use crate::json::Members;
use crate::stream::Entry;

/// The longest string that an OCaml reader on 32 bits can take.
const CHUNK_SIZE: usize = 65535;

impl<'a> Writer<'_, 'a> {
    pub(super) fn expr(&mut self, expr: &'a Expr<'a>, plan: &mut Plan<'a>) {
        let children = match expr.kind {
            ExprKind::Block(_) => Vec::new(),
            _ => Children::of(self.tree, expr.into(), plan.may_copy()).entries,
        };
        let tag = match expr.kind {
            // The schema has no such operators, and this is its node for what it can't describe.
            ExprKind::TypeQuery {
                query: TypeQuery::CountOf | TypeQuery::VectorElements, ..
            } => "RecoveryExpr",
            ExprKind::OpenMp(rcfe_ast::openmp::Expression::ArraySection { .. }) => {
                "OMPArraySectionExpr"
            }
            _ => expr.kind.schema_name(),
        };
        let pointer = self.pointer(Node::Expr(expr));
        self.start_stmt(tag, pointer, expr.span, children, plan);
        self.expr_info(plan.text(), expr);
        let (key, repeated) = match &expr.kind {
            ExprKind::GenericSelection(it) => ("value", &it.associations[it.chosen as usize].value),
            ExprKind::OpaqueValue(source) => ("source_expr", *source),
            ExprKind::Block(decl) => {
                plan.text().push(',');
                return plan.item(Item::entry(*decl));
            }
            _ => return self.expr_members(plan.text(), expr),
        };
        plan.text().push_str(",{");
        if plan.may_copy() {
            plan.text().key(key);
            plan.item(Entry::copy(Item::Node(repeated.into())));
        }
        plan.text().push('}');
    }

    fn expr_info(&mut self, json: &mut String, expr: &Expr<'a>) {
        let category = match expr.category {
            ValueCategory::LValue => Some("LValue"),
            ValueCategory::XValue => Some("XValue"),
            _ => None,
        };
        let object = match expr.without_parens().kind {
            ExprKind::Swizzle { .. } => Some("VectorComponent"),
            ExprKind::Member { field, .. }
                if let DeclKind::Field(field) = self.tree.decls[field].kind =>
            {
                field.width.map(|_| "BitField")
            }
            _ => None,
        };
        self.qual_type(json.raw(",{").key("qual_type"), expr.ty);
        json.optional("value_kind", category).optional("object_kind", object).push('}');
    }

    fn expr_members(&mut self, json: &mut String, expr: &Expr<'a>) {
        match &expr.kind {
            ExprKind::IntegerLiteral(value) => {
                self.integer(json.raw(','), &self.speller.integer(*value, expr.ty), expr.ty)
            }
            ExprKind::WideIntegerLiteral(digits) => self.integer(json.raw(','), digits, expr.ty),
            ExprKind::FloatingLiteral(_) | ExprKind::FixedPointLiteral(_) => {
                json.raw(',').quoted(&self.speller.literal(expr).unwrap_or_default())
            }
            ExprKind::CharacterLiteral(character) => json.raw(',').raw(character.value),
            ExprKind::BoolLiteral(value) | ExprKind::ObjCBoolLiteral(value) => {
                json.raw(',').raw(u8::from(*value))
            }
            ExprKind::StringLiteral(string) => chunks(json, &String::from_utf8_lossy(string.bytes)),
            ExprKind::Predefined { name, .. } => json.raw(',').quoted(match name {
                PredefinedName::Func => "Func",
                PredefinedName::PrettyFunction => "PrettyFunction",
                _ => "Function",
            }),
            ExprKind::DeclRef(decl) => {
                self.decl_ref(json.raw(",{").key("decl_ref"), *decl).raw('}')
            }
            ExprKind::Unary { operator, .. } => {
                json.raw(",{").string("kind", unary_name(*operator));
                json.flag("is_postfix", operator.is_postfix()).raw('}')
            }
            ExprKind::Binary { operator, .. } => {
                json.raw(",{").string("kind", binary_name(*operator)).raw('}')
            }
            ExprKind::CompoundAssign(it) => {
                json.raw(",{").string("kind", &format!("{}Assign", binary_name(it.operator)));
                self.qual_type(json.raw("},{").key("lhs_type"), it.left_type);
                self.qual_type(json.key("result_type"), it.result_type).raw('}')
            }
            ExprKind::Member { field, is_arrow, .. } => {
                self.named_info(json.raw(",{").flag("is_arrow", *is_arrow).key("name"), *field);
                self.decl_ref(json.key("decl_ref"), *field).raw('}')
            }
            ExprKind::ImplicitCast { kind, .. } => cast(json, *kind),
            ExprKind::Cast { kind, .. } => self.qual_type(cast(json, *kind).raw(','), expr.ty),
            ExprKind::BitCast(_) => {
                self.qual_type(cast(json, CastKind::LValueToRValueBitCast).raw(','), expr.ty)
            }
            ExprKind::TypeQuery { query, argument, .. } => {
                let kind = match (query, self.tree.types.size_of(*argument)) {
                    (TypeQuery::SizeOf, Some(size)) => serde_json::json!(["SizeOfWithSize", size]),
                    (TypeQuery::SizeOf, None) => "SizeOf".into(),
                    (TypeQuery::AlignOf, _) => "AlignOf".into(),
                    (TypeQuery::PreferredAlignOf, _) => "PreferredAlignOf".into(),
                    (TypeQuery::VectorStep, _) => "VecStep".into(),
                    _ => return,
                };
                self.qual_type(json.raw(",{").value("kind", kind).key("qual_type"), *argument)
                    .raw('}')
            }
            ExprKind::LabelAddress(label) => self.label(json, *label),
            ExprKind::OffsetOf(it) if let Some(offset) = self.constant_offset(it) => {
                self.integer(json.raw(",{").key("literal"), &offset.to_string(), expr.ty).raw('}')
            }
            ExprKind::TypesCompatible { value, .. } => {
                json.raw(",{").flag("value", *value).raw('}')
            }
            ExprKind::OffsetOf(_)
            | ExprKind::WithCleanups(_)
            | ExprKind::MaterializeTemporary(_)
            | ExprKind::AvailabilityCheck => json.raw(",{}"),
            _ => json,
        };
    }

    fn integer<'j>(&self, json: &'j mut String, value: &str, ty: Type) -> &'j mut String {
        let types = &self.tree.types;
        json.raw('{')
            .flag("is_signed", types.is_signed(ty))
            .value("bitwidth", types.integer_width(ty));
        json.string("value", value).raw('}')
    }

    /// The value of an `offsetof` whose indices are literals.
    fn constant_offset(&self, it: &OffsetOf<'a>) -> Option<u64> {
        let (types, mut ty, mut offset) = (&self.tree.types, it.record, 0_u64);
        for designator in it.path {
            let distance = match *designator {
                Designator::Field(id) if let DeclKind::Field(field) = self.tree.decls[id].kind => {
                    ty = self.tree.decls[id].ty;
                    field.bit_offset / 8
                }
                Designator::Index(index)
                    if let ExprKind::IntegerLiteral(index) = index.without_implicit().kind =>
                {
                    ty = types.array(ty)?.0;
                    types.size_of(ty)?.checked_mul(index.get().try_into().ok()?)?
                }
                _ => return None,
            };
            offset = offset.checked_add(distance)?;
        }
        Some(offset)
    }
}

fn cast(json: &mut String, kind: CastKind) -> &mut String {
    // A reader rejects the tags that are newer than its schema.
    let tag = match kind {
        CastKind::FloatingToFixedPoint | CastKind::FixedPointToFloating => "FixedPointCast",
        CastKind::MatrixCast => "Dependent",
        _ => kind.schema_name(),
    };
    json.raw(",{").string("cast_kind", tag).value("base_path", "[]").raw('}')
}

fn chunks<'j>(json: &'j mut String, mut text: &str) -> &'j mut String {
    json.push_str(",[");
    while text.len() > CHUNK_SIZE {
        let (chunk, rest) = text.split_at(text.floor_char_boundary(CHUNK_SIZE));
        json.quoted(chunk).push(',');
        text = rest;
    }
    json.quoted(text).raw(']')
}

#[rustfmt::skip]
fn unary_name(operator: UnaryOperator) -> &'static str {
    use UnaryOperator::*;
    match operator {
        PostIncrement => "PostInc", PostDecrement => "PostDec",
        PreIncrement => "PreInc", PreDecrement => "PreDec",
        AddressOf => "AddrOf", Dereference => "Deref", Plus => "Plus", Minus => "Minus",
        BitNot => "Not", LogicalNot => "LNot", Real => "Real", Imaginary => "Imag",
        _ => "Extension",
    }
}

#[rustfmt::skip]
fn binary_name(operator: BinaryOperator) -> &'static str {
    use BinaryOperator::*;
    match operator {
        Multiply => "Mul", Divide => "Div", Remainder => "Rem", Add => "Add", Subtract => "Sub",
        ShiftLeft => "Shl", ShiftRight => "Shr",
        Less => "LT", Greater => "GT", LessEqual => "LE", GreaterEqual => "GE",
        Equal => "EQ", NotEqual => "NE",
        BitAnd => "And", BitXor => "Xor", BitOr => "Or", LogicalAnd => "LAnd", LogicalOr => "LOr",
        Assign => "Assign",
        _ => "Comma",
    }
}
