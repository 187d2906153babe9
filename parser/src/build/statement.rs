//! Statements (C23 6.8).
//!
//! As in clang's tree, the span of a statement other than a declaration leaves out its `;`.

use rcfe_ast::syntax::{
    AttributeSyntax, Attributed, Declaration, Labeled, LocalLabels, ParsedStmt, StaticAssert,
};
use rcfe_ast::{Case, Expr, For, If, Stmt, StmtKind};
use rcfe_base::{Location, Span, messages};
use rcfe_platform::Standard;

use crate::context::{Context, Group};
use crate::keyword::Keyword;
use crate::list::List;
use crate::token::Token;

messages! {
    DECLARATION_AS_BODY: Error "the body of `{}` can't be a declaration";
    DIRECTIVE_AS_BODY: Error "the body of `{}` can't be a lone `#pragma omp {}`";
    DECLARATION_AFTER_LABEL: Extension("c23-extensions") "a label before a declaration is new in C23";
    LABEL_AT_END: Extension("c23-extensions") "a label at the end of a block is new in C23";
    LATE_LOCAL_LABELS: Error "`__label__` must come first in its block";
    FOR_DECLARATION: Pedantic("c99-extensions") "a declaration in `for` is new in C99";
    INDIRECT_GOTO: Pedantic("gnu-label-as-value") "`goto *` is a GNU extension";
    CASE_RANGE: Pedantic("c2y-extensions") "a range of cases is new in C2y";
}

/// A controlling expression, and the scope mark at its end.
type Condition<'a> = (&'a mut Expr<'a>, u32);

/// A statement that lacks its last part, and the scope mark outside it.
type Unfinished<'a> = (&'a mut Stmt<'a>, u32);

fn is_declaration(statement: &Stmt<'_>) -> bool {
    use ParsedStmt::{Declaration, LocalLabels, StaticAssert};
    matches!(statement.kind, StmtKind::Parsed(Declaration(_) | StaticAssert(_) | LocalLabels(_)))
}

