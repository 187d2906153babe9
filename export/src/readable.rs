//! The tree as an outline for people: a node a line, with types as their user would write them.

use std::io::{self, BufWriter, Write};

use rcfe_ast::visit::{Flow, Node, Visitor};
use rcfe_ast::{
    Attribute, Decl, DeclId, DeclKind, Expr, ExprKind, InitElement, Speller, Stmt, StmtKind,
    StorageClass, Tree, Type, ValueCategory,
};
use rcfe_base::Location;

/// Deeper nodes state their depth instead, or a long sum would need quadratic space.
const GREATEST_INDENT: usize = 64;

/// Writes an outline of the declarations that stand in the user's own files.
pub fn write_tree(tree: &Tree<'_>, output: &mut dyn Write) -> io::Result<()> {
    let (speller, output) = (Speller::for_tree(tree), BufWriter::new(output));
    let mut outline = Outline { tree, speller, output, result: Ok(()), depth: 0, file: "" };
    outline.line("TranslationUnitDecl", Location::NONE, &[]);
    tree.walk(&mut outline);
    outline.result?;
    outline.output.flush()
}

struct Outline<'t, 'a, W> {
    tree: &'t Tree<'a>,
    speller: Speller<'t, 'a>,
    output: W,
    result: io::Result<()>,
    depth: usize,
    /// The file of the last place, which the next one doesn't repeat.
    file: &'a str,
}

fn word(text: &str, is_present: bool) -> String {
    if is_present { text } else { "" }.to_owned()
}

impl<'a, W: Write> Outline<'_, 'a, W> {
    fn line(&mut self, kind: &str, at: Location, details: &[String]) -> Flow {
        let mut line = "  ".repeat(self.depth.min(GREATEST_INDENT));
        if self.depth > GREATEST_INDENT {
            line += &format!("[{}] ", self.depth);
        }
        line += kind;
        line.extend(details.iter().filter(|it| !it.is_empty()).flat_map(|it| [" ", it]));
        if let Some(at) = self.tree.sources.position(at) {
            let file = word(&format!("{}:", at.file), at.file != self.file);
            let file = file.replace(char::is_control, "\u{fffd}");
            line += &format!(" <{file}{}:{}>", at.line, at.column);
            self.file = at.file;
        }
        self.depth += 1;
        if self.result.is_ok() {
            self.result = writeln!(self.output, "{line}");
        }
        if self.result.is_ok() { Flow::Descend } else { Flow::Stop }
    }

    fn name(&self, decl: DeclId) -> String {
        self.tree.decls[decl].name.map_or("", |name| self.tree.symbols.name(name)).to_owned()
    }

    fn ty(&self, ty: Type) -> String {
        format!("`{}`", self.speller.user(ty))
    }
}

impl<'a, W: Write> Visitor<'a> for Outline<'_, 'a, W> {
    fn enter_decl(&mut self, id: DeclId, decl: &Decl<'a>) -> Flow {
        let is_foreign =
            || decl.is_implicit || self.tree.sources.is_in_system_header(decl.location);
        if self.depth == 1 && is_foreign() {
            return Flow::Skip;
        }
        let storage =
            |class: Option<StorageClass>| class.map_or("", StorageClass::spelling).to_owned();
        let mut details = vec![self.name(id), self.ty(decl.ty)];
        match decl.kind {
            DeclKind::Variable(it) | DeclKind::Parameter(it) => {
                details.push(storage(it.storage_class))
            }
            DeclKind::Function(it) => {
                details.extend([storage(it.storage_class), word("inline", it.is_inline)]);
            }
            DeclKind::Field(field) => details.push(format!("at bit {}", field.bit_offset)),
            DeclKind::Enumerator { value, .. } => {
                details.push(format!("= {}", self.speller.integer(value, decl.ty)));
            }
            DeclKind::Record { record, .. } => {
                details =
                    vec![self.tree.types.record(record).kind.spelling().to_owned(), self.name(id)];
            }
            DeclKind::Typedef | DeclKind::IndirectField(_) => {}
            _ => details.truncate(1),
        }
        details.push(word("invalid", decl.is_invalid));
        self.line(decl.kind.schema_name(), decl.location, &details)
    }

