//! Scopes (C23 6.2.1) as an undo log over bindings indexed by symbol.
//!
//! Each name has its innermost binding at hand. Binding it anew logs the one that it hides, and
//! closing a scope replays the log backwards.

use rcfe_ast::DeclId;
use rcfe_base::{Symbol, SymbolMap};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ScopeKind {
    File,
    Prototype,
    /// A function's parameters and the outermost block of its body.
    Function,
    Block,
}

/// The name spaces that have scopes (C23 6.2.3). Members and labels are kept elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Namespace {
    Ordinary,
    Tag,
}

#[derive(Clone, Copy)]
struct Binding {
    decl: DeclId,
    depth: u32,
}

struct Hidden {
    namespace: Namespace,
    name: Symbol,
    binding: Option<Binding>,
}

#[derive(Default)]
pub(crate) struct Scopes {
    ordinary: SymbolMap<Option<Binding>>,
    /// Few of the symbols are tags.
    tags: FxHashMap<Symbol, Option<Binding>>,
    log: Vec<Hidden>,
    /// The scopes inside the file's, each with the length of the log when it opened.
    open: Vec<(ScopeKind, usize)>,
}

impl Scopes {
    #[inline]
    fn binding(&self, namespace: Namespace, name: Symbol) -> Option<Binding> {
        match namespace {
            Namespace::Ordinary => self.ordinary.get(name),
            Namespace::Tag => *self.tags.get(&name)?,
        }
    }

    #[inline]
    fn slot(&mut self, namespace: Namespace, name: Symbol) -> &mut Option<Binding> {
        match namespace {
            Namespace::Ordinary => self.ordinary.entry(name),
            Namespace::Tag => self.tag_slot(name),
        }
    }

    #[inline(never)]
    fn tag_slot(&mut self, name: Symbol) -> &mut Option<Binding> {
        self.tags.entry(name).or_default()
    }

    #[inline]
    pub(crate) fn open(&mut self, kind: ScopeKind) {
        self.open.push((kind, self.log.len()));
    }

    #[inline]
    pub(crate) fn close(&mut self) {
        if let Some((_, mark)) = self.open.pop()
            && self.log.len() > mark
        {
            self.undo(mark);
        }
    }

    #[inline(never)]
    fn undo(&mut self, mark: usize) {
        while self.log.len() > mark
            && let Some(hidden) = self.log.pop()
        {
            *self.slot(hidden.namespace, hidden.name) = hidden.binding;
        }
    }

    pub(crate) fn kind(&self) -> ScopeKind {
        self.open.last().map_or(ScopeKind::File, |&(kind, _)| kind)
    }

    /// How many scopes are open inside the file's.
    pub(crate) fn depth(&self) -> u32 {
        self.open.len() as u32
    }

    /// The innermost declaration of an ordinary identifier.
    #[inline]
    pub(crate) fn ordinary(&self, name: Symbol) -> Option<DeclId> {
        self.innermost(Namespace::Ordinary, name)
    }

    #[inline]
    pub(crate) fn innermost(&self, namespace: Namespace, name: Symbol) -> Option<DeclId> {
        self.binding(namespace, name).map(|binding| binding.decl)
    }

    /// The declaration of `name` in the current scope itself.
    #[inline]
    pub(crate) fn current(&self, namespace: Namespace, name: Symbol) -> Option<DeclId> {
        let binding = self.binding(namespace, name)?;
        (binding.depth == self.depth()).then_some(binding.decl)
    }

    #[inline]
    pub(crate) fn bind(&mut self, namespace: Namespace, name: Symbol, decl: DeclId) {
        let depth = self.depth();
        let binding = self.slot(namespace, name).replace(Binding { decl, depth });
        if depth > 0 {
            self.log.push(Hidden { namespace, name, binding });
        }
    }

    /// Binds a predeclared name in the file scope, whatever scope is open.
    pub(crate) fn bind_at_file_scope(&mut self, name: Symbol, decl: DeclId) {
        self.bind_in_file(Namespace::Ordinary, name, decl);
    }

    pub(crate) fn bind_in_file(&mut self, namespace: Namespace, name: Symbol, decl: DeclId) {
        *self.file_slot(namespace, name) = Some(Binding { decl, depth: 0 });
    }

    /// The file scope's declaration of an ordinary identifier, whatever hides it.
    pub(crate) fn at_file_scope(&mut self, name: Symbol) -> Option<DeclId> {
        self.file_slot(Namespace::Ordinary, name).map(|binding| binding.decl)
    }

    fn file_slot(&mut self, namespace: Namespace, name: Symbol) -> &mut Option<Binding> {
        let is_hidden = self.binding(namespace, name).is_some_and(|binding| binding.depth > 0);
        let hides = |hidden: &Hidden| hidden.name == name && hidden.namespace == namespace;
        match is_hidden.then(|| self.log.iter().position(hides)).flatten() {
            Some(outermost) => &mut self.log[outermost].binding,
            None => self.slot(namespace, name),
        }
    }

    /// What the current scope declares, so that a function's body can take over its prototype's.
    pub(crate) fn declared(&self) -> impl Iterator<Item = (Namespace, Symbol, DeclId)> {
        let mark = self.open.last().map_or(0, |&(_, mark)| mark);
        self.log[mark..].iter().filter_map(|&Hidden { namespace, name, .. }| {
            Some((namespace, name, self.innermost(namespace, name)?))
        })
    }

    /// Every visible ordinary identifier, for suggestions, in the order of their declarations.
    pub(crate) fn visible(&self) -> Vec<DeclId> {
        let bindings = self.ordinary.iter();
        let mut decls: Vec<_> = bindings.filter_map(|(_, binding)| Some(binding?.decl)).collect();
        decls.sort_unstable();
        decls
    }
}
