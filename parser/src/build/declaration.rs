//! Declarations (C23 6.7) and external definitions (C23 6.9).

use rcfe_ast::syntax::{
    Attributes, Declaration, Declarator, DerivationKind, ExternalDeclaration, FunctionDefinition,
    InitDeclarator, ParsedStmt, RecordMember, Specifier, SpecifierKind, Specifiers, StaticAssert,
};
use rcfe_ast::{Expr, Stmt, StmtKind};
use rcfe_base::{Span, messages};
use rcfe_platform::Standard;

use super::{Parts, innermost_function};
use crate::context::Context;
use crate::list::List;
use crate::names::Meaning;
use crate::token::Token;

messages! {
    EMPTY_UNIT: Pedantic("empty-translation-unit") "ISO C wants at least one declaration in a unit";
    EXTRA_SEMICOLON: Pedantic("extra-semi") "this `;` ends no declaration";
    STATIC_ASSERT: Pedantic("c11-extensions") "`_Static_assert` is new in C11";
    NO_MESSAGE: Extension("c23-extensions") "a static assertion without a message is new in C23";
    NESTED_FUNCTION: Error "a function can't be defined inside another";
    STATEMENT_OUTSIDE: Error "this can only stand inside a function";
}

/// A declaration, and the list of its declarators so far.
type Open<'a> = (&'a mut Declaration<'a>, List);

/// A function without its body, and the scope mark outside its parameters.
type Head<'a> = (&'a mut FunctionDefinition<'a>, u32);

