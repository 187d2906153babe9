//! The schema of `clang -Xclang -ast-dump=json`.

mod comment;
mod decl;
mod expr;
mod location;
mod scope;
mod types;

use std::fmt;
use std::io::{self, Write};

use rcfe_ast::attribute::AttributeForm;
use rcfe_ast::comment::Comments;
use rcfe_ast::visit::Node;
use rcfe_ast::{Attribute, DeclId, Speller, Stmt, StmtKind, Tree, Type};
use rcfe_base::{Location, Span};
use rustc_hash::FxHashMap;

use crate::item::{Children, Item, gap_name};
use crate::json::Members;
use crate::stream::{self, Entry};

type Plan<'a> = stream::Plan<Item<'a>>;

/// Writes the tree as `clang -Xclang -ast-dump=json` does, but without indentation.
pub fn write_clang_json(tree: &Tree<'_>, output: &mut dyn Write) -> io::Result<()> {
    let mut writer = Writer {
        tree,
        speller: Speller::for_tree(tree),
        comments: Comments::new(tree),
        locations: location::Locations::new(tree),
        scopes: scope::Scopes::new(tree),
        spelled_types: FxHashMap::default(),
        nodes: 0,
    };
    stream::write(Item::Unit, output, |item, plan| writer.describe(item, plan))
}

/// Clang's ids are addresses. These are the same in every run, and their low bits keep declarations,
/// types and other nodes apart.
#[derive(Clone, Copy)]
struct Id(usize);

impl From<DeclId> for Id {
    fn from(decl: DeclId) -> Self {
        Self(decl.index() << 2 | 1)
    }
}

impl From<Type> for Id {
    fn from(ty: Type) -> Self {
        Self(ty.index() << 2 | 2)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\"{:#x}\"", self.0)
    }
}

struct Writer<'t, 'a> {
    tree: &'t Tree<'a>,
    speller: Speller<'t, 'a>,
    comments: Comments<'t, 'a>,
    locations: location::Locations<'t, 'a>,
    scopes: scope::Scopes,
    spelled_types: FxHashMap<Type, String>,
    nodes: usize,
}

impl<'a> Writer<'_, 'a> {
    fn describe(&mut self, item: Item<'a>, plan: &mut Plan<'a>) {
        let mut children = match item {
            Item::Node(node) => Children::of(self.tree, node, plan.may_copy()),
            _ => Children::default(),
        };
        let (entries, may_copy, count) =
            (&mut children.entries, plan.may_copy(), plan.repeat_count);
        let json = plan.text().raw('{');
        match item {
            Item::Unit => {
                self.start(json, "TranslationUnitDecl", Some(Location::NONE), Span::NONE);
                entries.extend(self.tree.top_level.iter().map(|&decl| Item::entry(decl)));
            }
            Item::Node(Node::Decl(decl)) => self.decl(json, decl, entries),
            Item::Node(Node::Stmt(stmt)) => self.stmt(json, stmt),
            Item::Node(Node::Expr(expr)) => self.expr(json, expr, entries),
            Item::Node(Node::Attribute(attribute)) => self.attribute(json, attribute),
            Item::Gap { ty, is_kept } => {
                self.start(json, gap_name(is_kept), None, Span::NONE);
                self.qual_type(json, "type", ty).string("valueCategory", "prvalue");
            }
            Item::Comment(comment) => self.comment(json, *comment, entries),
            Item::Type(ty) => self.type_node(json, ty, entries),
            Item::Association { ty, value, is_selected } => {
                // Clang gives it no kind, and so the `clang-ast` crate can't read clang's own.
                json.string("kind", "AssociationType");
                json.string("associationKind", if ty.is_some() { "case" } else { "default" });
                json.flag("selected", is_selected);
                entries.extend(ty.map(|ty| Item::Type(ty).into()));
                entries.push(Item::entry(value));
            }
            Item::Capture(variable) => {
                json.string("kind", "Capture");
                self.decl_reference(json, "var", variable);
            }
            _ => {}
        }
        if count > 1 {
            json.value("repeatCount", count);
        }
        entries.retain(|entry| may_copy || !entry.is_copy());
        // Clang puts a list's elements under the key of its filler.
        let key = if children.filler.is_some() { "array_filler" } else { "inner" };
        if children.filler.is_some() || !children.entries.is_empty() {
            json.key(key);
            plan.list(children.filler.map(Entry::from).into_iter().chain(children.entries));
        }
        plan.text().push('}');
    }

    /// The members that begin a node which nothing refers to.
    fn start(&mut self, json: &mut String, kind: &str, at: Option<Location>, span: Span) {
        self.nodes += 1;
        self.start_with_id(json, Id(self.nodes << 2), kind, at, span);
    }

    fn start_with_id(
        &mut self,
        json: &mut String,
        id: Id,
        kind: &str,
        at: Option<Location>,
        span: Span,
    ) {
        json.value("id", id).string("kind", kind);
        if let Some(at) = at {
            self.locations.write(json, "loc", at);
        }
        json.key("range").push('{');
        self.locations.write(json, "begin", span.first);
        self.locations.write(json, "end", span.last);
        json.push('}');
    }

    fn name(&self, decl: DeclId) -> Option<&'a str> {
        self.tree.decls[decl].name.map(|name| self.tree.symbols.name(name))
    }

    fn stmt(&mut self, json: &mut String, stmt: &Stmt<'a>) {
        self.start(json, stmt.kind.schema_name(), None, stmt.span);
        match &stmt.kind {
            StmtKind::If(it) => json.flag("hasElse", it.otherwise.is_some()),
            StmtKind::Case(case) => json.flag("isGNURange", case.last.is_some()),
            StmtKind::Label { label, .. } => {
                json.optional("name", self.name(*label)).value("declId", Id::from(*label))
            }
            StmtKind::Goto(label) => json.value("targetLabelDeclId", Id::from(*label)),
            _ => json,
        };
    }

    fn attribute(&mut self, json: &mut String, attribute: &Attribute<'a>) {
        self.start(json, attribute.kind.clang_name(), None, attribute.span);
        json.flag("inherited", attribute.is_inherited)
            .flag("implicit", attribute.form == AttributeForm::Implicit);
        // Under a key of their own, since some have the names of a node's members.
        let arguments = crate::attribute::arguments(self.tree, attribute);
        let arguments: serde_json::Value = arguments.collect();
        if arguments.as_object().is_some_and(|members| !members.is_empty()) {
            json.value("arguments", arguments);
        }
    }
}
