//! Declarations that nothing uses.

use rcfe_ast::visit::{Flow, Node, Visitor, Walker};
use rcfe_ast::{
    ArraySize, AttributeKind, DeclId, DeclKind, Expr, ExprKind, Linkage, Qualifiers, Type, TypeKind,
};
use rcfe_base::{Message, messages};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Unit;
use crate::checker::Checker;

messages! {
    UNUSED_VARIABLE: Off("unused-variable") "variable `{}` is never used";
    UNUSED_CONSTANT: Off("unused-const-variable") "constant `{}` is never used";
    UNUSED_PARAMETER: Off("unused-parameter") "parameter `{}` is never used";
    UNUSED_FUNCTION: Off("unused-function") "function `{}` is never used";
    UNUSED_LABEL: Off("unused-label") "nothing jumps to the label `{}`";
    UNUSED_TYPEDEF: Off("unused-local-typedef") "typedef `{}` is never used";
    UNREAD_VARIABLE: Off("unused-but-set-variable") "variable `{}` is assigned to, but never read";
    UNREAD_PARAMETER: Off("unused-but-set-parameter") "parameter `{}` is assigned to, but never read";
}

/// How often a variable is named.
#[derive(Clone, Copy, Default)]
pub(crate) struct Uses {
    all: u32,
    /// Those that do no more than give it a value.
    assignments: u32,
}

impl<'a> Checker<'_, 'a> {
    /// `None` for what an earlier declaration at file scope declares.
    #[inline]
    fn uses_of(&mut self, decl: DeclId) -> Option<&mut Uses> {
        self.state.uses.get_mut(decl.index().wrapping_sub(self.state.earlier_decls))
    }

    #[inline]
    pub(crate) fn count_use(&mut self, decl: DeclId) {
        if let Some(uses) = self.uses_of(decl) {
            uses.all += 1;
        }
        if self.is_unevaluated && decl.index() < self.state.earlier_decls || decl == self.returning
        {
            self.state.perhaps_unneeded.push(decl);
        }
    }

    /// An assignment whose value is discarded doesn't read its target, not even `n += 1`.
    #[inline]
    pub(crate) fn count_assignment(&mut self, discarded: &Expr<'a>) {
        use rcfe_ast::UnaryOperator::*;
        let (target, is_update) = match &discarded.kind {
            ExprKind::Binary { operator: rcfe_ast::BinaryOperator::Assign, left, .. } => {
                (&**left, false)
            }
            ExprKind::CompoundAssign(it) => (&*it.left, true),
            ExprKind::Unary {
                operator: PreIncrement | PreDecrement | PostIncrement | PostDecrement,
                operand,
            } => (&**operand, true),
            _ => return,
        };
        if let ExprKind::DeclRef(decl) = target.kind
            && !(is_update && self.unit.types.qualifiers(target.ty).contains(Qualifiers::VOLATILE))
            && let Some(uses) = self.uses_of(decl)
        {
            uses.assignments += 1;
        }
    }

    pub(crate) fn check_unused_locals(&mut self, owner: DeclId) {
        let unit = self.unit;
        let parameters = match unit.decls[owner].kind {
            _ if unit.has_attribute(owner, |it| matches!(it, AttributeKind::Naked)) => &[],
            DeclKind::Function(function) => function.parameters,
            _ => &[],
        };
        let locals = std::mem::take(&mut self.state.locals);
        let mut has_counted_types = false;
        for &id in parameters.iter().chain(&locals) {
            let decl = &unit.decls[id];
            let message = match (decl.kind, decl.is_referenced) {
                (DeclKind::Variable(variable), _) if variable.linkage != Linkage::None => continue,
                (DeclKind::Variable(_), false) => &UNUSED_VARIABLE,
                (DeclKind::Parameter(_), false) => &UNUSED_PARAMETER,
                (DeclKind::Label, false) => &UNUSED_LABEL,
                (DeclKind::Typedef, false) => &UNUSED_TYPEDEF,
                _ if !self.is_only_assigned(id) => continue,
                (DeclKind::Variable(_), true) => &UNREAD_VARIABLE,
                (DeclKind::Parameter(_), true) => &UNREAD_PARAMETER,
                _ => continue,
            };
            if !unit.is_enabled(message, decl.location) || unit.may_go_unused(id) {
                continue;
            }
            if decl.is_referenced && !std::mem::replace(&mut has_counted_types, true) {
                self.count_reads_in_types();
            }
            if !decl.is_referenced || self.is_only_assigned(id) {
                unit.report_unused(message, id);
            }
        }
        self.state.locals = locals;
    }

    fn is_only_assigned(&mut self, decl: DeclId) -> bool {
        self.uses_of(decl).is_some_and(|uses| uses.all > 0 && uses.all == uses.assignments)
    }

    /// Counts the uses in `typeof` and in array sizes, which are no children of any node.
    fn count_reads_in_types(&mut self) {
        struct Named(Vec<DeclId>);
        impl<'a> Visitor<'a> for Named {
            fn enter_expr(&mut self, expr: &'a Expr<'a>) -> Flow {
                if let ExprKind::DeclRef(decl) = expr.kind {
                    self.0.push(decl);
                }
                Flow::Descend
            }
        }
        let (types, mut uses) = (self.unit.types, Named(Vec::new()));
        for ty in types.all().skip(self.state.earlier_types) {
            if let TypeKind::TypeOfExpr { operand, .. }
            | TypeKind::Array { size: ArraySize::Variable(operand), .. } = types.written_kind(ty)
            {
                Walker::default().walk(self.unit.decls, types, Node::Expr(operand.0), &mut uses);
            }
        }
        uses.0.into_iter().for_each(|decl| self.count_use(decl));
    }
}

