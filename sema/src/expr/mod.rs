//! Expressions (C23 6.5).
//!
//! Every rule rewrites its node in place. An ill-formed expression gets the error type, on which
//! no rule reports anything further.

mod arithmetic;
mod assignable;
mod assignment;
mod binary;
mod block;
mod call;
mod cast;
mod comparison;
mod compound_literal;
mod conditional;
mod conversion;
mod fixed_point;
mod generic;
mod gnu;
mod literal;
mod lvalue;
mod matrix;
mod member;
mod microsoft;
mod misfit;
mod name;
mod opaque;
mod overloaded_name;
mod pointer;
mod subscript;
mod type_query;
mod unary;
mod vector;

use rcfe_ast::syntax::ParsedExpr;
use rcfe_ast::{BuiltinType, DeclId, Expr, ExprKind, Type, ValueCategory};
use rcfe_base::{Diagnostic, Location, Span, messages};

use crate::Sema;

messages! {
    MISPLACED_LIST: Error "a list in braces can only be an initializer";
    NOT_A_CONDITION: Error "a value of type `{}` cannot be tested for truth";
}

#[derive(Default)]
pub(crate) struct State {
    /// Whether the operand being typed is never evaluated, as under `sizeof`.
    is_unevaluated: bool,
    /// Whether the current full expression has made a temporary or a capturing block.
    needs_cleanups: bool,
    /// How many searches for a similar name have been made.
    suggestion_searches: u32,
    /// The uses of overloaded names that wait for a type to choose a function.
    overloaded_names: Vec<(rcfe_ast::DeclId, Span)>,
    /// The `struct _GUID` that `__uuidof` gives.
    guid: Option<rcfe_ast::RecordId>,
}

/// Why a value is converted as if by assignment; it decides the wording of a complaint.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Purpose {
    Assignment,
    Initialization,
    Return,
    Argument { parameter: Option<DeclId> },
}

