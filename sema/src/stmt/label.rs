//! Labels, which have function scope unless GNU's `__label__` confines them to a block.

use rcfe_ast::syntax::{Attributes, Name};
use rcfe_ast::{Decl, DeclId, DeclKind, Type};
use rcfe_base::{Location, Span, Symbol, closest, messages};
use rustc_hash::FxHashMap;

use super::CurrentFunction;
use super::jump::Region;
use crate::Sema;
use crate::attribute::AttributeList;

messages! {
    UNDEFINED: Error "this function has no label `{}`";
    REDEFINED: Error "the label `{}` is already defined";
    OUTSIDE_FUNCTION: Error "the address of a label can be taken only inside a function";
}

pub(super) struct Label {
    pub(super) decl: DeclId,
    /// Where it is defined; `None` until then.
    pub(super) region: Option<Region>,
    pub(super) is_address_taken: bool,
    /// Whether `__label__` declares it.
    is_local: bool,
}

#[derive(Default)]
pub(super) struct Labels {
    pub(super) all: Vec<Label>,
    by_name: FxHashMap<Symbol, usize>,
    /// What each `__label__` in scope hides.
    hidden: Vec<(Symbol, Option<usize>)>,
}

impl Labels {
    pub(super) fn mark(&self) -> usize {
        self.hidden.len()
    }

    pub(super) fn undo(&mut self, mark: usize) {
        while self.hidden.len() > mark
            && let Some((name, outer)) = self.hidden.pop()
        {
            match outer {
                Some(outer) => self.by_name.insert(name, outer),
                None => self.by_name.remove(&name),
            };
        }
    }
}

impl<'a> Sema<'_, 'a> {
    fn new_label(&mut self, name: Symbol, at: Location, is_local: bool) -> usize {
        let decl =
            self.decls.add(Decl::new(DeclKind::Label, Some(name), at, at.into(), Type::VOID));
        self.log_use(at, decl);
        let labels = &mut self.current_function().labels;
        labels.all.push(Label { decl, region: None, is_address_taken: false, is_local });
        labels.by_name.insert(name, labels.all.len() - 1);
        labels.all.len() - 1
    }

    /// The index of the label that `name` denotes here. Its first mention declares it.
    pub(super) fn label_index(&mut self, name: Symbol, at: Location) -> usize {
        let known = self.current_function().labels.by_name.get(&name).copied();
        let Some(index) = known else { return self.new_label(name, at, false) };
        let decl = self.current_function().labels.all[index].decl;
        self.log_use(at, decl);
        index
    }

    pub(super) fn use_label(&mut self, index: usize) -> DeclId {
        let decl = self.current_function().labels.all[index].decl;
        self.decls[decl].is_referenced = true;
        decl
    }

    pub(super) fn declare_local_labels(&mut self, names: &[Name]) -> &'a [DeclId] {
        let session = self.session;
        session.alloc_slice(names.iter().map(|name| {
            let labels = &mut self.current_function().labels;
            labels.hidden.push((name.symbol, labels.by_name.get(&name.symbol).copied()));
            let index = self.new_label(name.symbol, name.location, true);
            self.current_function().labels.all[index].decl
        }))
    }

    pub(super) fn define_label(
        &mut self,
        name: Symbol,
        span: Span,
        attributes: Attributes<'a>,
    ) -> DeclId {
        let index = self.label_index(name, span.first);
        let function = self.current_function();
        let label = &mut function.labels.all[index];
        let decl = label.decl;
        if label.region.is_some() {
            let diagnostic = REDEFINED.with(span.first, &[&self.session.name(name)]);
            self.report(diagnostic.also(self.decls[decl].location, "first defined here"));
            return decl;
        }
        label.region = Some(function.jumps.current);
        if !label.is_local {
            (self.decls[decl].location, self.decls[decl].span) = (span.first, span.first.into());
        }
        let mut list = AttributeList::default();
        self.read_attributes(attributes, &mut list);
        self.attach_attributes(decl, &list);
        decl
    }

    /// The label of `&&name`; `None`, after an error, outside a function.
    pub(crate) fn label_address(&mut self, name: Symbol, at: Location) -> Option<DeclId> {
        if self.function.is_none() {
            self.report(OUTSIDE_FUNCTION.at(at));
            return None;
        }
        let index = self.label_index(name, at);
        self.current_function().labels.all[index].is_address_taken = true;
        Some(self.use_label(index))
    }

    pub(super) fn check_labels(&mut self, function: &CurrentFunction) {
        /// Each suggestion looks at every label.
        const MOST_SUGGESTIONS: usize = 16;
        let labels = &function.labels.all;
        for (count, label) in labels.iter().filter(|label| label.region.is_none()).enumerate() {
            self.decls[label.decl].is_invalid = true;
            if function.has_skipped_tokens {
                continue;
            }
            let name = self.name_of(label.decl);
            let mut diagnostic = UNDEFINED.with(self.decls[label.decl].location, &[&name]);
            let defined = labels.iter().filter(|other| other.region.is_some());
            if count < MOST_SUGGESTIONS
                && let Some(near) = closest(name, defined.map(|other| self.name_of(other.decl)))
            {
                diagnostic = diagnostic.help(format!("did you mean `{near}`?"));
            }
            self.report(diagnostic);
        }
    }
}
