//! List items: variables, array sections and shaped pointers.

use rcfe_ast::openmp::syntax::{ListItem, ParsedDirective, Section};
use rcfe_ast::openmp::{Clause, ClauseKind, DirectiveKind, Expression, Modifier};
use rcfe_ast::syntax::ParsedExpr;
use rcfe_ast::{ArraySize, DeclId, DeclKind, Expr, ExprKind, Type, ValueCategory};
use rcfe_base::{Diagnostic, messages};

use crate::Sema;

messages! {
    NOT_A_VARIABLE: Error "`{}` takes the names of variables";
    NOT_STORAGE: Error "`{}` takes variables, their members and elements, and array sections";
    NOT_INDEXABLE: Error "an array section needs an array or a pointer, but this is `{}`";
    NOT_A_POINTER: Error "only a pointer can be given a shape, but this is `{}`";
    INCOMPLETE_ELEMENT: Error "the elements have the type `{}`, whose size is unknown";
    NO_LENGTH: Error "this section needs a length, since the size of `{}` is unknown";
}

/// The variable that an item names, or is a part of.
pub(super) fn root_variable(mut item: &Expr<'_>) -> Option<DeclId> {
    loop {
        item = match &item.without_implicit().kind {
            ExprKind::DeclRef(variable) => return Some(*variable),
            ExprKind::Subscript { base, .. } | ExprKind::Member { base, .. } => base,
            ExprKind::OpenMp(Expression::ArraySection { base, .. }) => base,
            _ => return None,
        };
    }
}

/// The variable or function that an expression is the bare name of.
pub(super) fn named(expr: &Expr<'_>) -> Option<DeclId> {
    match expr.without_implicit().kind {
        ExprKind::DeclRef(decl) => Some(decl),
        _ => None,
    }
}

