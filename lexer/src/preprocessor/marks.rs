//! `#pragma clang deprecated`, `restrict_expansion` and `final`, which mark a macro.

use rcfe_base::{Location, messages};

use super::{Preprocessor, TokenKind};

messages! {
    NOT_A_MACRO: Error "`{}` is no macro, so it can't be marked";
    DEPRECATED: Warning("deprecated-pragma") "the macro `{}` is deprecated";
    RESTRICTED: Warning("restrict-expansion") "the macro `{}` is marked as unsafe to use in a header";
    FINAL: Warning("final-macro") "the macro `{}` is marked as final";
}

/// Where each mark was given, and its reason.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Marks<'a> {
    deprecated: Option<(Location, &'a str)>,
    restricted: Option<(Location, &'a str)>,
    final_at: Option<Location>,
}

impl<'a> Preprocessor<'_, 'a> {
    /// Reads `(NAME)` or `(NAME, "reason")` after the pragma's `word`.
    pub(super) fn mark_macro(&mut self, word: &str, at: Location) -> Option<()> {
        let open = self.next_unexpanded();
        self.require(open, TokenKind::LeftParen, "`(`")?;
        let token = self.next_unexpanded();
        let name = self.require(token, TokenKind::Identifier, "the name of a macro")?.symbol()?;
        let Some(index) = self.binding(name).index() else {
            return self.fail(NOT_A_MACRO.with(token.location, &[&self.word(token)]));
        };
        let reason = match self.next_unexpanded() {
            comma if comma.kind() == TokenKind::Comma => {
                &*self.session.allocator.alloc_str(&self.message()?)
            }
            close => self.require(close, TokenKind::RightParen, "`)`").map(|_| "")?,
        };
        let mut marks = self.macros.definitions[index].marks.copied().unwrap_or_default();
        match word {
            "deprecated" => marks.deprecated = Some((at, reason)),
            "final" => marks.final_at = Some(at),
            _ => marks.restricted = Some((at, reason)),
        }
        self.macros.definitions[index].marks = Some(self.session.alloc(marks));
        Some(())
    }

    #[cold]
    pub(super) fn check_marked_use(&self, index: usize, at: Location) {
        let definition = &self.macros.definitions[index];
        let marks = definition.marks.copied().unwrap_or_default();
        let restricted = marks.restricted.filter(|_| !self.includers.is_empty());
        for (message, mark) in [(&DEPRECATED, marks.deprecated), (&RESTRICTED, restricted)] {
            if let Some((marked_at, reason)) = mark {
                let warning = message
                    .with(at, &[&self.session.name(definition.name)])
                    .also(marked_at, "marked here");
                self.session.report(if reason.is_empty() { warning } else { warning.note(reason) });
            }
        }
    }

    /// Checks a `#define` or `#undef` of a macro that exists.
    pub(super) fn check_marked_change(&self, index: usize, at: Location) {
        let definition = &self.macros.definitions[index];
        if let Some(marked_at) = definition.marks.and_then(|marks| marks.final_at) {
            let warning = FINAL.with(at, &[&self.session.name(definition.name)]);
            self.session.report(warning.also(marked_at, "marked here"));
        }
    }
}
