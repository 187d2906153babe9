//! Macros as directives, for `-dM` and `-dD`.

use super::Preprocessor;
use super::definition::{Form, Macro};
use super::log::{MacroMention, MentionKind};
use crate::scanner::Scanner;

/// Which macros printed text shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MacroListing {
    #[default]
    None,
    /// `-dM`: those that are defined at the end, and no other text.
    Final,
    /// `-dD`: the predefined ones, then each `#define` and `#undef` in its place.
    InPlace,
}

impl<'a> Preprocessor<'_, 'a> {
    /// The directives that define the predefined macros, whatever has become of them since.
    pub(super) fn predefined_directives(&self) -> Vec<u8> {
        let directive = |name: String| {
            let tail = self.predefined.definition(name.as_bytes())?;
            Some(format!("#define {name}{tail}\n").into_bytes())
        };
        self.predefined_names().into_iter().filter_map(directive).flatten().collect()
    }

    /// The names of the predefined macros, sorted.
    pub(super) fn predefined_names(&self) -> Vec<String> {
        let mut names = self.predefined.names();
        names.retain(|name| self.predefined.definition(name.as_bytes()).is_some());
        names.sort_unstable();
        names.dedup();
        names
    }

    /// A directive for each macro that is defined now, sorted by name.
    pub(super) fn current_directives(&mut self) -> Vec<u8> {
        for name in self.predefined_names() {
            let name = self.session.intern(self.session.allocator.alloc_str(&name));
            self.binding(name);
        }
        let bound = self.macros.bindings.iter().filter_map(|(_, binding)| binding.index());
        let mut current: Vec<_> = bound.map(|index| &self.macros.definitions[index]).collect();
        current.retain(|definition| !matches!(definition.form, Form::Builtin(_)));
        current.sort_by_key(|definition| self.session.name(definition.name));
        current.into_iter().flat_map(|definition| self.definition_text(definition)).collect()
    }

    /// The directive that made a change; `None` for a mention that changes nothing.
    pub(super) fn directive_text(&self, mention: MacroMention) -> Option<Vec<u8>> {
        match mention.kind {
            MentionKind::Define => {
                Some(self.definition_text(&self.macros.definitions[mention.definition? as usize]))
            }
            MentionKind::Undefine => {
                Some(format!("#undef {}\n", self.session.name(mention.name)).into_bytes())
            }
            MentionKind::Test => None,
        }
    }

    fn definition_text(&self, definition: &Macro<'a>) -> Vec<u8> {
        let mut head = format!("#define {}", self.session.name(definition.name));
        if definition.form != Form::Object {
            let names = definition.parameters.iter().map(|&name| self.session.name(name));
            let list = Vec::from_iter(names).join(",");
            head += &match definition.form {
                Form::Variadic => format!("({}...)", list.trim_end_matches("__VA_ARGS__")),
                _ => format!("({list})"),
            };
        }
        let mut text = (head + " ").into_bytes();
        let mut scanner = Scanner::line(definition.text, definition.start, self.dialect);
        let tokens = std::iter::repeat_with(|| scanner.next_token(self.session));
        for token in tokens.take_while(|token| !token.is_end()) {
            text.extend(token.is_after_space().then_some(b' '));
            text.extend_from_slice(self.spelling(token));
        }
        text.push(b'\n');
        text
    }
}
