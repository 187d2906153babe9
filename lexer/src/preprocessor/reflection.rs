//! The user's object-like macros, for tools that want their values after the unit has ended.

use rcfe_base::{Location, Symbol};

use super::definition::{Form, Macro};
use super::{Preprocessor, Token, TokenKind};

/// An object-like macro with a body, defined outside system headers or with `-D`.
#[derive(Clone, Copy, Debug)]
pub struct ObjectMacro {
    pub name: Symbol,
    /// The name in its `#define`.
    pub location: Location,
}

impl Preprocessor<'_, '_> {
    /// The user's object-like macros that are defined now, in the order of their definitions.
    pub fn object_macros(&self) -> Vec<ObjectMacro> {
        let sources = self.session.sources.borrow();
        let is_listed = |&(index, definition): &(usize, &Macro<'_>)| {
            self.macros.bindings.get(definition.name).index() == Some(index)
                && definition.form == Form::Object
                && !definition.text.is_empty()
                && !sources.is_in_system_header(definition.location)
        };
        let listed = self.macros.definitions.iter().enumerate().filter(is_listed);
        listed.map(|(_, &Macro { name, location, .. })| ObjectMacro { name, location }).collect()
    }

    /// The full expansion of one of [`Self::object_macros`]. What is wrong in it is reported to the
    /// session like any other error.
    pub fn expand_macro(&mut self, object: ObjectMacro) -> Vec<Token> {
        self.pending.push(Token::new(TokenKind::End, object.location, None));
        self.pending.push(Token::new(TokenKind::Identifier, object.location, Some(object.name)));
        let tokens = std::iter::repeat_with(|| self.next_expanded());
        let tokens = tokens.take_while(|token| token.kind != TokenKind::End).collect();
        self.pending.pop();
        tokens
    }
}