impl<'a> Sema<'_, 'a> {
    /// Types an expression as the parser left it, without converting the result.
    pub(crate) fn expr(&mut self, expr: &mut Expr<'a>) {
        // Each arm is a few stores or one call, so that this function needs no frame.
        match expr.kind {
            ExprKind::Parsed(ParsedExpr::Name(name)) => self.name_in_place(name, expr),
            ExprKind::Parsed(ParsedExpr::SmallInteger(value)) if value <= i16::MAX as u32 => {
                expr.kind = ExprKind::IntegerLiteral(i128::from(value).into());
                (expr.ty, expr.category) = (Type::INT, ValueCategory::RValue);
            }
            ExprKind::Parsed(_) => self.parsed_expr(expr),
            ExprKind::Binary { .. } => self.binary(expr),
            ExprKind::Unary { .. } => self.unary(expr),
            ExprKind::Call(_) => self.call(expr),
            ExprKind::Subscript { .. } => self.subscript(expr),
            ExprKind::Paren(_) => self.parenthesized(expr),
            _ => self.other_expr(expr),
        }
    }

    #[inline(never)]
    fn parenthesized(&mut self, expr: &mut Expr<'a>) {
        if let ExprKind::Paren(inner) = &mut expr.kind {
            self.expr(inner);
            (expr.ty, expr.category) = (inner.ty, inner.category);
        }
    }

    #[inline(never)]
    fn other_expr(&mut self, expr: &mut Expr<'a>) {
        let span = expr.span;
        expr.ty = match &mut expr.kind {
            ExprKind::CompoundAssign(assignment) => self.compound_assignment(assignment),
            ExprKind::Choose { .. } => return self.choose(expr),
            ExprKind::UuidOf(_) => return self.uuid_of(expr),
            ExprKind::Conditional(conditional) => self.conditional(conditional),
            ExprKind::TypeQuery { query, argument, operand: Some(operand) } => {
                let ty = self.expression_query(*query, operand, span);
                *argument = operand.ty;
                ty
            }
            ExprKind::StringLiteral(literal) => {
                expr.category = ValueCategory::LValue;
                self.string_type(literal)
            }
            ExprKind::CharacterLiteral(character) => self.character_type(character.encoding),
            ExprKind::BoolLiteral(_) | ExprKind::AvailabilityCheck => Type::BOOL,
            ExprKind::ObjCBoolLiteral(_) => Type::builtin(BuiltinType::SignedChar),
            ExprKind::NullPointerLiteral => Type::builtin(BuiltinType::NullPointer),
            ExprKind::SourceLocation(query) => self.source_query_type(*query),
            ExprKind::Statement(body) => {
                self.apart_from_full_expr(|sema| sema.statement_expression(body))
            }
            ExprKind::Recovery(parts) => {
                parts.iter_mut().for_each(|part| self.expr(part));
                Type::ERROR
            }
            // Only sema builds the others, and with their types.
            _ => return,
        };
    }

    /// Replaces a form that only the parser builds. It stays a recovery node if it is ill-formed.
    #[inline(never)]
    fn parsed_expr(&mut self, expr: &mut Expr<'a>) {
        let span = expr.span;
        let ExprKind::Parsed(parsed) = expr.take().kind else { return };
        *expr = match parsed {
            ParsedExpr::Name(name) => self.name(name, span),
            ParsedExpr::SmallInteger(value) => self.small_integer(value, span),
            ParsedExpr::Number(number) => self.number(number, span),
            ParsedExpr::Predefined(name) => self.predefined(name, span),
            ParsedExpr::Member(member) => self.member(member, span),
            ParsedExpr::Cast(cast) => self.cast(cast, span),
            ParsedExpr::CompoundLiteral(literal) => self.compound_literal(literal, span),
            ParsedExpr::InitList(_) => self.ill_formed(MISPLACED_LIST.at(span), span),
            ParsedExpr::TypeQuery(query, name) => self.type_query(query, name, span),
            ParsedExpr::BinaryConditional(parts) => self.binary_conditional(parts, span),
            ParsedExpr::Generic(generic) => self.generic_selection(generic, span),
            ParsedExpr::LabelAddress(name) => self.address_of_label(name, span),
            ParsedExpr::Block(block) => self.block_expression(block, span),
            ParsedExpr::VaArg(typed) => self.variadic_argument(typed, span),
            ParsedExpr::ConvertVector(typed) => self.convert_vector(typed, span),
            ParsedExpr::AsType(typed) => self.as_type(typed, span),
            ParsedExpr::BitCast(typed) => self.bit_cast(typed, span),
            ParsedExpr::OffsetOf(parsed) => self.offset_of(parsed, span),
            ParsedExpr::TypesCompatible(names) => self.types_compatible(names, span),
        };
    }

    /// Types an operand that is never evaluated, such as that of `typeof`.
    pub(crate) fn unevaluated_expr(&mut self, expr: &mut Expr<'a>) {
        let outer = (self.expressions.is_unevaluated, self.expressions.needs_cleanups);
        self.expressions.is_unevaluated = true;
        self.expr(expr);
        (self.expressions.is_unevaluated, self.expressions.needs_cleanups) = outer;
    }

    /// Checks statements inside an expression, which have full expressions of their own.
    fn apart_from_full_expr<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::take(&mut self.expressions.needs_cleanups);
        let result = check(self);
        self.expressions.needs_cleanups = outer;
        result
    }

    /// Converts and checks the controlling expression of `if` or a loop.
    #[expect(clippy::wrong_self_convention, reason = "it converts `expr`, not `self`")]
    pub(crate) fn to_condition(&mut self, expr: &mut Expr<'a>) {
        self.to_value(expr);
        if !expr.ty.is_error() && !self.types.is_scalar(expr.ty) {
            expr.ty = self.refuse(self.not_a_condition(expr));
        }
    }

    #[cold]
    fn not_a_condition(&self, expr: &Expr<'a>) -> Diagnostic {
        let diagnostic = NOT_A_CONDITION.with(expr.span, &[&self.spell_value(expr.ty)]);
        let diagnostic = diagnostic.label("not a number or a pointer");
        match self.language.is_opencl() && self.types.is_vector(expr.ty) {
            true => diagnostic.help("reduce the vector with `any(...)` or `all(...)`"),
            false => diagnostic,
        }
    }

    /// Ends a full expression: wraps it if it made temporaries or capturing blocks.
    #[inline]
    pub(crate) fn finish_full_expr(&mut self, expr: &mut Expr<'a>) {
        if std::mem::take(&mut self.expressions.needs_cleanups) {
            let (span, ty, category) = (expr.span, expr.ty, expr.category);
            *expr = Expr::new(ExprKind::WithCleanups(self.detach(expr)), span, ty, category);
        }
    }

    /// Ends an expression that never runs, so that its temporaries don't count for the next one.
    pub(crate) fn forget_temporaries(&mut self) {
        self.expressions.needs_cleanups = false;
    }

    /// Moves a node to a place of its own, so that another node can own it.
    #[inline]
    fn detach(&self, expr: &mut Expr<'a>) -> &'a mut Expr<'a> {
        self.session.allocator.alloc_with(|| expr.take())
    }

    /// Reports an error, and gives the type of what it is about.
    #[cold]
    fn refuse(&self, diagnostic: Diagnostic) -> Type {
        self.report(diagnostic);
        Type::ERROR
    }

    /// Reports an error, and gives a node to stand for what it is about.
    #[cold]
    fn ill_formed(&self, diagnostic: Diagnostic, span: Span) -> Expr<'a> {
        self.report(diagnostic);
        recovery(span)
    }

    /// An ill-formed expression, around the one part of it that is typed.
    #[cold]
    fn recovery_around(&self, part: &mut Expr<'a>, span: Span) -> Expr<'a> {
        Expr::untyped(ExprKind::Recovery(std::slice::from_mut(self.detach(part))), span)
    }

    /// The type of a value for a message, in which the qualifiers of its object are only noise.
    #[cold]
    pub(crate) fn spell_value(&self, ty: Type) -> String {
        self.spell(if self.types.is_array(ty) { ty } else { self.types.unqualified(ty) })
    }

    /// An expression's type as written, to stand under it in a message.
    #[cold]
    fn type_label(&self, expr: &Expr<'a>) -> String {
        format!("`{}`", self.spell_value(expr.ty))
    }

    /// Underlines two operands with their types.
    #[cold]
    fn with_operands(&self, about: Diagnostic, left: &Expr<'a>, right: &Expr<'a>) -> Diagnostic {
        about.also(left.span, self.type_label(left)).also(right.span, self.type_label(right))
    }

    /// The `(` or `[` between two tokens, which the tree doesn't keep. Where a macro or a comment
    /// hides it, the token before it stands in.
    #[cold]
    fn opening_bracket(&self, before: Location, inside: Location) -> Location {
        let sources = self.session.sources.borrow();
        let inside =
            if before.is_in_macro() { inside } else { sources.expansion_span(inside).first };
        let place = if inside.is_in_macro() { None } else { sources.file_offset(inside) };
        let Some((file, offset)) = place else { return before };
        let file = sources.file(file);
        match file.text[..offset as usize].trim_ascii_end() {
            [text @ .., b'(' | b'['] => file.start.advance(text.len() as u32),
            _ => before,
        }
    }

    fn size_type(&self) -> Type {
        self.types.target.size_type.into()
    }
}

fn rvalue(kind: ExprKind<'_>, span: Span, ty: Type) -> Expr<'_> {
    Expr::new(kind, span, ty, ValueCategory::RValue)
}

fn recovery<'a>(span: Span) -> Expr<'a> {
    Expr::untyped(ExprKind::Recovery(&mut []), span)
}
