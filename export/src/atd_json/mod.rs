//! The standard JSON form of Infer's Clang AST. A node is `["Tag",[members...]]`, and nodes refer to
//! one another by integer pointers, which are numbered at their first mention.

mod decl;
mod expr;
mod name;
mod types;

use std::collections::VecDeque;
use std::io::{self, Write};

use rcfe_ast::attribute::VisibilityKind;
use rcfe_ast::comment::{Comment, Comments};
use rcfe_ast::visit::Node;
use rcfe_ast::{Attribute, AttributeKind, DeclId, Speller, Stmt, StmtKind, Tree, Type};
use rcfe_base::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::item::{Children, Item, gap_name};
use crate::json::Members;
use crate::stream::{self, Entry};

type Plan<'a> = stream::Plan<Item<'a>>;

const UNIT_POINTER: u64 = 1;

/// Writes the tree as Infer's clang plugin does.
pub fn write_atd_json(tree: &Tree<'_>, output: &mut dyn Write) -> io::Result<()> {
    let mut writer = Writer {
        tree,
        speller: Speller::for_tree(tree),
        comments: Comments::new(tree),
        links: decl::Links::new(tree),
        owners: name::Owners::new(tree),
        pointers: FxHashMap::default(),
        last_pointer: UNIT_POINTER,
        written: FxHashSet::default(),
        mentioned_decls: VecDeque::new(),
        mentioned_types: VecDeque::new(),
        types: String::new(),
    };
    stream::write(Item::Unit, output, |item, plan| writer.describe(item, plan))
}

/// What a pointer stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Referent {
    Decl(DeclId),
    /// Without qualifiers.
    Type(Type),
    /// The statement that defines a label.
    Label(DeclId),
    /// Any other statement, an expression or an attribute.
    Address(usize),
    /// The one `NullStmt` that stands for every absent child.
    Absent,
}

impl From<Node<'_>> for Referent {
    fn from(node: Node<'_>) -> Self {
        match node {
            Node::Decl(decl) => Self::Decl(decl),
            Node::Stmt(&Stmt { kind: StmtKind::Label { label, .. }, .. }) => Self::Label(label),
            Node::Stmt(stmt) => Self::Address(std::ptr::from_ref(stmt).addr()),
            Node::Expr(expr) => Self::Address(std::ptr::from_ref(expr).addr()),
            Node::Attribute(attribute) => Self::Address(std::ptr::from_ref(attribute).addr()),
            _ => Self::Absent,
        }
    }
}

struct Writer<'t, 'a> {
    tree: &'t Tree<'a>,
    speller: Speller<'t, 'a>,
    comments: Comments<'t, 'a>,
    links: decl::Links,
    owners: name::Owners,
    pointers: FxHashMap<Referent, u64>,
    last_pointer: u64,
    written: FxHashSet<DeclId>,
    mentioned_decls: VecDeque<DeclId>,
    mentioned_types: VecDeque<Type>,
    /// The nodes of the types, each with a comma after it. They end the document.
    types: String,
}

