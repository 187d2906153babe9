//! Statements whose layout promises something else than their syntax gives.

use rcfe_ast::{Stmt, StmtKind};
use rcfe_base::{Location, Message, messages};
use rcfe_platform::{Language, Standard};

use super::text::without_trivia;
use crate::checker::Checker;

messages! {
    EMPTY_BODY: Warning("empty-body") "this `;` is the whole body of the `{}`";
    MISLEADING: Off("misleading-indentation") "this statement looks like part of the `{}`, but isn't";
    LATE_DECLARATION: Off("declaration-after-statement") "this declaration follows a statement, which C89 doesn't allow";
    LATE_DECLARATION_C89: Pedantic("declaration-after-statement") "a declaration after a statement is new in C99";
}

/// The statement that ends a statement, and the keyword that makes it conditional, if one does.
fn last_part<'a>(stmt: &'a Stmt<'a>) -> Option<(&'a Stmt<'a>, Option<&'static str>)> {
    Some(match &stmt.kind {
        StmtKind::If(it) => match &it.otherwise {
            Some(otherwise) => (otherwise, Some("else")),
            None => (it.then, Some("if")),
        },
        StmtKind::While { body, .. } => (body, Some("while")),
        StmtKind::For(it) => (it.body, Some("for")),
        StmtKind::Case(it) => (it.body, None),
        StmtKind::Attributed(it) => (it.body, None),
        StmtKind::Label { body, .. } | StmtKind::Default(body) | StmtKind::Switch { body, .. } => {
            (body, None)
        }
        _ => return None,
    })
}

impl<'a> Checker<'_, 'a> {
    /// Checks how the items of a block follow each other.
    pub(crate) fn check_sequence(&self, items: &'a [Stmt<'a>]) {
        let gates = self.state.gates;
        for pair in items.windows(2) {
            if let StmtKind::While { body, .. } | StmtKind::For(rcfe_ast::For { body, .. }) =
                &pair[0].kind
                && matches!(body.kind, StmtKind::Null)
            {
                self.check_empty_loop(&pair[0], body, &pair[1]);
            }
            if gates.indentation {
                self.check_indentation(&pair[0], &pair[1]);
            }
        }
        if gates.late_declarations {
            self.check_declaration_order(items);
        }
    }

    /// `if (done);` and `switch (kind);`
    #[inline]
    pub(crate) fn check_empty_body(&self, owner: &Stmt<'a>, keyword: &str, body: &Stmt<'a>) {
        if matches!(body.kind, StmtKind::Null) && self.directly_follows_head(owner, body) {
            self.unit.warn_at(&EMPTY_BODY, body.span.first, |message| {
                let help = "remove it, or put it on a line of its own if it is meant";
                message.with(body.span, &[&keyword]).help(help)
            });
        }
    }

    /// A loop may well have no body, so only a block or a deeper statement after it tells a slip.
    fn check_empty_loop(&self, owner: &Stmt<'a>, body: &Stmt<'a>, next: &Stmt<'a>) {
        let sources = self.unit.sources;
        let column = |stmt: &Stmt<'a>| {
            sources.position(sources.expansion_span(stmt.span.first).first).map(|it| it.column)
        };
        if matches!(next.kind, StmtKind::Compound(_)) || column(next) > column(owner) {
            let keyword = if let StmtKind::For(_) = owner.kind { "for" } else { "while" };
            self.check_empty_body(owner, keyword, body);
        }
    }

    /// Whether the `;` stands on the line of the head's `)`, with no empty macro between them.
    #[cold]
    fn directly_follows_head(&self, owner: &Stmt<'a>, body: &Stmt<'a>) -> bool {
        let unit = self.unit;
        let gap = || {
            let semicolon = unit.spot(body.span.first).filter(|it| it.rest().starts_with(b";"))?;
            let start = unit.spot(unit.sources.expansion_span(owner.span.first).first)?;
            unit.after_parentheses(start.until(semicolon)?)
        };
        gap().is_some_and(|gap| without_trivia(gap).is_empty() && !gap.contains(&b'\n'))
    }

    fn check_indentation(&self, mut stmt: &'a Stmt<'a>, next: &Stmt<'a>) {
        if matches!(next.kind, StmtKind::Null | StmtKind::Label { .. }) {
            return;
        }
        // What directly follows an `else` is laid out from the `else`.
        let (mut after_else, mut innermost) = (false, None);
        while let Some((body, keyword)) = last_part(stmt) {
            if let Some(keyword) = keyword
                && !matches!(body.kind, StmtKind::Compound(_))
            {
                let head = match (keyword, after_else) {
                    ("else", _) if matches!(last_part(body), Some((_, Some(_)))) => None,
                    ("else", _) => self.unit.else_before(body.span.first),
                    (_, true) => self.unit.else_before(stmt.span.first),
                    (_, false) => Some(stmt.span.first),
                };
                let misleads =
                    |&head: &Location| self.seems_guarded(head, body, next) == Some(true);
                innermost = head.filter(misleads).map(|head| (head, keyword, body)).or(innermost);
            }
            (stmt, after_else) = (body, keyword == Some("else"));
        }
        if let Some((head, keyword, body)) = innermost {
            self.unit.warn_at(&MISLEADING, next.span.first, |message| {
                let warning = message.with(next.span.first, &[&keyword]);
                let help = "put both statements in braces, or indent this one less";
                warning
                    .also(head, "this guards one statement")
                    .also(body.span.last, "which ends here")
                    .help(help)
            });
        }
    }

    fn seems_guarded(&self, head: Location, body: &Stmt<'a>, next: &Stmt<'a>) -> Option<bool> {
        let unit = self.unit;
        let (head, body, next) =
            (unit.spot(head)?, unit.spot(body.span.first)?, unit.spot(next.span.first)?);
        let is_directive = |line: &[u8]| line.trim_ascii_start().starts_with(b"#");
        let shares_line = || {
            let lead = next.lead().trim_ascii();
            !without_trivia(lead).is_empty() && !lead.ends_with(b"*/")
        };
        Some(
            head.line() != next.line()
                && (shares_line()
                    || next.column() == body.column() && body.column() > head.column())
                && !body.until(next)?.split(|&byte| byte == b'\n').any(is_directive),
        )
    }

    fn check_declaration_order(&self, items: &[Stmt<'a>]) {
        let declared = |item: &Stmt<'a>| match item.kind {
            StmtKind::Decl(decls) => Some(decls),
            _ => None,
        };
        let mut after_start = items.iter().skip_while(|item| declared(item).is_some());
        if let Some(&[first, ..]) = after_start.find_map(declared) {
            let at = self.unit.decls[first].location;
            self.unit.warn_at(late_declaration(self.unit.language), at, |message| {
                message.at(at).help("move it to the start of the block")
            });
        }
    }
}

pub(crate) fn late_declaration(language: &Language) -> &'static Message {
    match language.standard {
        Standard::C89 => &LATE_DECLARATION_C89,
        _ => &LATE_DECLARATION,
    }
}
