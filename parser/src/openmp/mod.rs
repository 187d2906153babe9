//! `#pragma omp`. A directive becomes one token, and the grammar reads the expressions in it.

mod clause;
mod item;

use rcfe_ast::StmtKind;
use rcfe_ast::openmp::syntax::{ListItem, ParsedDirective};
use rcfe_ast::openmp::{ClauseKind, DirectiveKind, Subject};
use rcfe_ast::syntax::ParsedStmt;
use rcfe_base::{Span, messages};
use rcfe_lexer::TokenKind;

use crate::context::{Context, Group};
use crate::stream::{bracketed, lone_word, split};
use crate::token::{Terminal, Token};

messages! {
    UNKNOWN_DIRECTIVE: Error "expected the name of an OpenMP directive";
    FORM: Error "`{}` must have the form `{}`";
    NO_CONSTRUCT: Error "expected `parallel`, `for`, `sections` or `taskgroup`";
    UNENDED_VARIANT: Error "this `begin declare variant` has no `end declare variant`";
    UNOPENED_VARIANT: Error "this `end declare variant` has no `begin declare variant`";
}

impl<'a> Context<'_, 'a> {
    /// Reads what follows `omp`, the first of `tokens`, and leaves the directive's token to be read.
    pub(crate) fn openmp_pragma(&self, start: Token, tokens: &[Token]) {
        let (omp, tokens) = (tokens[0], &tokens[1..]);
        let starts_with = |words: &str| self.after_words(tokens, words);
        if let Some(rest) = starts_with("metadirective") {
            return self.metadirective(start, omp, rest);
        } else if starts_with("begin declare variant").is_some() {
            return self.skip_variants(start);
        } else if starts_with("end declare variant").is_some() {
            return self.report(UNOPENED_VARIANT.at(start));
        }
        // These only make promises to the optimizer.
        let promises = ["nothing", "assumes", "begin assumes", "end assumes"];
        if promises.into_iter().any(|words| starts_with(words).is_some()) {
            return;
        }
        let named =
            DirectiveKind::ALL.iter().filter_map(|&it| Some((it, starts_with(it.spelling())?)));
        let Some((kind, rest)) = named.min_by_key(|(_, rest)| rest.len()) else {
            return self.report(UNKNOWN_DIRECTIVE.at(*tokens.first().unwrap_or(&omp)));
        };
        let span = start.to(tokens[tokens.len() - 1]);
        let directives = match kind {
            DirectiveKind::DeclareReduction => self.reductions(span, rest).unwrap_or_else(|| {
                let form = "declare reduction(name : types : combiner) [initializer(...)]";
                self.malformed(span, kind.spelling(), form);
                Vec::new()
            }),
            _ => vec![self.directive(kind, span, rest)],
        };
        for directive in directives.into_iter().rev() {
            let is_dependence = kind == DirectiveKind::Ordered
                && directive.clauses.iter().any(|clause| clause.head.kind == ClauseKind::Depend);
            let terminal = match kind.subject() {
                Subject::Block | Subject::Loop if !is_dependence => Terminal::Leading,
                _ => Terminal::ReadyStatement,
            };
            let parsed = StmtKind::Parsed(ParsedStmt::OpenMp(self.alloc(directive)));
            let group = Group::Statement(self.statement(parsed, span));
            self.unread(self.group(terminal, start, span.last, group));
        }
    }

    /// What follows `words`, if `tokens` start with them.
    fn after_words<'t>(&self, tokens: &'t [Token], words: &str) -> Option<&'t [Token]> {
        words.split(' ').try_fold(tokens, |rest, word| {
            rest.split_first().filter(|(first, _)| self.word(**first) == word).map(|(_, rest)| rest)
        })
    }

    fn malformed(&self, span: Span, name: &str, form: &str) {
        self.report(FORM.with(span, &[&name, &form]));
    }

    fn directive(
        &self,
        kind: DirectiveKind,
        span: Span,
        mut rest: &[Token],
    ) -> ParsedDirective<'a> {
        use DirectiveKind::*;
        let errors = self.session.error_count();
        let mut directive = bare(kind, span);
        let parens = bracketed(rest, Terminal::LeftParen);
        let (form, is_well_formed) = match (kind, parens) {
            (Critical, Some((name, after))) => {
                directive.name = lone_word(name).map(|name| self.word(name));
                rest = after;
                ("critical [(name)]", directive.name.is_some())
            }
            (Flush | DeclareTarget, None) => ("", true),
            (Flush | Depobj | ThreadPrivate | Allocate | DeclareTarget | DeclareVariant, _) => {
                directive.items = parens.and_then(|(list, _)| self.list(list)).unwrap_or_default();
                rest = parens.map_or(&[], |(_, after)| after);
                ("directive(list) [clauses]", !directive.items.is_empty())
            }
            (DeclareMapper, _) => {
                let parts: Vec<_> =
                    parens.iter().flat_map(|it| split(it.0, Terminal::Colon)).collect();
                let (name, variable) = match parts[..] {
                    [variable] => (Some("default"), variable),
                    [name, variable] => (lone_word(name).map(|it| self.word(it)), variable),
                    _ => (None, &[][..]),
                };
                (directive.name, directive.declared) = (name, self.typed_variable(variable));
                rest = parens.map_or(&[], |(_, after)| after);
                (
                    "declare mapper([name :] type variable) map(...)",
                    name.is_some() && directive.declared.is_some(),
                )
            }
            (Cancel | CancellationPoint, _) => {
                let named = |it: &DirectiveKind| self.after_words(rest, it.spelling()).is_some();
                directive.construct = [Parallel, For, Sections, Taskgroup].into_iter().find(named);
                match directive.construct {
                    Some(_) => rest = &rest[1..],
                    None => self.report(NO_CONSTRUCT.at(span.last)),
                }
                ("", true)
            }
            // The assumptions are promises to the optimizer.
            (Assume, _) => return directive,
            _ => ("", true),
        };
        if !is_well_formed {
            self.malformed(span, kind.spelling(), &form.replace("directive", kind.spelling()));
        }
        if self.session.error_count() == errors {
            directive.clauses = self.clauses(rest);
        }
        directive.is_damaged = self.session.error_count() > errors;
        directive
    }

    /// A `declare reduction` for each of its types, since each needs its own typed combiner.
    fn reductions(&self, span: Span, tokens: &[Token]) -> Option<Vec<ParsedDirective<'a>>> {
        let (inside, rest) = bracketed(tokens, Terminal::LeftParen)?;
        let [&[name], types, combiner] = split(inside, Terminal::Colon).collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let reduction = |ty: &[Token]| {
            // `omp_priv = {...}` is read as the assignment of a compound literal.
            let mut clauses = rest.to_vec();
            if rest.get(4).is_some_and(|token| token.terminal == Terminal::LeftBrace) {
                let [open, close] = [Terminal::LeftParen, Terminal::RightParen]
                    .map(|paren| Token::invented(paren, rest[4].location));
                clauses.splice(4..4, [&[open], ty, &[close]].concat());
            }
            let combiner =
                ListItem { shape: &mut [], base: self.operand(combiner)?, sections: &mut [] };
            Some(ParsedDirective {
                name: Some(self.reduction_identifier(name)?),
                declared: Some(self.type_operand(ty)?),
                items: self.session.alloc_slice([combiner]),
                clauses: self.clauses(&clauses),
                ..bare(DirectiveKind::DeclareReduction, span)
            })
        };
        split(types, Terminal::Comma).map(reduction).collect()
    }

    /// No device or context is known, so the directive is the one of the `default` clause.
    fn metadirective(&self, start: Token, omp: Token, mut rest: &[Token]) {
        let mut chosen = &[][..];
        while let [name, after @ ..] = rest {
            rest = match (self.word(*name), bracketed(after, Terminal::LeftParen)) {
                _ if name.terminal == Terminal::Comma => after,
                ("when", Some((_, after))) => after,
                ("default" | "otherwise", Some((directive, after))) => {
                    chosen = directive;
                    after
                }
                _ => {
                    let form = "metadirective when(selectors : directive) default(directive)";
                    return self.malformed((*name).into(), "metadirective", form);
                }
            };
        }
        match chosen.first() {
            Some(&first) if self.word(first) == "metadirective" => {
                self.report(UNKNOWN_DIRECTIVE.at(first))
            }
            Some(_) => self.openmp_pragma(start, &[&[omp], chosen].concat()),
            None => {}
        }
    }

    /// Leaves out functions that are for one device or context, as no such is known.
    fn skip_variants(&self, start: Token) {
        let mut depth = 1;
        while depth > 0 {
            match self.next().kind {
                TokenKind::End => return self.report(UNENDED_VARIANT.at(start)),
                TokenKind::PragmaStart => {
                    let tokens = self.pragma_tokens();
                    let is = |words| i32::from(self.after_words(&tokens, words).is_some());
                    depth += is("omp begin declare variant") - is("omp end declare variant");
                }
                _ => {}
            }
        }
    }
}

fn bare<'a>(kind: DirectiveKind, span: Span) -> ParsedDirective<'a> {
    ParsedDirective {
        kind,
        span,
        name: None,
        construct: None,
        declared: None,
        items: &mut [],
        clauses: &mut [],
        body: None,
        is_damaged: false,
    }
}
