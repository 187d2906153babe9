//! Expressions.

use rcfe_ast::{CastKind, Expr, ExprKind, ValueCategory};

use super::{Id, Writer};
use crate::item::Item;
use crate::json::Members;
use crate::stream::Entry;

impl<'a> Writer<'_, 'a> {
    pub(super) fn expr(
        &mut self,
        json: &mut String,
        expr: &'a Expr<'a>,
        children: &mut Vec<Entry<Item<'a>>>,
    ) {
        self.start(json, expr.kind.schema_name(), None, expr.span);
        let category = match expr.category {
            ValueCategory::LValue => "lvalue",
            ValueCategory::XValue => "xvalue",
            _ => "prvalue",
        };
        self.qual_type(json, "type", expr.ty).string("valueCategory", category);
        self.expr_members(json, expr);
        match &expr.kind {
            ExprKind::OpaqueValue(source) => {
                children.push(Entry::copy(Item::Node((*source).into())))
            }
            ExprKind::TypesCompatible { types, .. } => {
                children.extend(types.map(|ty| Item::Type(ty).into()));
            }
            ExprKind::GenericSelection(selection) => {
                children.truncate(usize::from(selection.control.is_some()));
                children.push(Item::Type(selection.control_type).into());
                children.extend(selection.associations.iter().zip(0..).map(|(it, index)| {
                    let is_selected = index == selection.chosen;
                    Item::Association { ty: it.ty, value: &it.value, is_selected }.into()
                }));
            }
            _ => {}
        }
    }

    fn expr_members(&mut self, json: &mut String, expr: &Expr<'a>) {
        let symbols = &self.tree.symbols;
        match &expr.kind {
            ExprKind::CharacterLiteral(character) => json.value("value", character.value),
            ExprKind::BoolLiteral(value) => json.value("value", value),
            ExprKind::ObjCBoolLiteral(true) => json.string("value", "__objc_yes"),
            ExprKind::ObjCBoolLiteral(false) => json.string("value", "__objc_no"),
            ExprKind::NullPointerLiteral => json,
            ExprKind::Constant { value, .. } => {
                json.string("value", &self.speller.integer(**value, expr.ty))
            }
            ExprKind::Predefined { name, .. } => json.string("name", name.spelling()),
            ExprKind::DeclRef(decl) => self.decl_reference(json, "referencedDecl", *decl),
            ExprKind::Unary { operator, .. } => {
                json.value("isPostfix", operator.is_postfix()).string("opcode", operator.spelling())
            }
            ExprKind::Binary { operator, .. } => json.string("opcode", operator.spelling()),
            ExprKind::CompoundAssign(it) => {
                json.string("opcode", &format!("{}=", it.operator.spelling()));
                self.qual_type(json, "computeLHSType", it.left_type);
                self.qual_type(json, "computeResultType", it.result_type)
            }
            ExprKind::Member { field, is_arrow, .. } => json
                .string("name", self.name(*field).unwrap_or_default())
                .value("isArrow", is_arrow)
                .value("referencedMemberDecl", Id::from(*field)),
            ExprKind::Swizzle { accessor, .. } => json.string("accessor", symbols.name(*accessor)),
            ExprKind::Cast { kind, .. } | ExprKind::ImplicitCast { kind, .. } => {
                json.string("castKind", kind.schema_name())
            }
            ExprKind::BitCast(_) => {
                json.string("castKind", CastKind::LValueToRValueBitCast.schema_name())
            }
            ExprKind::TypeQuery { query, argument, operand } => {
                json.string("name", query.spelling());
                if operand.is_some() { json } else { self.qual_type(json, "argType", *argument) }
            }
            ExprKind::InitList(list) if let Some(field) = list.union_field => {
                self.decl_reference(json, "field", field)
            }
            ExprKind::LabelAddress(label) => {
                json.optional("name", self.name(*label)).value("labelDeclId", Id::from(*label))
            }
            ExprKind::Atomic { name, .. } => json.string("name", symbols.name(*name)),
            _ => json.optional("value", self.speller.literal(expr).as_deref()),
        };
    }
}