impl<'a> Context<'_, 'a> {
    #[inline]
    pub(crate) fn statement(&self, kind: StmtKind<'a>, span: Span) -> &'a mut Stmt<'a> {
        self.place(Stmt::new(kind, span))
    }

    #[inline]
    fn parsed_statement(&self, parsed: ParsedStmt<'a>, span: Span) -> &'a mut Stmt<'a> {
        self.statement(StmtKind::Parsed(parsed), span)
    }

    /// Stands for a body that is still to be read.
    pub(crate) fn placeholder(&self) -> &'a mut Stmt<'a> {
        self.statement(StmtKind::Null, Span::NONE)
    }

    pub(crate) fn bad_statement(&self, span: Span) -> &'a mut Stmt<'a> {
        self.parsed_statement(ParsedStmt::Error, span)
    }

    /// Selection and iteration statements, and their bodies, are scopes only since C99.
    #[inline]
    fn leave_statement_scope(&self, mark: u32) {
        if self.session.language.standard >= Standard::C99 {
            self.leave_scope(mark);
        }
    }

    #[inline]
    fn body(&self, keyword: &str, body: &'a mut Stmt<'a>, mark: u32) -> &'a mut Stmt<'a> {
        self.leave_statement_scope(mark);
        if is_declaration(body) {
            let diagnostic = DECLARATION_AS_BODY.with(body.span.first, &[&keyword]);
            self.report(diagnostic.help("put braces around it"));
        } else if let StmtKind::Parsed(ParsedStmt::OpenMp(directive)) = &body.kind
            && directive.body.is_none()
        {
            let diagnostic =
                DIRECTIVE_AS_BODY.with(body.span, &[&keyword, &directive.kind.spelling()]);
            self.report(diagnostic.help("put braces around it"));
        }
        body
    }

    #[inline]
    pub(crate) fn block(&self, open: Token, items: List) -> &'a mut Stmt<'a> {
        self.leave_scope(open.index);
        self.statement(StmtKind::Compound(self.finish(items)), self.since(open.location))
    }

    #[inline]
    pub(crate) fn block_item(&self, items: List, item: &'a mut Stmt<'a>) -> List {
        let declares_labels =
            |item: &Stmt<'a>| matches!(item.kind, StmtKind::Parsed(ParsedStmt::LocalLabels(_)));
        if declares_labels(item) && !self.inspect(items, |it| it.last().is_none_or(declares_labels))
        {
            self.report(LATE_LOCAL_LABELS.at(item.span));
        }
        self.push(items, self.vacate(item, Stmt::take))
    }

    #[inline]
    pub(crate) fn expression_statement(&self, value: &'a mut Expr<'a>) -> &'a mut Stmt<'a> {
        let span = value.span;
        self.statement(StmtKind::Expr(value), span)
    }

    pub(crate) fn null_statement(&self, semicolon: Token) -> &'a mut Stmt<'a> {
        self.statement(StmtKind::Null, semicolon.into())
    }

    pub(crate) fn no_statement(&self, brace: Token) -> &'a mut Stmt<'a> {
        self.new_in(Standard::C23, &LABEL_AT_END, brace);
        self.statement(StmtKind::Null, self.last.get().into())
    }

    pub(crate) fn ready_statement(&self, token: Token) -> &'a mut Stmt<'a> {
        match self.take_group(token) {
            Some(Group::Statement(statement)) => statement,
            _ => self.bad_statement(token.into()),
        }
    }

    #[inline]
    pub(crate) fn declaration_statement(&self, node: &'a mut Declaration<'a>) -> &'a mut Stmt<'a> {
        let span = node.span;
        self.parsed_statement(ParsedStmt::Declaration(node), span)
    }

    pub(crate) fn assertion_statement(&self, node: &'a mut StaticAssert<'a>) -> &'a mut Stmt<'a> {
        let span = self.since(node.span.first);
        self.parsed_statement(ParsedStmt::StaticAssert(node), span)
    }

    pub(crate) fn local_labels(&self, keyword: Token, names: List) -> &'a mut Stmt<'a> {
        let labels = self.alloc(LocalLabels { names: self.finish(names) });
        self.parsed_statement(ParsedStmt::LocalLabels(labels), self.since(keyword.location))
    }

    #[inline]
    pub(crate) fn condition(&self, value: &'a mut Expr<'a>, close: Token) -> Condition<'a> {
        (if close.is_damaged { self.bad_value(value.span) } else { value }, close.index)
    }

    pub(crate) fn then(
        &self,
        keyword: Token,
        (condition, mark): Condition<'a>,
        then: &'a mut Stmt<'a>,
    ) -> Unfinished<'a> {
        let span = Span::new(keyword.location, then.span.last);
        let node = self.alloc(If::new(condition, self.body("if", then, mark), None));
        (self.statement(StmtKind::If(node), span), keyword.index)
    }

    pub(crate) fn lone_if(
        &self,
        keyword: Token,
        condition: Condition<'a>,
        then: &'a mut Stmt<'a>,
    ) -> &'a mut Stmt<'a> {
        self.then(keyword, (condition.0, keyword.index), then).0
    }

    pub(crate) fn otherwise(
        &self,
        (statement, mark): Unfinished<'a>,
        otherwise: &'a mut Stmt<'a>,
    ) -> &'a mut Stmt<'a> {
        statement.span.last = otherwise.span.last;
        if let StmtKind::If(node) = &mut statement.kind {
            node.otherwise = Some(self.body("else", otherwise, mark));
        }
        statement
    }

    pub(crate) fn switch(
        &self,
        keyword: Token,
        (condition, _): Condition<'a>,
        body: &'a mut Stmt<'a>,
    ) -> &'a mut Stmt<'a> {
        let span = Span::new(keyword.location, body.span.last);
        let body = self.body("switch", body, keyword.index);
        self.statement(StmtKind::Switch { condition, body }, span)
    }

    pub(crate) fn while_statement(
        &self,
        keyword: Token,
        (condition, _): Condition<'a>,
        body: &'a mut Stmt<'a>,
    ) -> &'a mut Stmt<'a> {
        let span = Span::new(keyword.location, body.span.last);
        let body = self.body("while", body, keyword.index);
        self.statement(StmtKind::While { condition, body }, span)
    }

    pub(crate) fn do_body(
        &self,
        keyword: Token,
        body: &'a mut Stmt<'a>,
    ) -> (&'a mut Stmt<'a>, Location, u32) {
        (self.body("do", body, keyword.index), keyword.location, keyword.index)
    }

    pub(crate) fn do_statement(
        &self,
        (body, first, mark): (&'a mut Stmt<'a>, Location, u32),
        condition: &'a mut Expr<'a>,
        close: Token,
    ) -> &'a mut Stmt<'a> {
        self.leave_statement_scope(mark);
        let (condition, _) = self.condition(condition, close);
        self.statement(StmtKind::Do { body, condition }, Span::new(first, close.location))
    }

    pub(crate) fn for_head(
        &self,
        init: Option<&'a mut Stmt<'a>>,
        condition: Option<&'a mut Expr<'a>>,
        step: Option<&'a mut Expr<'a>>,
    ) -> &'a mut For<'a> {
        if let Some(init) = init.as_deref().filter(|init| is_declaration(init)) {
            self.new_in(Standard::C99, &FOR_DECLARATION, init.span);
        }
        self.alloc(For::new(init, condition, step, self.placeholder()))
    }

    pub(crate) fn for_statement(
        &self,
        keyword: Token,
        node: &'a mut For<'a>,
        body: &'a mut Stmt<'a>,
    ) -> &'a mut Stmt<'a> {
        let span = Span::new(keyword.location, body.span.last);
        node.body = self.body("for", body, keyword.index);
        self.statement(StmtKind::For(node), span)
    }

    pub(crate) fn goto(&self, keyword: Token, label: Token) -> &'a mut Stmt<'a> {
        self.parsed_statement(ParsedStmt::Goto(label.name()), keyword.to(label))
    }

    pub(crate) fn indirect_goto(
        &self,
        keyword: Token,
        target: &'a mut Expr<'a>,
    ) -> &'a mut Stmt<'a> {
        self.extension(&INDIRECT_GOTO, keyword);
        let span = Span::new(keyword.location, target.span.last);
        self.statement(StmtKind::IndirectGoto(target), span)
    }

    pub(crate) fn jump(&self, keyword: Token) -> &'a mut Stmt<'a> {
        let kind = match self.keyword(keyword) {
            Some(Keyword::Break) => StmtKind::Break,
            Some(Keyword::Continue) => StmtKind::Continue,
            _ => StmtKind::SehLeave,
        };
        self.statement(kind, keyword.into())
    }

    pub(crate) fn return_statement(
        &self,
        keyword: Token,
        value: Option<&'a mut Expr<'a>>,
    ) -> &'a mut Stmt<'a> {
        let last = value.as_ref().map_or(keyword.location, |value| value.span.last);
        self.statement(StmtKind::Return(value), Span::new(keyword.location, last))
    }

    fn check_labeled(&self, body: &Stmt<'a>) {
        if is_declaration(body) {
            self.new_in(Standard::C23, &DECLARATION_AFTER_LABEL, body.span.first);
        }
    }

    /// GNU attributes after the colon belong to the label, and `[[attributes]]` to the statement.
    pub(crate) fn labeled(&self, label: Token, mut body: &'a mut Stmt<'a>) -> &'a mut Stmt<'a> {
        self.check_labeled(body);
        let span = Span::new(label.location, body.span.last);
        let mut attributes = Default::default();
        if let StmtKind::Parsed(ParsedStmt::Attributed(inner)) = &mut body.kind
            && inner.attributes.iter().all(|attribute| attribute.syntax == AttributeSyntax::Gnu)
        {
            attributes = std::mem::take(&mut inner.attributes);
            body = self.alloc(inner.body.take());
        }
        let labeled = self.alloc(Labeled { name: label.name().symbol, attributes, body });
        self.parsed_statement(ParsedStmt::Label(labeled), span)
    }

    pub(crate) fn case(
        &self,
        keyword: Token,
        value: &'a mut Expr<'a>,
        last: Option<&'a mut Expr<'a>>,
    ) -> &'a mut Stmt<'a> {
        if let Some(last) = &last {
            self.extension(&CASE_RANGE, value.span.to(last.span));
        }
        let node = self.alloc(Case::new(value, last, self.placeholder()));
        self.statement(StmtKind::Case(node), keyword.into())
    }

    pub(crate) fn default_label(&self, keyword: Token) -> &'a mut Stmt<'a> {
        self.statement(StmtKind::Default(self.placeholder()), keyword.into())
    }

    pub(crate) fn case_body(
        &self,
        label: &'a mut Stmt<'a>,
        body: &'a mut Stmt<'a>,
    ) -> &'a mut Stmt<'a> {
        self.check_labeled(body);
        label.span.last = body.span.last;
        match &mut label.kind {
            StmtKind::Case(case) => case.body = body,
            kind => *kind = StmtKind::Default(body),
        }
        label
    }

    pub(crate) fn attributed(&self, token: Token, body: &'a mut Stmt<'a>) -> &'a mut Stmt<'a> {
        let mut attributes = match self.take_group(token) {
            Some(Group::Attributes(attributes)) => attributes,
            Some(Group::Statement(directive)) => return self.construct(directive, body),
            _ => return body,
        };
        let span = Span::new(token.location, body.span.last);
        match &mut body.kind {
            _ if attributes.is_empty() => body,
            StmtKind::Parsed(ParsedStmt::Attributed(inner)) => {
                self.append_attributes(&mut attributes, std::mem::take(&mut inner.attributes));
                (inner.attributes, body.span) = (attributes, span);
                body
            }
            StmtKind::Parsed(ParsedStmt::Label(label))
                if attributes[0].syntax != AttributeSyntax::Pragma =>
            {
                self.append_attributes(&mut label.attributes, attributes);
                body
            }
            _ => {
                let node = self.alloc(Attributed { attributes, body });
                self.parsed_statement(ParsedStmt::Attributed(node), span)
            }
        }
    }

    /// Gives an OpenMP directive its block.
    fn construct(&self, statement: &'a mut Stmt<'a>, body: &'a mut Stmt<'a>) -> &'a mut Stmt<'a> {
        statement.span.last = body.span.last;
        if let StmtKind::Parsed(ParsedStmt::OpenMp(directive)) = &mut statement.kind {
            directive.body = Some(self.body("#pragma omp", body, u32::MAX));
        }
        statement
    }

    pub(crate) fn try_statement(
        &self,
        keyword: Token,
        body: &'a mut Stmt<'a>,
        handler: &'a mut Stmt<'a>,
    ) -> &'a mut Stmt<'a> {
        self.statement(StmtKind::SehTry { body, handler }, self.since(keyword.location))
    }

    pub(crate) fn except(
        &self,
        keyword: Token,
        (filter, _): Condition<'a>,
        body: &'a mut Stmt<'a>,
    ) -> &'a mut Stmt<'a> {
        self.statement(StmtKind::SehExcept { filter, body }, self.since(keyword.location))
    }

    pub(crate) fn finally(&self, keyword: Token, body: &'a mut Stmt<'a>) -> &'a mut Stmt<'a> {
        self.statement(StmtKind::SehFinally(body), self.since(keyword.location))
    }
}
