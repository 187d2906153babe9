//! Decodes literal tokens. Each function reports what is wrong and then returns `None`.

use rcfe_base::Session;
use rcfe_base::literal::{Character, Number, StringLiteral};

use crate::Token;

pub fn number<'a>(token: Token, session: &Session<'a>) -> Option<Number<'a>> {
    todo!()
}
pub fn character(token: Token, session: &Session<'_>) -> Option<Character> {
    todo!()
}
/// Joins adjacent string literals.
pub fn string<'a>(tokens: &[Token], session: &Session<'a>) -> Option<StringLiteral<'a>> {
    todo!()
}
/// Says why a stray token is no C: an unclosed literal, a curly quote, a non-breaking space.
pub fn report_stray(token: Token, session: &Session<'_>) {
    todo!()
}
/// The spelling of any token.
pub fn spelling<'a>(token: Token, session: &Session<'a>) -> &'a [u8] {
    todo!()
}
