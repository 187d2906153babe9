//! What is declared at a place. The tree's spans answer that, so it holds in code with errors too.

use rcfe_ast::visit::{Flow, Visitor};
use rcfe_ast::{Decl, DeclId, DeclKind, Stmt, StmtKind};
use rcfe_base::{Location, SourceMap, Span};
use rcfe_lexer::MentionKind;
use rustc_hash::FxHashMap;

use crate::{EntityId, EntityKind, FileId, Index};

impl Index<'_, '_> {
    /// The entities in scope, each before those that it hides: macros, then from the innermost
    /// block outwards. Members and labels are not among them.
    pub(super) fn visible(self, file: FileId, offset: u32) -> Vec<EntityId> {
        let (sources, cursor) = (&self.tree.sources, self.cursor(file, offset));
        let is_earlier = |at: Location| sources.order(at, cursor).is_lt();
        let mut macros = FxHashMap::default();
        let mentions = &self.recording.preprocessor.mentions;
        for mention in &mentions[..mentions.partition_point(|it| is_earlier(it.location))] {
            match mention.kind {
                MentionKind::Define => _ = macros.insert(mention.name, mention.definition),
                MentionKind::Undefine => _ = macros.remove(&mention.name),
                MentionKind::Test => {}
            }
        }
        let macros = macros.into_values().filter_map(|it| self.names().of_macro[it? as usize]);
        let mut visible: Vec<_> = macros.collect();
        visible.sort_unstable();

        if let Some(function) = self.function_being_written(file, offset) {
            let mut locals = Locals { sources, cursor, function, found: Vec::new() };
            self.host.visit(function, &mut locals);
            visible.extend(locals.found.iter().rev().filter_map(|&decl| self.entity_of(decl)));
        }
        let is_global = |&(id, entity): &(EntityId, &crate::Entity<'_>)| {
            !matches!(entity.kind, EntityKind::Member | EntityKind::Macro)
                && entity.declaration.is_some()
                && !self.is_local(id)
                && is_earlier(entity.location)
        };
        visible.extend(self.entities().filter(is_global).map(|(id, _)| id));
        visible
    }

    /// The function around an offset, or one before it whose closing brace may be missing.
    pub(super) fn function_being_written(self, file: FileId, offset: u32) -> Option<DeclId> {
        let (extent, function) = self.function_before(file, offset)?;
        let is_damaged = self.tree.damaged.binary_search(&function).is_ok();
        (offset < extent.end || is_damaged).then_some(function)
    }

    fn cursor(self, file: FileId, offset: u32) -> Location {
        let inclusion = self.first_inclusion(file);
        inclusion.start.advance(offset.min(inclusion.text.len() as u32))
    }
}

struct Locals<'u, 'a> {
    sources: &'u SourceMap<'a>,
    cursor: Location,
    function: DeclId,
    found: Vec<DeclId>,
}

impl Locals<'_, '_> {
    /// Enters a scope unless it has closed before the cursor.
    fn enter_scope(&self, span: Span, is_braced: bool) -> Flow {
        let end = self.sources.expansion_span(span.last).last;
        let place = self.sources.file_offset(end);
        let last = place.and_then(|(file, at)| self.sources.file(file).text.get(at as usize));
        // The parser puts a brace that it has made up on the last token that it read.
        let is_closed = !is_braced || span.last.is_in_macro() || last == Some(&b'}');
        if is_closed && self.sources.order(end, self.cursor).is_lt() {
            Flow::Skip
        } else {
            Flow::Descend
        }
    }
}

impl<'a> Visitor<'a> for Locals<'_, 'a> {
    fn enter_decl(&mut self, id: DeclId, decl: &Decl<'a>) -> Flow {
        if id == self.function {
            return Flow::Descend;
        }
        if !matches!(decl.kind, DeclKind::Field(_) | DeclKind::Label)
            && self.sources.order(decl.location, self.cursor).is_lt()
        {
            self.found.push(id);
        }
        match decl.kind {
            DeclKind::Function(_) => Flow::Skip,
            DeclKind::Block(_) => self.enter_scope(decl.span, true),
            _ => Flow::Descend,
        }
    }

    fn enter_stmt(&mut self, stmt: &'a Stmt<'a>) -> Flow {
        match &stmt.kind {
            StmtKind::Compound(_) => self.enter_scope(stmt.span, true),
            StmtKind::For(it) => {
                self.enter_scope(stmt.span, matches!(it.body.kind, StmtKind::Compound(_)))
            }
            _ => Flow::Descend,
        }
    }
}
