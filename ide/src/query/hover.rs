//! What there is to say about the name under a cursor.

use rcfe_ast::visit::{Flow, Visitor};
use rcfe_ast::{DeclId, DeclKind, Expr, ExprKind, Qualifiers, Type, TypeKind};
use rcfe_base::Span;
use rcfe_sema::opencl::library;

use crate::{EntityId, Extent, FileId, Index, MacroUse, TokenKind};

/// Longer source and expansions are cut.
const LONGEST_CODE: usize = 2000;

/// A description of a name. All of it is plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hover {
    /// The name.
    pub extent: Extent,
    /// C that shows it: its declaration, a macro's expansion, a builtin's signatures.
    pub code: String,
    /// Its value, size, alignment and offset, as far as it has them: `size: 16 bytes`.
    pub facts: Vec<String>,
    /// The comment at its declaration.
    pub comment: Option<String>,
}

impl<'a> Index<'_, 'a> {
    /// Describes the name that a cursor is in or at.
    pub fn hover(self, file: FileId, offset: u32) -> Option<Hover> {
        let found = self.occurrences_at(file, offset).next();
        let extent = found.map(|it| it.extent).or_else(|| {
            let mut words = self.tokens(file).filter(|it| it.kind == TokenKind::Word);
            Some(words.find(|it| it.extent.end >= offset)?.extent)
                .filter(|word| word.touches(file, offset))
        })?;
        let mut hover = Hover { extent, code: String::new(), facts: Vec::new(), comment: None };
        match found {
            Some(found) => {
                let entity = self.entity(found.entity);
                hover.comment = self.comment(found.entity);
                match if entity.declaration.is_some() { entity.decl } else { found.decl } {
                    Some(decl) => self.describe_decl(decl, &mut hover),
                    None => self.describe_macro(found.entity, &mut hover),
                }
                if entity.declaration.is_none() {
                    self.describe_builtin(&mut hover);
                }
            }
            None if self.selection_at(file, offset).is_some() => {
                self.describe_swizzle(&mut hover)?;
            }
            None => self.describe_builtin(&mut hover)?,
        }
        Some(hover)
    }

    fn describe_decl(self, id: DeclId, hover: &mut Hover) {
        let (decl, name) = (&self.tree.decls[id], self.name_of(id));
        let types = &self.tree.types;
        hover.code = self.declare(decl.ty, name);
        match decl.kind {
            DeclKind::Function(function) => {
                let keyword = if function.is_kernel { "kernel " } else { "" };
                if let Some(signature) = self.signature(id) {
                    hover.code = format!("{keyword}{}", signature.label);
                }
                return;
            }
            DeclKind::Label => return hover.code = format!("{name}:"),
            DeclKind::Enumerator { value, .. } => {
                hover.code = name.into();
                return hover.facts.push(format!("value: {}", value.get()));
            }
            DeclKind::Record { .. } | DeclKind::Enum { .. } => {
                hover.code = self.declare(decl.ty, "");
            }
            DeclKind::Typedef if decl.is_implicit && types.is_vector(decl.ty) => {
                hover.code = name.into();
            }
            DeclKind::Typedef => hover.code.insert_str(0, "typedef "),
            DeclKind::Variable(variable)
                if types.qualifiers(decl.ty).contains(Qualifiers::CONST)
                    || types.address_space(decl.ty) == rcfe_ast::AddressSpace::Constant =>
            {
                let value = variable.initializer.and_then(|it| self.host.constant(it));
                hover.facts.extend(value.map(|value| format!("value: {}", shortened(&value))));
            }
            DeclKind::Field(field) => {
                let (bytes, bits) = (field.bit_offset / 8, field.bit_offset % 8);
                if let Some(width) = field.bit_width() {
                    hover.facts.push(format!("offset: {}, bit {bits}", counted(bytes, "byte")));
                    return hover.facts.push(format!("size: {}", counted(width.into(), "bit")));
                }
                hover.facts.push(format!("offset: {}", counted(bytes, "byte")));
            }
            _ => {}
        }
        self.describe_type(decl.ty, hover);
    }

    fn describe_type(self, ty: Type, hover: &mut Hover) {
        let types = &self.tree.types;
        if let TypeKind::Typedef { decl, .. } = types.written_kind(ty)
            && !self.tree.decls[decl].is_implicit
            && let [written, bare] = [ty, types.canonical(ty)].map(|it| self.declare(it, ""))
            && written != bare
        {
            hover.facts.push(format!("type: {bare}"));
        }
        if let Some(layout) = types.layout(ty) {
            hover.facts.push(format!("size: {}", counted(layout.size, "byte")));
            hover.facts.push(format!("alignment: {}", counted(layout.align.into(), "byte")));
        }
    }

    fn describe_macro(self, id: EntityId, hover: &mut Hover) {
        let name = self.entity(id).name;
        let Some(definition) = self.macro_definition(id) else {
            let is_computed = self.entity(id).logged_macro.is_some();
            hover.code = name.into();
            return hover.facts.push(if is_computed { "built in" } else { "not defined" }.into());
        };
        let head = self.signature_of(id).map_or(name.into(), |it| it.label);
        let body = String::from_utf8_lossy(self.text(definition.body));
        hover.code = shortened(format!("#define {head} {body}").trim_end());
        let is_here = |it: &MacroUse| {
            (it.extent.file, it.extent.start) == (hover.extent.file, hover.extent.start)
        };
        let Some(used) = self.macro_uses().find(is_here) else { return };
        let tokens = self.expanded_tokens(used);
        let Some((first, last)) = tokens.first().zip(tokens.last()) else { return };
        let expansion = self.expansion(used);
        if expansion != body {
            hover.code += &format!("\n\n// expands to\n{}", shortened(&expansion));
        }
        let span = Span::new(first.location, last.location);
        let expr = self.find_expr(used.extent, |expr| {
            expr.span == span && !matches!(expr.kind, ExprKind::ImplicitCast { .. })
        });
        if let Some(expr) = expr.filter(|expr| !expr.ty.is_error()) {
            hover.facts.push(format!("type: {}", self.declare(expr.ty, "")));
            let value = self.host.constant(expr);
            hover.facts.extend(value.map(|value| format!("value: {}", shortened(&value))));
        }
    }

    fn describe_swizzle(self, hover: &mut Hover) -> Option<()> {
        let name = hover.extent;
        let expr = self.find_expr(name, |expr| {
            matches!(expr.kind, ExprKind::Swizzle { .. })
                && self.extent(expr.span.last.into()) == Some(name)
        })?;
        let ty = self.tree.types.unqualified(expr.ty);
        hover.code = self.declare(ty, &String::from_utf8_lossy(self.text(name)));
        self.describe_type(ty, hover);
        Some(())
    }

    /// Adds the signatures of the OpenCL function that has the hovered name.
    fn describe_builtin(self, hover: &mut Hover) -> Option<()> {
        let (language, target) = (&self.tree.language, &self.tree.types.target);
        let name = str::from_utf8(self.text(hover.extent)).ok().filter(|_| language.is_opencl())?;
        let mut text = Vec::new();
        library::is_function_name(name).then_some(())?;
        library::write_signatures(language, target, name, &mut text).ok()?.ok()?;
        let all = String::from_utf8_lossy(&text);
        hover.code = match self.builtin_signatures(name).len() > 1 && !hover.code.is_empty() {
            true => format!("{}\n\n// all overloads\n{}", hover.code, all.trim_end()),
            false => all.trim_end().into(),
        };
        Some(())
    }

    /// The outermost expression that passes a test, in the file-scope declaration around `near`.
    fn find_expr(self, near: Extent, test: impl Fn(&Expr<'a>) -> bool) -> Option<&'a Expr<'a>> {
        struct Search<'a, T>(T, Option<&'a Expr<'a>>);
        impl<'a, T: Fn(&Expr<'a>) -> bool> Visitor<'a> for Search<'a, T> {
            fn enter_expr(&mut self, expr: &'a Expr<'a>) -> Flow {
                self.1 = self.0(expr).then_some(expr);
                if self.1.is_some() { Flow::Stop } else { Flow::Descend }
            }
        }
        let mut search = Search(test, None);
        self.tree.top_level.iter().find_map(|&decl| {
            let extent = self.extent(self.tree.decls[decl].span)?;
            extent.touches(near.file, near.start).then(|| self.host.visit(decl, &mut search));
            search.1
        })
    }
}

fn counted(count: u64, unit: &str) -> String {
    format!("{count} {unit}{}", if count == 1 { "" } else { "s" })
}

fn shortened(code: &str) -> String {
    let kept = &code[..code.floor_char_boundary(LONGEST_CODE)];
    if kept.len() < code.len() { format!("{kept} ...") } else { code.into() }
}
