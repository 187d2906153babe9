//! Declarations in a function, and their initializers.

use rcfe_ast::{AddressSpace, DeclId, DeclKind, Expr, ExprKind, InitList, Type};
use rcfe_base::Span;

use super::place::{Memory, Place};
use super::{Lowering, NOTHING};
use crate::simulation::program::{ObjectId, Operand, Operation};
use crate::simulation::{address, layout};

/// The values in a longer list are not remembered.
const LONGEST_LIST: usize = 64;

impl<'a> Lowering<'_, 'a> {
    pub(super) fn declaration(&mut self, id: DeclId) {
        let decl = &self.view.decls[id];
        let DeclKind::Variable(variable) = decl.kind else { return };
        match (self.variable(id, decl.span), self.space_of(decl.ty)) {
            (Place::Memory(_), AddressSpace::Local) => {
                let object = self.object_of(id);
                self.draft.function.local_objects.push(object);
            }
            (Place::Memory(_), AddressSpace::Private) => {
                let object = self.object_of(id);
                self.initialize(object, variable.initializer, decl.span);
            }
            // An id that nothing reads doesn't show that its dimension is in use.
            _ if !decl.is_referenced
                && variable.initializer.is_some_and(|it| self.is_query(it)) => {}
            (Place::Variable(_, register), _) => {
                let value = variable.initializer.map(|initializer| self.value(initializer));
                match (register, value) {
                    (Some(register), Some(value)) => self.assign(register, value),
                    (Some(_), None) => self.push(Operation::Unset, register, [NOTHING; 2]),
                    (None, _) => {}
                }
            }
            _ => {}
        }
    }

    /// Whether it is a call such as `get_local_id(0)`, and nothing more.
    fn is_query(&self, expr: &'a Expr<'a>) -> bool {
        let ExprKind::Call(call) = &expr.without_casts().kind else { return false };
        call.direct_callee().is_some_and(|it| {
            self.view.decls[it].is_implicit && self.view.name(it).starts_with("get_")
        }) && call.arguments.iter().all(|it| self.view.fold_integer(it).is_some())
    }

    pub(super) fn initialize(
        &mut self,
        object: ObjectId,
        initializer: Option<&'a Expr<'a>>,
        span: Span,
    ) {
        self.effect(Operation::Declare { object, is_zeroed: initializer.is_some() }, [NOTHING; 2]);
        if let Some(initializer) = initializer {
            let (start, ty) = (address::start_of(object), self.program.object(object).ty);
            self.initialize_part(start, ty, initializer, span);
        }
    }

    fn initialize_part(&mut self, start: i64, ty: Type, value: &'a Expr<'a>, span: Span) {
        let forget =
            |this: &mut Self| this.effect(Operation::Clobber, [Operand::Number(start), NOTHING]);
        match &value.without_parens().kind {
            ExprKind::InitList(list) if self.is_record(ty) || self.view.types.is_array(ty) => {
                let is_short = list.elements.len() <= LONGEST_LIST;
                for element in list.elements {
                    match layout::part_of(self.view, ty, list, element.index) {
                        Some((offset, part)) if is_short && element.count == 1 => {
                            let start = address::advance(start, offset as i64);
                            self.nested(span, (), |this| {
                                this.initialize_part(start, part, element.value, span)
                            });
                        }
                        _ => {
                            self.evaluate_all(element.value);
                            if is_short {
                                forget(self);
                            }
                        }
                    }
                }
                if !is_short {
                    forget(self);
                }
            }
            ExprKind::StringLiteral(_) | ExprKind::DesignatedInitUpdate { .. } => {
                self.evaluate_all(value);
                forget(self);
            }
            _ => {
                let value = self.value(value);
                let ty = self.view.types.unqualified(ty);
                self.store(&Place::Memory(Memory::at(Operand::Number(start), ty, span)), value);
            }
        }
    }

    /// Evaluates an initializer for its accesses alone.
    fn evaluate_all(&mut self, value: &'a Expr<'a>) {
        self.nested(value.span, (), |this| match &value.without_parens().kind {
            ExprKind::InitList(list) => {
                list.elements.iter().for_each(|it| this.evaluate_all(it.value))
            }
            ExprKind::DesignatedInitUpdate { base, updater } => {
                [base, updater].into_iter().for_each(|part| this.evaluate_all(part));
            }
            _ => _ = this.value(value),
        });
    }

    /// The value of a vector's or a scalar's list.
    pub(super) fn list_value(&mut self, expr: &'a Expr<'a>, list: &'a InitList<'a>) -> Operand {
        let types = self.view.types;
        let Some((_, count)) = types.vector(expr.ty) else {
            return list.elements.first().map_or(Operand::Number(0), |it| self.value(it.value));
        };
        let (is_short, mut next) = (self.integer(expr.ty).is_some(), 0);
        let mut vector = Operand::Number(0);
        for element in list.elements {
            let part = self.value(element.value);
            let width = types.vector(element.value.ty).map(|it| it.1 as u8);
            for lane in 0..width.filter(|_| is_short).unwrap_or(1) {
                let component = match width {
                    Some(_) if is_short => self.extract(part, element.value.ty, lane),
                    _ => part,
                };
                vector = self.insert(vector, (next, count), component, is_short);
                next = next.wrapping_add(1);
            }
        }
        vector
    }
}
