//! Initialization (C23 6.7.11).
//!
//! A cursor walks the subobjects of the current object in the standard's order and pairs each item
//! of a list with a path. A builder stores the values by path, so later ones override earlier ones.

mod builder;
mod cursor;
mod designator;
mod flexible;
mod list;
mod string;
mod vector;

use rcfe_ast::syntax::ParsedExpr;
use rcfe_ast::{
    ArraySize, Decl, DeclId, DeclKind, Decls, Expr, ExprKind, RecordId, Type, TypeKind, Types,
};
use rcfe_base::{Location, messages};

use crate::Sema;
use crate::expr::Purpose;

messages! {
    ARRAY_NEEDS_LIST: Error "an array is initialized by a list in braces{}, not by a `{}`";
    ARRAY_FROM_LITERAL: Pedantic("gnu-compound-literal-initializer")
        "initializing an array from a compound literal is a GNU extension";
    VARIABLE_LENGTH: Error "a variable length array cannot have an initializer other than `{}`";
}

impl<'a> Sema<'_, 'a> {
    /// Types an initializer as the parser left it, a list or not, and converts it to `ty`. Returns
    /// `ty`, with the size of an array of unknown size filled in.
    pub(crate) fn initializer(&mut self, initializer: &mut Expr<'a>, ty: Type) -> Type {
        let ty = self.whole_initializer(initializer, ty);
        self.forbid_flexible_elements(initializer);
        ty
    }

    fn whole_initializer(&mut self, initializer: &mut Expr<'a>, mut ty: Type) -> Type {
        let items = match &mut initializer.kind {
            ExprKind::Parsed(ParsedExpr::InitList(list)) => Some(std::mem::take(&mut list.items)),
            _ => None,
        };
        if self.types.is_variable_length(ty) && items.as_ref().is_none_or(|items| !items.is_empty())
        {
            self.report(VARIABLE_LENGTH.with(initializer.span, &[&"{}"]));
            ty = Type::ERROR;
        }
        match items {
            Some(items) => {
                let (list, ty) = self.list_initializer(items, initializer.span, ty);
                *initializer = list;
                ty
            }
            None => {
                self.expr(initializer);
                self.single_initializer(initializer, ty)
            }
        }
    }

    /// As `initializer`, for a declarator whose name is at `name`: a value that doesn't convert is
    /// reported there.
    pub(crate) fn declarator_initializer(
        &mut self,
        initializer: &mut Expr<'a>,
        ty: Type,
        name: Location,
    ) -> Type {
        if list::is_list(initializer) || self.types.is_array(ty) || ty.is_error() {
            return self.whole_initializer(initializer, ty);
        }
        self.expr(initializer);
        self.assign_convert_at(initializer, ty, Purpose::Initialization, name);
        ty
    }

    /// Converts a typed expression to initialize a whole object of type `ty`.
    fn single_initializer(&mut self, value: &mut Expr<'a>, ty: Type) -> Type {
        let Some((element, size)) = self.types.array(ty) else {
            if !ty.is_error() && !self.assign_convert(value, ty, Purpose::Initialization) {
                value.ty = Type::ERROR;
            }
            return ty;
        };
        if self.initializes_characters(value, element) {
            return self.string_initializer(value, ty);
        }
        let is_literal = matches!(value.without_parens().kind, ExprKind::CompoundLiteral { .. });
        if let Some((_, ArraySize::Constant(length))) = self.types.array(value.ty)
            && is_literal
            && self.compatible(self.types.unqualified(ty), self.types.unqualified(value.ty))
        {
            self.report(ARRAY_FROM_LITERAL.at(value.span));
            return self.with_length(ty, length);
        }
        if !value.ty.is_error() {
            let alternative =
                if self.types.size_of(element) == Some(1) { " or by a string" } else { "" };
            self.report(ARRAY_NEEDS_LIST.with(value.span, &[&alternative, &self.spell(value.ty)]));
            value.ty = Type::ERROR;
        }
        if size == ArraySize::Incomplete { Type::ERROR } else { ty }
    }

    /// `ty`, completed with `length` if it is an array of unknown size.
    fn with_length(&mut self, ty: Type, length: u64) -> Type {
        match self.types.array(ty) {
            Some((element, ArraySize::Incomplete)) => {
                self.types.intern(TypeKind::Array { element, size: ArraySize::Constant(length) })
            }
            _ => ty,
        }
    }
}

/// The fields that take part in initialization, all but unnamed bit-fields, with their indices.
pub(crate) fn initializable_fields(
    types: &Types<'_>,
    decls: &Decls<'_>,
    record: RecordId,
) -> impl Iterator<Item = (u64, DeclId)> {
    (0..)
        .zip(types.record(record).fields.iter().copied())
        .filter(|&(_, field)| !is_padding(&decls[field]))
}

fn is_padding(field: &Decl<'_>) -> bool {
    field.name.is_none() && matches!(field.kind, DeclKind::Field(field) if field.width.is_some())
}
