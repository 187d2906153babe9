//! A checked unit and the questions that it answers.

use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::OnceLock;

use rcfe_ast::visit::Operands;
use rcfe_ast::{Speller, Tree};
use rcfe_base::Limits;

use crate::Report;
use crate::ast::{
    Comments, Decl, DeclId, EnumId, Enumeration, Expr, ExprKind, Layout, Location, Node, Position,
    Qualifiers, Record, RecordId, Span, Symbol, Type, TypeKind, Visitor,
};
use crate::pipeline::on_large_stack;
use rcfe_analysis::{ConstantCache, View};
use rcfe_bindings::Value;

/// A form in which [`Unit::write_ast`] writes the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AstFormat {
    /// An indented outline, for people.
    Tree,
    /// The schema of `clang -Xclang -ast-dump=json`.
    ClangJson,
    /// The JSON form of Infer's Clang AST.
    AtdJson,
}

/// A translation unit's typed tree and its diagnostics. There is a tree even after errors.
///
/// Ids, types, symbols and locations mean something only to the unit that they came from; another
/// unit may panic on them. See [`crate::ast`] for an example.
pub struct Unit<'a> {
    pub(crate) tree: Tree<'a>,
    pub(crate) report: Report,
    pub(crate) limits: Limits,
    pub(crate) recording: Option<Box<rcfe_ide::Recording<'a>>>,
    pub(crate) operands: OnceLock<Operands<'a>>,
}

impl<'a> Unit<'a> {
    pub(crate) fn including(mut self, files: Vec<PathBuf>) -> Self {
        self.report.included_files = files;
        self
    }

    /// The diagnostics.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Gives up the tree for diagnostics that outlive the arena.
    pub fn into_report(self) -> Report {
        self.report
    }

    /// The file-scope declarations in source order. Implicit ones stand before their first use.
    pub fn declarations(&self) -> impl DoubleEndedIterator<Item = (DeclId, &Decl<'a>)> {
        self.tree.top_level.iter().map(|&id| (id, self.decl(id)))
    }

    /// The declaration that an id names, such as the one in [`ExprKind::DeclRef`].
    pub fn decl(&self, id: DeclId) -> &Decl<'a> {
        &self.tree.decls[id]
    }

    /// The text of a name.
    pub fn symbol(&self, symbol: Symbol) -> &'a str {
        self.tree.symbols.name(symbol)
    }

    /// A declaration's name, if it has one.
    pub fn name(&self, id: DeclId) -> Option<&'a str> {
        self.decl(id).name.map(|name| self.symbol(name))
    }

    /// Visits every file-scope declaration, and all below it, in source order.
    pub fn walk(&self, visitor: &mut (impl Visitor<'a> + ?Sized)) {
        self.operands().walk(&self.tree, self.tree.top_level.iter().map(|&it| it.into()), visitor);
    }

    /// Visits one declaration, statement or expression, and all below it.
    pub fn walk_from(&self, root: impl Into<Node<'a>>, visitor: &mut (impl Visitor<'a> + ?Sized)) {
        self.operands().walk(&self.tree, [root.into()], visitor);
    }

    fn operands(&self) -> &Operands<'a> {
        self.operands.get_or_init(|| Operands::new(&self.tree))
    }

    /// What a type is, behind any typedef names.
    pub fn type_kind(&self, ty: Type) -> TypeKind<'a> {
        self.tree.types.kind(ty)
    }

    /// What a type is as written, which may be a typedef name or other sugar.
    pub fn written_type_kind(&self, ty: Type) -> TypeKind<'a> {
        self.tree.types.written_kind(ty)
    }

    /// The type without sugar at any depth. Two types are the same if these are equal.
    pub fn canonical_type(&self, ty: Type) -> Type {
        self.tree.types.canonical(ty)
    }

    /// A type's qualifiers and address space, those behind typedef names included.
    pub fn qualifiers(&self, ty: Type) -> Qualifiers {
        self.tree.types.qualifiers(ty)
    }

    /// A type's size and alignment; `None` for a function, an incomplete type and a variable length
    /// array.
    pub fn layout(&self, ty: Type) -> Option<Layout> {
        self.tree.types.layout(ty)
    }

    /// The type as its user would write it: `global const float4 *`.
    pub fn spell_type(&self, ty: Type) -> String {
        Speller::for_tree(&self.tree).user(ty)
    }

    /// The fields and layout of a `struct` or `union`.
    pub fn record(&self, id: RecordId) -> &Record<'a> {
        self.tree.types.record(id)
    }

    /// The constants and underlying type of an `enum`.
    pub fn enumeration(&self, id: EnumId) -> &Enumeration<'a> {
        self.tree.types.enumeration(id)
    }

    /// The value of an expression that folds to a number without side effects, or is a string literal.
    pub fn value(&self, expr: &Expr<'a>) -> Option<Value> {
        match expr.kind {
            ExprKind::Constant { value, .. } => Some(Value::Integer(value.get())),
            _ => on_large_stack(&self.limits, || {
                Value::of(View::of_tree(&self.tree, &ConstantCache::default()), expr)
            }),
        }
    }

    /// Where a token is. For one from a macro, that is the macro's use, or the argument as written.
    pub fn position(&self, location: Location) -> Option<Position<'a>> {
        self.tree.sources.position(location)
    }

    /// Where a token's characters are: in the definition, for one from a macro's body.
    pub fn spelling_position(&self, location: Location) -> Option<Position<'a>> {
        self.position(self.tree.sources.spelling_location(location))
    }

    /// Whether a token stands in a system header, or in a macro used in one.
    pub fn is_in_system_header(&self, location: Location) -> bool {
        self.tree.sources.is_in_system_header(location)
    }

    /// The source from the start of a span to its end, with macros as they were written: a macro's
    /// argument if that holds the span, and otherwise the macro's whole use. `None` if its ends are
    /// in different files.
    pub fn source(&self, span: Span) -> Option<&'a [u8]> {
        let sources = &self.tree.sources;
        let span = sources.written_span(span);
        let (file, start) = sources.file_offset(span.first)?;
        let (last_file, last) = sources.file_offset(span.last)?;
        let text = (file == last_file).then(|| sources.file(file).text)?;
        let length = rcfe_lexer::token_length(text.get(last as usize..)?, &self.tree.language);
        text.get(start as usize..last as usize + length)
    }

    /// The unit's documentation comments. Keep the result, since it searches each file only once.
    pub fn comments(&self) -> Comments<'_, 'a> {
        Comments::new(&self.tree)
    }

    /// Streams the tree to `output`, which had best be buffered.
    pub fn write_ast(&self, format: AstFormat, mut output: impl Write + Send) -> io::Result<()> {
        on_large_stack(&self.limits, || match format {
            AstFormat::Tree => rcfe_export::write_tree(&self.tree, &mut output),
            AstFormat::ClangJson => rcfe_export::write_clang_json(&self.tree, &mut output),
            AstFormat::AtdJson => rcfe_export::write_atd_json(&self.tree, &mut output),
        })
    }
}

impl fmt::Debug for Unit<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Unit").field("report", &self.report).finish_non_exhaustive()
    }
}