impl Unit<'_, '_> {
    fn report_unused(&self, message: &'static Message, decl: DeclId) {
        let warning = message.with(self.decls[decl].location, &[&self.name(decl)]);
        self.report(warning.help("remove it, or mark it `__attribute__((unused))`"));
    }

    fn may_go_unused(&self, id: DeclId) -> bool {
        let decl = &self.decls[id];
        let is_variable = matches!(decl.kind, DeclKind::Variable(_));
        decl.name.is_none()
            || decl.is_invalid
            || decl.is_implicit
            || self.has_attribute(id, |it| {
                matches!(it, AttributeKind::Unused(_) | AttributeKind::Cleanup(_))
            })
            || (is_variable && self.has_attribute(id, |it| matches!(it, AttributeKind::Used)))
            // A name that says it is unused, as C++26 has it.
            || self.name(id) == "_"
            || (decl.is_referenced
                && self.has_attribute(id, |it| matches!(it, AttributeKind::Blocks(_))))
            || (is_variable && self.is_marked_unused(decl.ty))
    }

    /// `unused` on a typedef or a tag speaks for the variables of that type.
    fn is_marked_unused(&self, ty: Type) -> bool {
        let kinds =
            [self.types.written_kind(ty), self.types.kind(self.types.innermost_element(ty))];
        let mut declarations = kinds.into_iter().filter_map(|kind| match kind {
            TypeKind::Typedef { decl, .. } => Some(decl),
            TypeKind::Record(id) => self.types.record(id).decl,
            TypeKind::Enum(id) => self.types.enumeration(id).decl,
            _ => None,
        });
        declarations
            .any(|decl| self.has_attribute(decl, |it| matches!(it, AttributeKind::Unused(_))))
    }

    pub(crate) fn warn_about_unused_statics(&self) {
        let is_suspect = |&id: &DeclId| {
            self.linkage(id) == Linkage::Internal
                && !self.decls[id].is_referenced
                && self.is_enabled(self.unused_static_message(id), self.decls[id].location)
        };
        if !self.top_level.iter().any(is_suspect) {
            return;
        }
        // By name, which at file scope tells entities apart unless they are overloaded.
        let mut unused = FxHashMap::default();
        let mut used = FxHashSet::default();
        for (id, decl) in self.decls.iter() {
            let (linkage, is_definition) = match decl.kind {
                DeclKind::Function(it) => (it.linkage, it.body.is_some()),
                DeclKind::Variable(it) => (it.linkage, it.initializer.is_some()),
                _ => continue,
            };
            for attribute in decl.attributes {
                if let AttributeKind::Alias(target)
                | AttributeKind::IFunc(target)
                | AttributeKind::WeakRef(target) = attribute.kind
                {
                    used.insert(target.as_bytes());
                }
            }
            let (Linkage::Internal, Some(name)) = (linkage, decl.name) else { continue };
            let name = self.symbols.bytes(name);
            if decl.is_referenced || self.is_kept(id) {
                used.insert(name);
            } else if is_definition || !unused.contains_key(&name) {
                unused.insert(name, id);
            }
        }
        let mut unused: Vec<_> =
            unused.into_iter().filter(|(name, _)| !used.contains(name)).map(|(_, id)| id).collect();
        unused.sort_unstable();
        for id in unused {
            let message = self.unused_static_message(id);
            if self.is_enabled(message, self.decls[id].location) {
                self.report_unused(message, id);
            }
        }
    }

    fn unused_static_message(&self, id: DeclId) -> &'static Message {
        let decl = &self.decls[id];
        match decl.kind {
            DeclKind::Function(_) => &UNUSED_FUNCTION,
            _ if self.types.qualifiers(decl.ty).contains(Qualifiers::CONST) => &UNUSED_CONSTANT,
            _ => &UNUSED_VARIABLE,
        }
    }

    /// Whether a declaration with internal linkage has a purpose though nothing names it. A header
    /// offers its variables and inline functions to many files, and each takes what it needs.
    pub(crate) fn is_kept(&self, id: DeclId) -> bool {
        use AttributeKind::{Alias, Constructor, Destructor, Unused, Used, WeakRef};
        let decl = &self.decls[id];
        let is_in_header = || self.is_in_header(decl.location);
        self.has_attribute(id, |it| {
            matches!(it, Unused(_) | Used | Constructor(_) | Destructor(_) | Alias(_) | WeakRef(_))
        }) || match decl.kind {
            DeclKind::Function(function) => function.is_inline && is_in_header(),
            _ => is_in_header(),
        }
    }
}
