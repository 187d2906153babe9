//! AltiVec's words. `__vector` is an attribute of the type, and `__bool` makes it unsigned.
//! `vector`, `bool` and `pixel` mean the same only where a vector's type is written.

use rcfe_ast::syntax::TypeKeyword;
use rcfe_lexer::{Token as Lexed, TokenKind};

use crate::context::Context;
use crate::keyword::Keyword;
use crate::names::Meaning;
use crate::token::Terminal;

impl Context<'_, '_> {
    pub(crate) fn declare_altivec_words(&self) {
        let names = &mut *self.names.borrow_mut();
        names.reserve(self.session.intern("__vector"), Keyword::Attribute);
        names.reserve(self.session.intern("__bool"), Keyword::Type(TypeKeyword::Unsigned));
        names.predefine(self.session.intern("__pixel"), Meaning::Type);
    }

    fn bare_word(&self, token: Lexed) -> &[u8] {
        let word = token.symbol().filter(|_| token.kind() == TokenKind::Identifier);
        word.map_or(&[], |word| self.session.symbols.borrow().bytes(word))
    }

    /// Gives the words in `tokens` their reserved spellings. False if the last one needs the next.
    pub(crate) fn respell_altivec_words(&self, tokens: &mut [Lexed]) -> bool {
        let respell = |token: &mut Lexed, word| *token = token.respelled(self.session.intern(word));
        let is_vector = |token| matches!(self.bare_word(token), b"vector" | b"__vector");
        for index in 1..tokens.len() {
            if !is_vector(tokens[index - 1]) {
                continue;
            }
            match self.bare_word(tokens[index]) {
                b"bool" | b"_Bool" => respell(&mut tokens[index], "__bool"),
                b"pixel" | b"__pixel" => respell(&mut tokens[index], "__pixel"),
                _ if self.convert(tokens[index]).terminal == Terminal::TypeKeyword => {}
                _ => continue,
            }
            respell(&mut tokens[index - 1], "__vector");
        }
        tokens.last().is_none_or(|&last| !is_vector(last))
    }
}
