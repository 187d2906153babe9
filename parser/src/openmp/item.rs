//! What clauses hold: list items with their array sections, iterators and context selectors.

use rcfe_ast::Expr;
use rcfe_ast::openmp::syntax::{ListItem, ParsedRange, Section, Selector};
use rcfe_ast::syntax::{TypeName, TypeOrExpr};

use crate::context::Context;
use crate::stream::{bracketed, lone_word, split};
use crate::token::{Terminal, Token};

impl<'a> Context<'_, 'a> {
    pub(super) fn operand(&self, tokens: &[Token]) -> Option<&'a mut Expr<'a>> {
        match self.parse_fragment(tokens)? {
            TypeOrExpr::Expr(value) => Some(value),
            TypeOrExpr::Type(_) => None,
        }
    }

    pub(super) fn type_operand(&self, tokens: &[Token]) -> Option<&'a mut TypeName<'a>> {
        match self.parse_fragment(tokens)? {
            TypeOrExpr::Type(name) => Some(name),
            TypeOrExpr::Expr(_) => None,
        }
    }

    /// `type name`
    pub(super) fn typed_variable(&self, tokens: &[Token]) -> Option<&'a mut TypeName<'a>> {
        let (name, ty) = tokens.split_last().filter(|(name, _)| name.terminal == Terminal::Name)?;
        let variable = self.type_operand(ty)?;
        variable.declarator.name = Some(name.name());
        Some(variable)
    }

    /// Reads each of the comma-separated parts of `tokens`; `None` if one can't be read.
    fn each<T>(
        &self,
        tokens: &[Token],
        read: impl FnMut(&[Token]) -> Option<T>,
    ) -> Option<&'a mut [T]> {
        let parts: Option<Vec<T>> = split(tokens, Terminal::Comma).map(read).collect();
        Some(self.session.alloc_slice(parts?))
    }

    pub(super) fn list(&self, tokens: &[Token]) -> Option<&'a mut [ListItem<'a>]> {
        self.each(tokens, |item| self.list_item(item))
    }

    fn list_item(&self, tokens: &[Token]) -> Option<ListItem<'a>> {
        let (mut shape, mut tokens) = (Vec::new(), tokens);
        if let Some((mut sizes, base)) = bracketed(tokens, Terminal::LeftParen)
            && sizes.first().is_some_and(|first| first.terminal == Terminal::LeftBracket)
        {
            while !sizes.is_empty() {
                let (size, rest) = bracketed(sizes, Terminal::LeftBracket)?;
                shape.push(self.operand(size)?.take());
                sizes = rest;
            }
            tokens = base;
        }
        // The base runs up to the first brackets that hold a colon.
        let mut rest = tokens;
        while let [first, after @ ..] = rest {
            rest = match first.terminal.is_opener().then(|| bracketed(rest, first.terminal)) {
                None => after,
                Some(None) => return None,
                Some(Some((inside, _)))
                    if split(inside, Terminal::Colon).count() > 1
                        && first.terminal == Terminal::LeftBracket =>
                {
                    break;
                }
                Some(Some((_, after))) => after,
            };
        }
        let base = self.operand(&tokens[..tokens.len() - rest.len()])?;
        let mut sections = Vec::new();
        while !rest.is_empty() && sections.len() < self.session.limits.nesting as usize {
            let (inside, after) = bracketed(rest, Terminal::LeftBracket)?;
            let mut parts = [None, None, None];
            let mut count = 0;
            for part in split(inside, Terminal::Colon) {
                *parts.get_mut(count)? =
                    if part.is_empty() { None } else { Some(self.operand(part)?) };
                count += 1;
            }
            let span = rest[0].to(rest[inside.len() + 1]);
            sections.push((!inside.is_empty()).then_some(Section {
                parts,
                has_colon: count > 1,
                span,
            })?);
            rest = after;
        }
        let (shape, sections) =
            (self.session.alloc_slice(shape), self.session.alloc_slice(sections));
        rest.is_empty().then_some(ListItem { shape, base, sections })
    }

    /// `[type] name = begin : end [: step], ...`
    pub(super) fn ranges(&self, tokens: &[Token]) -> Option<&'a mut [ParsedRange<'a>]> {
        self.each(tokens, |range| {
            let equal = range.iter().position(|token| token.terminal == Terminal::Equal)?;
            let (name, ty) = range[..equal].split_last()?;
            let bounds = split(&range[equal + 1..], Terminal::Colon);
            let bounds: Vec<_> =
                bounds.map(|it| Some(self.operand(it)?.take())).collect::<Option<_>>()?;
            Some(ParsedRange {
                type_name: if ty.is_empty() { None } else { Some(self.type_operand(ty)?) },
                name: lone_word(&[*name])?.name(),
                bounds: matches!(bounds.len(), 2 | 3).then(|| self.session.alloc_slice(bounds))?,
            })
        })
    }

    /// `set = {selector, ...}, ...`
    pub(super) fn selectors(&self, tokens: &[Token]) -> Option<&'a mut [Selector<'a>]> {
        let mut selectors = Vec::new();
        for set in split(tokens, Terminal::Comma) {
            let [name, Token { terminal: Terminal::Equal, .. }, braces @ ..] = set else {
                return None;
            };
            let (inside, []) = bracketed(braces, Terminal::LeftBrace)? else { return None };
            for selector in split(inside, Terminal::Comma) {
                selectors.push(self.selector(self.word(*name), selector)?);
            }
        }
        Some(self.session.alloc_slice(selectors))
    }

    fn selector(&self, set: &'a str, tokens: &[Token]) -> Option<Selector<'a>> {
        let (name, rest) = tokens.split_first()?;
        let name = self.word(lone_word(&[*name])?);
        let mut selector = Selector { set, name, score: None, properties: &[], condition: None };
        let mut inside = match bracketed(rest, Terminal::LeftParen) {
            Some((inside, [])) => inside,
            _ => return rest.is_empty().then_some(selector),
        };
        if let Some(parens) = self.after_words(inside, "score") {
            let (score, after) = bracketed(parens, Terminal::LeftParen)?;
            (selector.score, inside) = (Some(self.operand(score)?), after.get(1..)?);
        }
        if name == "condition" {
            selector.condition = Some(self.operand(inside)?);
        } else {
            selector.properties = self.each(inside, |property| {
                let text = self.text(*property.first()?);
                Some(&*self.session.allocator.alloc_str(text.trim_matches('"')))
            })?;
        }
        Some(selector)
    }
}