impl<'a> Context<'_, 'a> {
    /// Brings what a function's prototype declares back into scope, for its body (C23 6.2.1).
    pub(crate) fn declare_parameters(&self, function: &Declarator<'a>) {
        match innermost_function(&*function.derivations) {
            Some(DerivationKind::Prototype { parameters, .. }) => {
                for parameter in parameters.iter() {
                    self.declare_enumerators(parameter.specifiers);
                    if let Some(name) = parameter.declarator.name {
                        self.bind(name.symbol, Meaning::Value);
                    }
                }
            }
            Some(DerivationKind::IdentifierList(names)) => {
                for name in *names {
                    self.bind(name.symbol, Meaning::Value);
                }
            }
            _ => {}
        }
    }

    fn declare_enumerators(&self, specifiers: &[Specifier<'a>]) {
        for specifier in specifiers {
            match &specifier.kind {
                SpecifierKind::Enum(enumeration) => {
                    for enumerator in enumeration.enumerators.as_deref().unwrap_or_default() {
                        self.bind(enumerator.name.symbol, Meaning::Value);
                    }
                }
                SpecifierKind::Record(record) => {
                    for member in record.members.as_deref().unwrap_or_default() {
                        if let RecordMember::Fields { specifiers, .. } = member {
                            self.declare_enumerators(specifiers);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    #[inline]
    pub(crate) fn declaration(&self, specifiers: Specifiers<'a>) -> &'a mut Declaration<'a> {
        let span = specifiers.first().map_or(Span::NONE, |first| self.since(first.span.first));
        self.finish_one(Declaration { specifiers, declarators: &mut [], span })
    }

    pub(crate) fn declare(&self, (declaration, list): Open<'a>, parts: Parts) -> Open<'a> {
        let declarator = self.declarator(parts);
        if declaration.span.first.is_none() {
            declaration.span = declarator.span;
        }
        if let Some(name) = declarator.name {
            let mut specifiers = declaration.specifiers.iter();
            let meaning = match specifiers.any(|it| matches!(it.kind, SpecifierKind::Typedef)) {
                true => Meaning::Type,
                false => Meaning::Value,
            };
            self.bind(name.symbol, meaning);
        }
        let declarator = InitDeclarator { declarator, asm_label: None, initializer: None };
        (declaration, self.push(list, declarator))
    }

    fn amend(&self, open: Open<'a>, change: impl FnOnce(&mut InitDeclarator<'a>)) -> Open<'a> {
        self.inspect(open.1, |declarators| declarators.last_mut().map(change));
        open
    }

    pub(crate) fn asm_label(
        &self,
        open: Open<'a>,
        label: &'a mut Expr<'a>,
        attributes: Attributes<'a>,
    ) -> Open<'a> {
        self.amend(open, |last| {
            last.asm_label = Some(label);
            self.append_attributes(&mut last.declarator.attributes, attributes);
        })
    }

    #[inline]
    pub(crate) fn initialize(&self, open: Open<'a>, value: &'a mut Expr<'a>) -> Open<'a> {
        self.amend(open, |last| last.initializer = Some(value))
    }

    #[inline]
    pub(crate) fn finish_declaration(
        &self,
        (declaration, list): Open<'a>,
    ) -> &'a mut Declaration<'a> {
        declaration.declarators = self.finish(list);
        declaration.span.last = self.last.get();
        declaration
    }

    pub(crate) fn static_assert(
        &self,
        keyword: Token,
        condition: &'a mut Expr<'a>,
        message: Option<&'a mut Expr<'a>>,
        close: Token,
    ) -> &'a mut StaticAssert<'a> {
        self.new_in(Standard::C11, &STATIC_ASSERT, keyword);
        if message.is_none() && !close.is_damaged {
            self.new_in(Standard::C23, &NO_MESSAGE, close);
        }
        self.alloc(StaticAssert { condition, message, span: keyword.to(close) })
    }

    pub(crate) fn function_head(
        &self,
        specifiers: Specifiers<'a>,
        parts: Parts,
    ) -> &'a mut FunctionDefinition<'a> {
        let declarator = self.declarator(parts);
        let span = specifiers.first().map_or(declarator.span, |first| first.span);
        let (parameter_declarations, body) = (&mut [], self.placeholder());
        self.alloc(FunctionDefinition {
            specifiers,
            declarator,
            parameter_declarations,
            body,
            span,
        })
    }

    pub(crate) fn enter_function(&self, function: &'a mut FunctionDefinition<'a>) -> Head<'a> {
        if let Some(name) = function.declarator.name {
            self.bind(name.symbol, Meaning::Value);
        }
        let mark = self.scope_mark();
        self.declare_parameters(&function.declarator);
        (function, mark)
    }

    pub(crate) fn suspend_function(
        &self,
        head: &'a mut FunctionDefinition<'a>,
    ) -> &'a mut Stmt<'a> {
        let span = head.span;
        self.suspended.set(Some(head));
        self.bad_statement(span)
    }

    pub(crate) fn resume_function(&self) -> Head<'a> {
        let function = self.suspended.take();
        self.enter_function(function.unwrap_or_else(|| self.function_head(&mut [], Parts::EMPTY)))
    }

    pub(crate) fn old_parameter(&self, list: List, declaration: &mut Declaration<'a>) -> List {
        self.push(list, std::mem::take(declaration))
    }

    pub(crate) fn function(
        &self,
        (function, mark): Head<'a>,
        old_parameters: List,
        body: &'a mut Stmt<'a>,
    ) -> &'a mut FunctionDefinition<'a> {
        self.leave_scope(mark);
        function.parameter_declarations = self.finish(old_parameters);
        function.span.last = body.span.last;
        function.body = body;
        function
    }

    /// Keeps the definition as a declaration, so that its calls are still checked.
    pub(crate) fn nested_function(
        &self,
        function: &mut FunctionDefinition<'a>,
    ) -> &'a mut Stmt<'a> {
        let diagnostic = NESTED_FUNCTION.at(function.body.span.first);
        self.report(diagnostic.help("move the function to file scope"));
        let declarator = std::mem::take(&mut function.declarator);
        let declaration = self.declaration(std::mem::take(&mut function.specifiers));
        let declarator = InitDeclarator { declarator, asm_label: None, initializer: None };
        declaration.declarators = self.session.alloc_slice([declarator]);
        self.declaration_statement(declaration)
    }

    pub(crate) fn file_scope_asm(&self, keyword: Token, text: &'a mut Expr<'a>) {
        self.deliver(ExternalDeclaration::Asm { text, span: self.since(keyword.location) });
    }

    pub(crate) fn file_scope_directive(&self, token: Token) {
        match self.ready_statement(token).take().kind {
            StmtKind::Parsed(ParsedStmt::OpenMp(directive)) => {
                self.sink.borrow_mut().directive(directive)
            }
            _ => self.report(STATEMENT_OUTSIDE.at(token)),
        }
    }

    pub(crate) fn empty_declaration(&self, semicolon: Token) {
        self.extension(&EXTRA_SEMICOLON, semicolon);
        self.deliver(ExternalDeclaration::Empty(semicolon.location));
    }

    pub(crate) fn empty_unit(&self, end: Token) {
        self.extension(&EMPTY_UNIT, end);
    }
}