    fn enter_stmt(&mut self, stmt: &'a Stmt<'a>) -> Flow {
        let detail = match stmt.kind {
            StmtKind::Label { label, .. } | StmtKind::Goto(label) => self.name(label),
            _ => String::new(),
        };
        self.line(stmt.kind.schema_name(), stmt.span.first, &[detail])
    }

    fn enter_expr(&mut self, expr: &'a Expr<'a>) -> Flow {
        let symbols = &self.tree.symbols;
        let member = |is_arrow, name: &str| format!("{}{name}", if is_arrow { "->" } else { "." });
        let detail = match &expr.kind {
            ExprKind::DeclRef(decl) | ExprKind::LabelAddress(decl) => self.name(*decl),
            ExprKind::Unary { operator, .. } => {
                word("postfix ", operator.is_postfix()) + operator.spelling()
            }
            ExprKind::Binary { operator, .. } => operator.spelling().to_owned(),
            ExprKind::CompoundAssign(it) => format!("{}=", it.operator.spelling()),
            ExprKind::Member { field, is_arrow, .. } => member(*is_arrow, &self.name(*field)),
            ExprKind::Swizzle { accessor, is_arrow, .. } => {
                member(*is_arrow, symbols.name(*accessor))
            }
            ExprKind::Cast { kind, .. } | ExprKind::ImplicitCast { kind, .. } => {
                kind.schema_name().to_owned()
            }
            ExprKind::TypeQuery { query, argument, .. } => {
                format!("{}({})", query.spelling(), self.speller.user(*argument))
            }
            ExprKind::Constant { value, .. } => self.speller.integer(**value, expr.ty),
            ExprKind::Predefined { name, .. } => name.spelling().to_owned(),
            ExprKind::SourceLocation(query) => query.spelling().to_owned(),
            ExprKind::Atomic { name, .. } => symbols.name(*name).to_owned(),
            ExprKind::InitList(list) if let Some(field) = list.union_field => {
                member(false, &self.name(field))
            }
            ExprKind::InitList(list) if is_dense(list.elements) => String::new(),
            ExprKind::InitList(list) if let Some(id) = self.tree.types.as_record(expr.ty) => {
                let fields = self.tree.types.record(id).fields;
                let written = list.elements.iter().filter_map(|it| fields.get(it.index as usize));
                let names = written.map(|&field| match self.name(field) {
                    name if name.is_empty() => ".(unnamed)".to_owned(),
                    name => member(false, &name),
                });
                names.collect::<Vec<_>>().join(" ")
            }
            ExprKind::InitList(list) => indices(list.elements),
            _ => self.speller.literal(expr).unwrap_or_default(),
        };
        let category = word("lvalue", expr.category == ValueCategory::LValue);
        self.line(expr.kind.schema_name(), expr.location(), &[detail, self.ty(expr.ty), category])
    }

    fn enter_attribute(&mut self, attribute: &'a Attribute<'a>) -> Flow {
        let arguments = crate::attribute::arguments(self.tree, attribute);
        let details: Vec<_> = arguments.map(|(name, value)| format!("{name}={value}")).collect();
        self.line(attribute.kind.clang_name(), attribute.span.first, &details)
    }

    fn leave(&mut self, _: Node<'a>) {
        self.depth -= 1;
    }
}

/// Whether a list's children simply initialize the first subobjects.
fn is_dense(elements: &[InitElement<'_>]) -> bool {
    elements.iter().zip(0..).all(|(element, index)| element.index == index && element.count == 1)
}

fn indices(elements: &[InitElement<'_>]) -> String {
    let designators = elements.iter().map(|element| match element.count {
        0 | 1 => format!("[{}]", element.index),
        count => format!("[{} ... {}]", element.index, element.index + (count - 1)),
    });
    designators.collect()
}