impl<'a> Writer<'_, 'a> {
    fn describe(&mut self, item: Item<'a>, plan: &mut Plan<'a>) {
        match item {
            Item::Unit => return self.start_unit(plan),
            Item::Remainder => return self.remainder(plan),
            Item::Node(Node::Decl(decl)) => self.decl(decl, plan),
            Item::Node(Node::Stmt(stmt)) => self.stmt(stmt, plan),
            Item::Node(Node::Expr(expr)) => self.expr(expr, plan),
            Item::Node(Node::Attribute(attribute)) => self.attribute(attribute, plan.text()),
            Item::Comment(comment) => self.comment(*comment, plan),
            Item::Gap { ty, is_kept } => {
                let pointer = self.fresh_pointer();
                self.start_stmt(gap_name(is_kept), pointer, Span::NONE, Vec::new(), plan);
                self.qual_type(plan.text().raw(",{").key("qual_type"), ty).push('}');
            }
            _ => {
                let pointer = self.pointer(Referent::Absent);
                self.start_stmt("NullStmt", pointer, Span::NONE, Vec::new(), plan);
            }
        }
        plan.text().push_str("]]");
    }

    fn fresh_pointer(&mut self) -> u64 {
        self.last_pointer += 1;
        self.last_pointer
    }

    fn pointer(&mut self, referent: impl Into<Referent>) -> u64 {
        let referent = referent.into();
        if let Some(&pointer) = self.pointers.get(&referent) {
            return pointer;
        }
        match referent {
            Referent::Decl(decl) => self.mentioned_decls.push_back(decl),
            Referent::Type(ty) => self.mentioned_types.push_back(ty),
            _ => {}
        }
        let pointer = self.fresh_pointer();
        self.pointers.insert(referent, pointer);
        pointer
    }

    /// Opens a node and the record that is its first member.
    fn start<'j>(
        &self,
        json: &'j mut String,
        tag: &str,
        pointer: (&str, u64),
        span: Span,
    ) -> &'j mut String {
        json.raw('[').quoted(tag).raw(",[{").value(pointer.0, pointer.1).key("source_range");
        for (before, location) in [('[', span.first), (',', span.last)] {
            json.raw(before).push('{');
            let sources = &self.tree.sources;
            if let Some(at) = sources.position(sources.expansion_span(location).first) {
                json.string("file", at.file).value("line", at.line).value("column", at.column);
            }
            json.push('}');
        }
        json.raw(']')
    }

    fn start_unit(&mut self, plan: &mut Plan<'a>) {
        let pointer = ("pointer", UNIT_POINTER);
        self.start(plan.text(), "TranslationUnitDecl", pointer, Span::NONE).push_str("},[");
        plan.entries(self.tree.top_level.iter().map(|&decl| Item::entry(decl)));
        plan.item(Item::Remainder);
    }

    /// A builtin, or a tag that a cast declares, is in no list of declarations. So that every pointer
    /// resolves, such ones follow the file's own.
    fn remainder(&mut self, plan: &mut Plan<'a>) {
        loop {
            if let Some(ty) = self.mentioned_types.pop_front() {
                let node = self.type_node(ty);
                self.types.extend([&node, ","]);
            } else if let Some(decl) = self.mentioned_decls.pop_front() {
                if !self.written.contains(&decl) {
                    plan.text().push(',');
                    plan.item(Item::entry(decl));
                    return plan.item(Item::Remainder);
                }
            } else {
                break;
            }
        }
        let (tree, json) = (self.tree, plan.text().raw("],{},{"));
        // The built-in macros are in a file of no name.
        let mut roots = tree.sources.files().iter().filter(|file| file.included_at.is_none());
        let main = roots.find(|file| !file.name.starts_with('<'));
        json.string("input_path", main.map_or("<stdin>", |file| file.name));
        json.string("input_kind", if tree.language.is_opencl() { "IK_OpenCL" } else { "IK_C" });
        json.key("integer_type_widths").push('{');
        for (key, builtin) in types::INTEGER_TYPES {
            json.value(key, tree.types.integer_width(Type::builtin(builtin)));
        }
        json.raw('}').key("types").raw('[').raw(std::mem::take(&mut self.types));
        json.push_str(r#"["NoneType",[{"pointer":0}]]]}]]"#);
    }

    fn start_stmt(
        &mut self,
        tag: &str,
        pointer: u64,
        span: Span,
        children: Vec<Entry<Item<'a>>>,
        plan: &mut Plan<'a>,
    ) {
        let count = plan.repeat_count;
        let json = self.start(plan.text(), tag, ("pointer", pointer), span);
        if count > 1 {
            json.value("repeat_count", count);
        }
        json.push_str("},");
        plan.list(children);
    }

    fn stmt(&mut self, stmt: &'a Stmt<'a>, plan: &mut Plan<'a>) {
        let node = Node::Stmt(stmt);
        let children = match &stmt.kind {
            StmtKind::Attributed(it) => vec![Item::entry(&*it.body)],
            StmtKind::Decl(decls) => self.declared_expressions(decls, plan.may_copy()),
            _ => Children::of(self.tree, node, plan.may_copy()).entries,
        };
        let pointer = self.pointer(node);
        let tag = match stmt.kind {
            // The schema stops at OpenMP 5.0; a later construct keeps its children under this tag.
            StmtKind::OpenMp(directive) if !directive.kind.is_in_schema() => "CapturedStmt",
            _ => stmt.kind.schema_name(),
        };
        self.start_stmt(tag, pointer, stmt.span, children, plan);
        match &stmt.kind {
            StmtKind::Decl(decls) => {
                plan.text().push(',');
                plan.list(decls.iter().map(|&decl| Item::entry(decl)));
            }
            StmtKind::Attributed(it) => {
                plan.text().push(',');
                plan.list(attributes(it.attributes));
            }
            StmtKind::Goto(label) => _ = self.label(plan.text(), *label),
            StmtKind::Label { label, .. } => _ = plan.text().raw(',').quoted(self.name(*label)),
            StmtKind::If(it) => {
                let json =
                    plan.text().raw(",{").value("cond", self.pointer(Node::from(&*it.condition)));
                json.value("then", self.pointer(Node::from(&*it.then)));
                if let Some(otherwise) = it.otherwise.as_deref() {
                    json.value(
                        "else",
                        format_args!("[{},{{}}]", self.pointer(Node::from(otherwise))),
                    );
                }
                json.push('}');
            }
            StmtKind::Switch { condition, body } => {
                let json =
                    plan.text().raw(",{").value("cond", self.pointer(Node::from(&**condition)));
                json.value("body", self.pointer(Node::from(&**body))).push('}');
            }
            _ => {}
        }
    }

    fn label<'j>(&mut self, json: &'j mut String, label: DeclId) -> &'j mut String {
        json.raw(",{").string("label", self.name(label));
        let is_defined = self.links.defined_labels.contains(&label);
        json.value("pointer", if is_defined { self.pointer(Referent::Label(label)) } else { 0 })
            .raw('}')
    }

    fn attribute(&mut self, attribute: &'a Attribute<'a>, json: &mut String) {
        let pointer = ("pointer", self.pointer(Node::Attribute(attribute)));
        let tag = format!("{}Attr", attribute.kind.schema_name());
        self.start(json, &tag, pointer, attribute.span).push('}');
        match attribute.kind {
            AttributeKind::Annotate(text) => json.raw(',').quoted(text),
            AttributeKind::Sentinel { sentinel, null_pos } => {
                json.raw(",{").value("sentinel", sentinel).value("null_pos", null_pos).raw('}')
            }
            AttributeKind::Visibility(visibility) => json.raw(',').quoted(match visibility {
                VisibilityKind::Hidden => "HiddenVisibility",
                VisibilityKind::Protected => "ProtectedVisibility",
                _ => "DefaultVisibility",
            }),
            AttributeKind::Availability(it) => {
                let version = it.introduced.unwrap_or_default();
                json.raw(",{").string("platform", it.platform).key("introduced").raw('{');
                json.value("major", version.major).value("minor", version.minor);
                json.value("subminor", version.subminor).raw("}}")
            }
            _ => json,
        };
    }

    fn comment(&mut self, comment: Comment<'a>, plan: &mut Plan<'a>) {
        let pointer = ("parent_pointer", self.fresh_pointer());
        self.start(plan.text(), comment.kind.schema_name(), pointer, comment.span).push_str("},");
        plan.list(comment.children.into_iter().map(Item::comment));
    }
}

/// A reader rejects a tag that it doesn't know, so later attributes are left out.
fn has_tag(attribute: &Attribute<'_>) -> bool {
    // Only clangml's schema has this one.
    attribute.kind.is_in_schema() && attribute.kind.schema_name() != "ArmMveAlias"
}

fn attributes<'a>(all: &'a [Attribute<'a>]) -> impl Iterator<Item = Entry<Item<'a>>> {
    all.iter().filter(|it| has_tag(it)).map(|it| Item::entry(Node::Attribute(it)))
}
