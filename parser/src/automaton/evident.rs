//! The terminals that need no closer look than one token ahead, as nearly all do. `classify` gives
//! the same answers for these, and decides the rest.

use rcfe_lexer::{Token as Lexed, TokenKind};

use super::Automaton;
use super::stack::{Move, State, next_move};
use crate::names::{Meaning, Placing};
use crate::token::Terminal::{self, *};

/// By its kind, the terminal of a token that is the same everywhere.
static FIXED: [Option<Terminal>; TokenKind::ALL.len()] = {
    let (mut table, mut index) = ([None; _], 0);
    while index < table.len() {
        let kind = TokenKind::ALL[index];
        table[kind as usize] = match Terminal::of(kind) {
            Name | LeftBracket | Colon | PragmaStart | Stray | End => None,
            terminal => Some(terminal),
        };
        index += 1;
    }
    table
};

/// The terminal of `token`, if no state has a say in it.
#[inline(always)]
pub(super) fn fixed_terminal(token: &Lexed, after: &[Lexed]) -> Option<Terminal> {
    FIXED[token.kind() as usize].or_else(|| {
        let is_single = after.first()?.kind() != TokenKind::LeftBracket;
        (token.kind() == TokenKind::LeftBracket && is_single).then_some(LeftBracket)
    })
}

impl Automaton<'_, '_, '_> {
    #[inline(always)]
    pub(super) fn evident_punctuator(kind: TokenKind, state: State) -> Option<Terminal> {
        FIXED[kind as usize].or_else(|| {
            let is_plain = matches!(next_move(state, EnumColon), Move::Refuse);
            (kind == TokenKind::Colon && is_plain).then_some(Colon)
        })
    }

    /// The terminal of an identifier, which comes before `next`. The automaton is in `state`.
    #[inline(always)]
    pub(super) fn evident_word(
        &self,
        token: &Lexed,
        next: &Lexed,
        state: State,
    ) -> Option<Terminal> {
        let refuses = |terminal| matches!(next_move(state, terminal), Move::Refuse);
        let word = self.cx.word_of(token.symbol()?);
        let follows_tag = || self.trail.may_follow_tag();
        let is_before = |kind| next.kind() == kind;
        if word.meaning == Meaning::Keyword {
            let is_evident = match word.placing {
                Placing::Anywhere => true,
                Placing::Specifier => !follows_tag(),
                Placing::RecentSpecifier => {
                    !follows_tag()
                        && (is_before(TokenKind::Identifier) || is_before(TokenKind::Star))
                }
                Placing::Intricate => false,
            };
            return is_evident.then_some(word.terminal);
        }
        if (is_before(TokenKind::Colon) || is_before(TokenKind::ColonColon)) && !refuses(Label) {
            return None;
        }
        let may_be_type = match word.meaning {
            Meaning::Value => is_before(TokenKind::Identifier),
            Meaning::Type if follows_tag() => return None,
            Meaning::Type => {
                return Some(match next_move(state, TypeName) {
                    Move::Shift(_) => TypeName,
                    Move::Reduce(_) if self.accepts(TypeName) => TypeName,
                    _ => Name,
                });
            }
            _ => {
                matches!(
                    next.kind(),
                    TokenKind::Identifier | TokenKind::Star | TokenKind::RightParen
                )
            }
        };
        (!may_be_type || refuses(TypeName)).then_some(Name)
    }
}
