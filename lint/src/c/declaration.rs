//! Functions and variables whose declarations across the unit don't add up.

use rcfe_ast::visit::{Flow, Node};
use rcfe_ast::{AttributeKind, DeclId, DeclKind, ExprKind, Linkage};
use rcfe_base::{Message, Symbol, messages};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Unit;
use crate::checker::State;

messages! {
    NO_PROTOTYPE: Off("missing-prototypes") "no earlier prototype declares `{}`, so nothing checks it against its callers in other files";
    NO_DECLARATION: Off("missing-variable-declarations") "no earlier `extern` declares `{}`, so nothing checks it against its users in other files";
    UNDEFINED_STATIC: Warning("undefined-internal") "`{}` is `static` and is used, but has no definition, so the program doesn't link";
    UNDEFINED_INLINE: Warning("undefined-inline") "`{}` is `inline` and is used, but this unit doesn't define it";
    UNNEEDED: Off("unneeded-internal-declaration") "`{}` is only named by itself or where nothing is evaluated, so it is dropped";
}

impl State<'_> {
    /// Checks that a function with external linkage has been declared for the other units.
    pub(crate) fn check_export(&self, unit: Unit<'_, '_>, id: DeclId) {
        let decl = &unit.decls[id];
        let Some(function) = unit.function(id).filter(|it| it.body.is_some()) else { return };
        if function.linkage != Linkage::External
            || function.is_kernel
            || decl.is_invalid
            || unit.name(id) == "main"
        {
            return;
        }
        let is_inline = |id| unit.function(id).is_some_and(|it| it.is_inline);
        let has_prototype = |id: DeclId| {
            unit.types.as_function(unit.decls[id].ty).is_some_and(|it| it.has_prototype)
        };
        let mut earlier = unit.decls.redeclarations(id).skip(1);
        if !earlier.find(|it| !self.local_functions.contains(it)).is_some_and(has_prototype)
            && !unit.decls.redeclarations(id).any(is_inline)
        {
            unit.warn_about_export(&NO_PROTOTYPE, id);
        }
    }
}

impl Unit<'_, '_> {
    fn warn_about_export(&self, message: &'static Message, id: DeclId) {
        let at = self.decls[id].location;
        self.warn_at(message, at, |message| {
            message.with(at, &[&self.name(id)]).help("declare it in a header, or make it `static`")
        });
    }

    /// Reports the external variables that no `extern` declares before their definition. That is the
    /// one with an initializer, or else the last tentative one (C23 6.9.3).
    pub(crate) fn warn_about_undeclared_variables(&self) {
        #[derive(Default)]
        struct Seen {
            is_declared: bool,
            is_initialized: bool,
            undeclared_definition: Option<DeclId>,
        }
        if !self.session.diagnostics.borrow().may_be_on(&NO_DECLARATION) {
            return;
        }
        let mut variables = FxHashMap::<Symbol, Seen>::default();
        for &id in self.top_level {
            let decl = &self.decls[id];
            if let (DeclKind::Variable(variable), Some(name)) = (decl.kind, decl.name)
                && variable.linkage == Linkage::External
                && !decl.is_invalid
                && let seen @ Seen { is_initialized: false, .. } =
                    variables.entry(name).or_default()
            {
                seen.is_initialized = variable.initializer.is_some();
                match seen.is_initialized || variable.storage_class.is_none() {
                    true => seen.undeclared_definition = (!seen.is_declared).then_some(id),
                    false => seen.is_declared = true,
                }
            }
        }
        let mut definitions: Vec<_> =
            variables.values().filter_map(|it| it.undeclared_definition).collect();
        definitions.sort_unstable();
        definitions.into_iter().for_each(|id| self.warn_about_export(&NO_DECLARATION, id));
    }

    /// Reports the functions that only this unit could define, and that it uses but doesn't define.
    pub(crate) fn warn_about_undefined_functions(&self) {
        let is_defined_otherwise = |it: &AttributeKind<'_>| {
            use AttributeKind::{Alias, GNUInline, IFunc, Overloadable, WeakRef};
            matches!(it, Alias(_) | IFunc(_) | WeakRef(_) | GNUInline | Overloadable)
        };
        let mut undefined: FxHashMap<Symbol, (DeclId, bool)> = FxHashMap::default();
        let mut defined = FxHashSet::default();
        for &id in self.top_level {
            let (Some(function), Some(name)) = (self.function(id), self.decls[id].name) else {
                continue;
            };
            let is_own = function.linkage == Linkage::Internal
                || function.is_inline && !self.language.gnu89_inline;
            if function.body.is_some() || is_own && self.has_attribute(id, is_defined_otherwise) {
                defined.extend((self.decls[id].previous.is_some() || is_own).then_some(name));
            } else if is_own {
                undefined.entry(name).or_insert((id, false)).1 |= self.decls[id].is_referenced;
            }
        }
        undefined.retain(|name, (_, is_referenced)| *is_referenced && !defined.contains(name));
        if undefined.is_empty() {
            return;
        }
        let needed = self.evaluated_names();
        let mut undefined: Vec<_> = undefined
            .iter()
            .filter(|(name, _)| needed.contains(name))
            .map(|(_, it)| it.0)
            .collect();
        undefined.sort_unstable();
        for id in undefined {
            let message = if self.linkage(id) == Linkage::Internal {
                &UNDEFINED_STATIC
            } else {
                &UNDEFINED_INLINE
            };
            self.report(message.with(self.decls[id].location, &[&self.name(id)]));
        }
    }

    /// `suspects` have been named under `sizeof`, or in their own definition.
    pub(crate) fn warn_about_unneeded(&self, suspects: &[DeclId]) {
        let is_candidate = |&&id: &&DeclId| {
            self.linkage(id) == Linkage::Internal
                && self.is_enabled(&UNNEEDED, self.decls[id].location)
                && !self.is_kept(id)
        };
        let mut suspects: Vec<_> = suspects.iter().filter(is_candidate).copied().collect();
        if suspects.is_empty() {
            return;
        }
        suspects.sort_unstable();
        let mut settled = self.evaluated_names();
        for id in suspects {
            if self.decls[id].name.is_some_and(|name| settled.insert(name)) {
                self.report(UNNEEDED.with(self.decls[id].location, &[&self.name(id)]));
            }
        }
    }

    /// The names with linkage that code or data outside their own definition really uses.
    fn evaluated_names(&self) -> FxHashSet<Symbol> {
        let mut names = FxHashSet::default();
        for &owner in self.top_level {
            let is_function = self.function(owner).is_some();
            self.finds(owner, |node| {
                let Node::Expr(expr) = node else { return Flow::Descend };
                match expr.kind {
                    _ if self.is_fixed_query(expr) => return Flow::Skip,
                    ExprKind::DeclRef(id)
                        if !(is_function && id == owner) && self.linkage(id) != Linkage::None =>
                    {
                        names.extend(self.decls[id].name);
                    }
                    _ => {}
                }
                Flow::Descend
            });
        }
        for attribute in self.decls.iter().flat_map(|(_, decl)| decl.attributes) {
            if let AttributeKind::Cleanup(function) = attribute.kind {
                names.extend(self.decls[function].name);
            }
        }
        names
    }
}
