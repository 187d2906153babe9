//! The pieces of JSON that the writers put together.

use std::fmt::{Display, Write};

/// Writes the members of a JSON object, and the commas between them.
pub(crate) trait Members {
    /// Starts a member, whose value must follow.
    fn key(&mut self, key: &str) -> &mut Self;
    /// Appends text that is JSON already.
    fn raw(&mut self, json: impl Display) -> &mut Self;
    fn quoted(&mut self, text: &str) -> &mut Self;

    fn string(&mut self, key: &str, text: &str) -> &mut Self {
        self.key(key).quoted(text)
    }

    fn optional(&mut self, key: &str, text: Option<&str>) -> &mut Self {
        match text {
            Some(text) => self.string(key, text),
            None => self,
        }
    }

    /// A number or a truth value.
    fn value(&mut self, key: &str, value: impl Display) -> &mut Self {
        self.key(key).raw(value)
    }

    /// A member that is left out when it is false.
    fn flag(&mut self, key: &str, is_set: bool) -> &mut Self {
        if is_set { self.value(key, true) } else { self }
    }
}

impl Members for String {
    fn key(&mut self, key: &str) -> &mut Self {
        self.extend([if self.ends_with('{') { "\"" } else { ",\"" }, key, "\":"]);
        self
    }

    fn raw(&mut self, json: impl Display) -> &mut Self {
        write!(self, "{json}").expect("writing to a string cannot fail");
        self
    }

    fn quoted(&mut self, text: &str) -> &mut Self {
        self.raw(serde_json::Value::from(text))
    }
}
