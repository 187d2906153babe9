//! Decodes literal tokens. Each function reports what is wrong and then returns `None`.

pub(crate) mod character_name;
mod escape;
mod number;
mod stray;
mod text;

use rcfe_base::Diagnostic;
use rcfe_platform::Session;

pub use number::number;
pub use stray::{is_curly_quote, report_stray};
pub use text::{character, string};

use crate::Token;

type Decoded<T> = Result<T, Box<Diagnostic>>;

/// The spelling of any token.
#[inline]
pub fn spelling<'a>(token: Token, session: &Session<'a>) -> &'a [u8] {
    match token.symbol() {
        Some(symbol) => session.symbols.borrow().bytes(symbol),
        None => token.punctuation().as_bytes(),
    }
}

/// The spelling of a token, for a message.
pub(crate) fn quoted(token: Token, session: &Session<'_>) -> String {
    match spelling(token, session) {
        [] => "the end of the line".into(),
        text => format!("`{}`", String::from_utf8_lossy(&text[..text.len().min(80)])),
    }
}