impl<'a> Sema<'_, 'a> {
    /// The list that directly follows a directive's name.
    pub(super) fn directive_items(&mut self, parsed: &mut ParsedDirective<'a>) -> &'a [Expr<'a>] {
        let kind = parsed.kind;
        let check = |item| {
            let mut item = self.list_item(item);
            match kind {
                DirectiveKind::Flush | DirectiveKind::ThreadPrivate | DirectiveKind::Allocate => {
                    self.named_variable(&mut item, kind.spelling());
                }
                DirectiveKind::Depobj => self.require_storage(&mut item, kind.spelling()),
                _ => self.finish_full_expr(&mut item),
            }
            item
        };
        let items: Vec<_> = parsed.items.iter_mut().map(check).collect();
        self.session.alloc_slice(items)
    }

    pub(super) fn clause_item(
        &mut self,
        clause: &Clause<'a>,
        parsed: &mut ListItem<'a>,
    ) -> Expr<'a> {
        use ClauseKind::*;
        // These two are no expressions: a reserved word, and an allocator with its traits.
        match &mut parsed.base.kind {
            ExprKind::Parsed(ParsedExpr::Name(name))
                if clause.kind == Depend && self.session.name(*name) == "omp_all_memory" =>
            {
                let (name, span) = (*name, parsed.base.span);
                let all = ExprKind::DeclRef(self.provide_variable(name, span.first, Type::VOID));
                return Expr::new(all, span, Type::VOID, ValueCategory::LValue);
            }
            ExprKind::Call(call) if clause.kind == UsesAllocators => {
                call.arguments.iter_mut().for_each(|traits| self.expr(traits));
                *parsed.base = call.callee.take();
            }
            _ => {}
        }
        let (mut item, name) = (self.list_item(parsed), clause.kind.spelling());
        let is_function = matches!(clause.kind, To | Enter) && self.types.is_function(item.ty);
        match clause.kind {
            _ if is_function => {}
            Sizes => self.integer_operand(&mut item, "the size of a tile", Some(1)),
            UsesAllocators => self.to_value(&mut item),
            Depend if clause.modifiers.contains(&Modifier::Sink) => self.to_value(&mut item),
            Map | To | From | Depend | Affinity | UseDeviceAddr | HasDeviceAddr => {
                self.require_storage(&mut item, name);
            }
            Reduction | TaskReduction | InReduction | Inclusive | Exclusive
                if matches!(item.kind, ExprKind::Subscript { .. } | ExprKind::OpenMp(_)) => {}
            _ => _ = self.named_variable(&mut item, name),
        }
        item
    }

    fn refuse_item(&self, item: &mut Expr<'a>, diagnostic: Diagnostic) {
        if !std::mem::replace(&mut item.ty, Type::ERROR).is_error() {
            self.report(diagnostic);
        }
    }

    pub(super) fn named_variable(&self, item: &mut Expr<'a>, holder: &str) -> Option<DeclId> {
        let is_variable = |&decl: &DeclId| {
            matches!(self.decls[decl].kind, DeclKind::Variable(_) | DeclKind::Parameter(_))
        };
        let variable = named(item).filter(is_variable);
        if variable.is_none() {
            self.refuse_item(item, NOT_A_VARIABLE.with(item.span, &[&holder]));
        }
        variable
    }

    fn require_storage(&self, item: &mut Expr<'a>, holder: &str) {
        if item.category != ValueCategory::LValue {
            self.refuse_item(item, NOT_STORAGE.with(item.span, &[&holder]));
        }
    }

    fn list_item(&mut self, parsed: &mut ListItem<'a>) -> Expr<'a> {
        self.expr(parsed.base);
        let mut item = parsed.base.take();
        let shape = std::mem::take(&mut parsed.shape);
        if !shape.is_empty() {
            item = self.shaped(shape, item);
        }
        for section in parsed.sections.iter_mut() {
            item = self.section(item, section);
        }
        item
    }

    fn shaped(&mut self, dimensions: &'a mut [Expr<'a>], mut base: Expr<'a>) -> Expr<'a> {
        for size in dimensions.iter_mut() {
            self.expr(size);
            self.integer_operand(size, "a dimension", Some(1));
        }
        self.to_value(&mut base);
        let element = self.types.pointee(base.ty).unwrap_or_else(|| {
            let diagnostic = NOT_A_POINTER.with(base.span, &[&self.spell(base.ty)]);
            self.refuse_item(&mut base, diagnostic);
            Type::ERROR
        });
        let span = dimensions[0].span.to(base.span);
        let shaping = Expression::ArrayShaping { dimensions, base: self.session.alloc(base) };
        Expr::new(
            ExprKind::OpenMp(self.session.alloc(shaping)),
            span,
            element,
            ValueCategory::LValue,
        )
    }

    fn section(&mut self, mut base: Expr<'a>, section: &mut Section<'a>) -> Expr<'a> {
        let array = self.types.array(base.ty);
        let rules = [
            ("the lower bound of a section", array.map(|_| 0)),
            ("the length of a section", Some(0)),
            ("the stride of a section", Some(1)),
        ];
        let [lower, length, stride] = [0, 1, 2].map(|index| {
            let part = section.parts[index].take()?;
            self.expr(part);
            self.integer_operand(part, rules[index].0, rules[index].1);
            Some(&*part)
        });
        let is_sized = matches!(array, Some((_, ArraySize::Constant(_) | ArraySize::Variable(_))));
        // A shaped pointer has the type of one element already, however many sections follow.
        let is_shaped = is_shaped(&base);
        let element = array.map(|(element, _)| element).or(self.types.pointee(base.ty));
        let ty = match element {
            _ if base.ty.is_error() || is_shaped => base.ty,
            None => self.reject_type(NOT_INDEXABLE.with(base.span, &[&self.spell(base.ty)])),
            Some(element) if !self.types.is_complete(element) => {
                self.reject_type(INCOMPLETE_ELEMENT.with(base.span, &[&self.spell(element)]))
            }
            Some(_) if section.has_colon && length.is_none() && !is_sized => {
                self.reject_type(NO_LENGTH.with(section.span, &[&self.spell(base.ty)]))
            }
            Some(element) => element,
        };
        if !matches!(base.kind, ExprKind::OpenMp(_)) {
            self.to_value(&mut base);
        }
        let (span, base) = (base.span.to(section.span), &*self.session.alloc(base));
        let section = self.session.alloc(Expression::ArraySection { base, lower, length, stride });
        Expr::new(ExprKind::OpenMp(section), span, ty, ValueCategory::LValue)
    }
}

fn is_shaped(mut item: &Expr<'_>) -> bool {
    while let ExprKind::OpenMp(Expression::ArraySection { base, .. }) = item.kind {
        item = base;
    }
    matches!(item.kind, ExprKind::OpenMp(Expression::ArrayShaping { .. }))
}
