//! `#pragma clang attribute`, which gives attributes to the declarations of a region.

use rcfe_ast::syntax::{AttributeRegion, AttributeSyntax, PragmaKind};
use rcfe_base::messages;

use crate::context::Context;
use crate::keyword::Keyword;
use crate::list::List;
use crate::stream::{bracketed, lone_word, split};
use crate::token::Terminal::{Comma, Dot, Equal, LeftBracket, LeftParen};
use crate::token::Token;

messages! {
    MALFORMED: Error "`#pragma clang attribute` takes `push`, `pop`, or `(attribute, apply_to = subjects)`";
}

impl<'a> Context<'_, 'a> {
    /// `tokens` start with the word `attribute`.
    pub(super) fn attribute_pragma(&self, tokens: &[Token]) -> Vec<PragmaKind<'a>> {
        let steps = self.region_steps(&tokens[1..]).unwrap_or_else(|| {
            self.report(MALFORMED.at(tokens[0]));
            Vec::new()
        });
        steps.into_iter().map(PragmaKind::Attribute).collect()
    }

    fn region_steps(&self, tokens: &[Token]) -> Option<Vec<AttributeRegion<'a>>> {
        let (namespace, tokens) = match tokens {
            [name, Token { terminal: Dot, .. }, rest @ ..] if name.is_word() => (name.symbol, rest),
            _ => (None, tokens),
        };
        let (action, rest) = tokens.split_first()?;
        Some(match (self.word(*action), rest) {
            ("pop", []) => vec![AttributeRegion::Pop(namespace)],
            ("push", []) => vec![AttributeRegion::Push(namespace)],
            ("push", _) => vec![AttributeRegion::Push(namespace), self.region_attributes(rest)?],
            _ => vec![self.region_attributes(tokens).filter(|_| namespace.is_none())?],
        })
    }

    /// `(attribute, apply_to = subjects)`
    fn region_attributes(&self, tokens: &[Token]) -> Option<AttributeRegion<'a>> {
        let (inside, []) = bracketed(tokens, LeftParen)? else { return None };
        let (syntax, opener, depth, specifier) = match self.keyword(*inside.first()?) {
            Some(Keyword::GnuAttribute) => (AttributeSyntax::Gnu, LeftParen, 2, &inside[1..]),
            Some(Keyword::Declspec) => (AttributeSyntax::Declspec, LeftParen, 1, &inside[1..]),
            _ => (AttributeSyntax::Standard, LeftBracket, 2, inside),
        };
        let (mut written, rest) = bracketed(specifier, opener)?;
        if depth == 2 {
            written = bracketed(written, opener)?.0;
        }
        let [Token { terminal: Comma, .. }, key, Token { terminal: Equal, .. }, rules @ ..] = rest
        else {
            return None;
        };
        let rules = match rules {
            _ if lone_word(&[*key]).map(|key| self.word(key)) != Some("apply_to") => return None,
            [any, list @ ..] if self.word(*any) == "any" => bracketed(list, LeftParen)?.0,
            _ => rules,
        };
        let spelled = |rule: &[Token]| {
            let text: String = rule.iter().map(|&token| self.text(token)).collect();
            &*self.session.allocator.alloc_str(&text)
        };
        let subjects: Vec<_> = split(rules, Comma).map(spelled).collect();
        let mut list = List::EMPTY;
        self.attribute_list(syntax, written, &mut list);
        Some(AttributeRegion::Add {
            attributes: self.finish(list),
            subjects: self.session.alloc_slice(subjects),
        })
    }
}
