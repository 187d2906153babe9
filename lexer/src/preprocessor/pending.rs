//! The tokens that wait to be read before the scanner's.

use rcfe_base::Location;

use crate::{Token, TokenKind};

/// A stack that grows downwards, so that its tokens lie in the order of reading.
#[derive(Default)]
pub(super) struct Pending {
    buffer: Vec<Token>,
    first: usize,
}

impl Pending {
    #[inline(always)]
    pub(super) fn tokens(&mut self) -> &mut [Token] {
        &mut self.buffer[self.first..]
    }

    #[inline(always)]
    pub(super) fn peek(&self) -> Option<Token> {
        self.buffer.get(self.first).copied()
    }

    /// Drops `count` tokens, which must be there.
    #[inline(always)]
    pub(super) fn skip(&mut self, count: usize) {
        self.first += count;
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Token> {
        self.peek().inspect(|_| self.skip(1))
    }

    pub(super) fn clear(&mut self) {
        self.first = self.buffer.len();
    }

    #[inline]
    pub(super) fn push(&mut self, token: Token) {
        self.open(1)[0] = token;
    }

    #[inline]
    pub(super) fn prepend(&mut self, tokens: &[Token]) {
        self.open(tokens.len()).copy_from_slice(tokens);
    }

    /// Puts `count` places at the front, for the caller to fill.
    #[inline(always)]
    pub(super) fn open(&mut self, count: usize) -> &mut [Token] {
        if self.first < count {
            self.grow(count);
        }
        self.first -= count;
        &mut self.buffer[self.first..][..count]
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        let room = count.max(self.buffer.len()).max(64);
        let blank = Token::new(TokenKind::End, Location::NONE, None);
        self.buffer.splice(..0, std::iter::repeat_n(blank, room));
        self.first += room;
    }
}
