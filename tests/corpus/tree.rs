//! What must hold of a case's tree.

use rcfe::ast::{
    Attribute, Decl, DeclId, Expr, ExprKind, Flow, Node, Span, Stmt, TypeKind, Visitor,
};
use rcfe::{Arena, AstFormat, Unit};

use crate::case::Case;
use crate::{edits, pin};

pub fn faults(case: &Case) -> Vec<String> {
    let Some(options) = case.options() else { return Vec::new() };
    let arena = Arena::new();
    let unit = rcfe::analyze_file(&arena, &case.path, &options).unwrap();
    let mut faults = Invariants::of(&unit).faults;
    faults.extend(edits::faults(case, &options, unit.report().diagnostics()));
    let snapshot = case.path.with_added_extension("tree");
    if snapshot.exists() {
        let mut outline = Vec::new();
        unit.write_ast(AstFormat::Tree, &mut outline).unwrap();
        faults.extend(pin::differences(&snapshot, &String::from_utf8_lossy(&outline)));
    }
    faults
}

/// A node's span lies in its file and within its parent's, and only errors leave a node untyped.
pub struct Invariants<'u, 'a> {
    unit: &'u Unit<'a>,
    /// The file and text of the innermost open node that has any.
    open: Vec<Option<(&'a str, &'a [u8])>>,
    pub nested: usize,
    pub faults: Vec<String>,
}

impl<'u, 'a> Invariants<'u, 'a> {
    pub fn of(unit: &'u Unit<'a>) -> Self {
        let mut invariants = Invariants { unit, open: Vec::new(), nested: 0, faults: Vec::new() };
        unit.walk(&mut invariants);
        invariants
    }

    fn enter(&mut self, name: &str, span: Span, is_untyped: bool) -> Flow {
        let (first, last) = (self.unit.position(span.first), self.unit.position(span.last));
        let mut fault = |what: String| {
            self.faults.push(format!("a {name} on line {} {what}", first.map_or(0, |it| it.line)));
        };
        if is_untyped && !self.unit.report().has_errors() {
            fault("has no type, and there is no error".into());
        }
        let file = first.map(|it| it.file).filter(|&file| last.is_some_and(|it| it.file == file));
        let own = file.zip(self.unit.source(span));
        if file.is_some() && own.is_none() {
            fault("has a span that is reversed or out of range".into());
        }
        let outer = self.open.last().copied().flatten();
        if let (Some((outer_file, outer)), Some((file, inner))) = (outer, own)
            && outer_file == file
        {
            let (around, within) = (outer.as_ptr_range(), inner.as_ptr_range());
            if within.start < around.start || around.end < within.end {
                let [inner, outer] = [inner, outer].map(String::from_utf8_lossy);
                fault(format!("is `{inner:.60}`, outside `{outer:.60}`"));
            }
            self.nested += 1;
        }
        self.open.push(own.or(outer));
        Flow::Descend
    }
}

impl<'a> Visitor<'a> for Invariants<'_, 'a> {
    fn enter_decl(&mut self, _: DeclId, decl: &Decl<'a>) -> Flow {
        if decl.is_implicit {
            return Flow::Skip;
        }
        let flow = self.enter("declaration", decl.span, decl.ty.is_error());
        // The lengths of such a type are in an attribute, which may follow the declaration's span.
        if let TypeKind::Vector { .. } | TypeKind::ExtVector { .. } | TypeKind::Matrix { .. } =
            self.unit.written_type_kind(decl.ty)
            && let Some(own) = self.open.last_mut()
        {
            *own = None;
        }
        flow
    }

    fn enter_stmt(&mut self, stmt: &'a Stmt<'a>) -> Flow {
        self.enter(stmt.kind.schema_name(), stmt.span, false)
    }

    fn enter_expr(&mut self, expr: &'a Expr<'a>) -> Flow {
        let is_untyped = expr.ty.is_error() || matches!(expr.kind, ExprKind::Recovery(_));
        self.enter(expr.kind.schema_name(), expr.span, is_untyped)
    }

    fn enter_attribute(&mut self, _: &'a Attribute<'a>) -> Flow {
        Flow::Skip
    }

    fn leave(&mut self, _: Node<'a>) {
        self.open.pop();
    }
}
