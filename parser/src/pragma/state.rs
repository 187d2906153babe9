//! The pragmas that switch state or declare something. Their form is checked here; sema acts on them.

use rcfe_ast::syntax::{PackAction, Pragma, PragmaKind};
use rcfe_base::literal::{NumberValue, StringLiteral};
use rcfe_lexer::literal;
use rcfe_platform::target::System;

use super::{MALFORMED, UNKNOWN};
use crate::context::Context;
use crate::stream::{bracketed, lone_word, split};
use crate::token::{Terminal, Token};

type Kinds<'a> = Option<Vec<PragmaKind<'a>>>;

fn one(kind: PragmaKind<'_>) -> Kinds<'_> {
    Some(vec![kind])
}

/// The comma-separated items in the parentheses that are all of `tokens`.
fn arguments(tokens: &[Token]) -> Option<Vec<&[Token]>> {
    match bracketed(tokens, Terminal::LeftParen)? {
        ([], []) => Some(Vec::new()),
        (inside, []) => Some(split(inside, Terminal::Comma).collect()),
        _ => None,
    }
}

impl<'a> Context<'_, 'a> {
    /// Queues the pragma for the sink. False if it isn't one of these.
    pub(super) fn state_pragma(&self, tokens: &[Token]) -> bool {
        let language = &self.session.language;
        let second = tokens.get(1).map_or("", |&token| self.word(token));
        let (rest, tail) = (&tokens[1..], tokens.get(2..).unwrap_or_default());
        let (kinds, form) = match (self.word(tokens[0]), second) {
            ("OPENCL", "EXTENSION") if language.is_opencl() => {
                (self.opencl_extension(tail), "OPENCL EXTENSION name : enable|disable")
            }
            ("OPENCL", "FP_CONTRACT") if language.is_opencl() => {
                let switch = lone_word(tail).map(|word| self.word(word));
                let is_valid = matches!(switch, Some("ON" | "OFF" | "DEFAULT"));
                (is_valid.then(Vec::new), "OPENCL FP_CONTRACT ON|OFF|DEFAULT")
            }
            ("pack", _) => (self.pack(rest), "pack([push|pop,] [label,] [alignment])"),
            ("ms_struct", _) => {
                let is_on = self.switch_word(rest, "on", &["off", "reset"]);
                (is_on.map(PragmaKind::MicrosoftLayout).and_then(one), "ms_struct on|off")
            }
            ("options", "align") => (self.align(tail), "options align=mode"),
            ("align", _) => (self.align(rest), "align=mode"),
            ("clang", "section") => (self.sections(tail), "clang section kind=\"name\""),
            ("clang", "arc_cf_code_audited") => (
                self.switch_word(tail, "begin", &["end"])
                    .map(PragmaKind::AuditedTransfer)
                    .and_then(one),
                "clang arc_cf_code_audited begin|end",
            ),
            ("rcfe", "intrinsics") => {
                let kind = self.pragma_text(tail).and_then(|it| self.intrinsics_pragma(it));
                (kind.and_then(one), "rcfe intrinsics \"header\"")
            }
            ("clang", "attribute") => (Some(self.attribute_pragma(rest)), ""),
            ("GCC", "target" | "push_options" | "pop_options" | "reset_options") => {
                // Clang passes over these, and says so when asked.
                self.report(UNKNOWN.at(tokens[0]));
                (Some(self.options_pragma(rest)), "")
            }
            ("GCC", "visibility") => (self.visibility(tail), "GCC visibility push(kind)|pop"),
            ("redefine_extname", _) => (self.external_name(rest), "redefine_extname name symbol"),
            ("weak", _) => (self.weak(rest), "weak name [= target]"),
            ("unused", _) => (self.unused(rest), "unused(name, ...)"),
            ("comment", _)
                if language.microsoft || self.session.target.system != System::Darwin =>
            {
                (self.comment(rest), "comment(kind, \"text\")")
            }
            ("detect_mismatch", _) if language.microsoft => {
                (self.detect_mismatch(rest), "detect_mismatch(\"name\", \"value\")")
            }
            ("vtordisp", _) if language.microsoft => (self.vtordisp(rest), "vtordisp(mode)"),
            ("init_seg", _) if language.microsoft => (self.init_segment(rest), "init_seg(section)"),
            _ => return false,
        };
        let location = tokens[0].location;
        match kinds {
            Some(kinds) => {
                let pragmas = kinds.into_iter().map(|kind| Pragma { kind, location });
                self.hold_pragmas(pragmas);
            }
            None => self.report(MALFORMED.with(location, &[&form])),
        }
        true
    }

    fn switch_word(&self, tokens: &[Token], on: &str, off: &[&str]) -> Option<bool> {
        let word = self.word(lone_word(tokens)?);
        (word == on || off.contains(&word)).then_some(word == on)
    }

    fn pragma_integer(&self, tokens: &[Token]) -> Option<u32> {
        let [token @ Token { terminal: Terminal::Number, .. }] = *tokens else { return None };
        match literal::number(token.lexed(), self.session)?.value {
            NumberValue::Integer { value, .. } => value.try_into().ok(),
            _ => None,
        }
    }

    fn pragma_string(&self, tokens: &[Token]) -> Option<StringLiteral<'a>> {
        if tokens.is_empty() || tokens.iter().any(|token| token.terminal != Terminal::String) {
            return None;
        }
        let pieces: Vec<_> = tokens.iter().map(|token| token.lexed()).collect();
        literal::string(&pieces, self.session).filter(|string| string.unit_size == 1)
    }

    pub(super) fn pragma_text(&self, tokens: &[Token]) -> Option<&'a str> {
        str::from_utf8(self.pragma_string(tokens)?.bytes).ok()
    }

    fn opencl_extension(&self, tokens: &[Token]) -> Kinds<'a> {
        let [name, Token { terminal: Terminal::Colon, .. }, behavior, ..] = *tokens else {
            return None;
        };
        let name = lone_word(&[name])?.name();
        match self.word(behavior) {
            "enable" => one(PragmaKind::OpenClExtension { name, is_enabled: true }),
            "disable" => one(PragmaKind::OpenClExtension { name, is_enabled: false }),
            "begin" | "end" => Some(Vec::new()),
            _ => None,
        }
    }

    fn pack(&self, tokens: &[Token]) -> Kinds<'a> {
        let arguments = arguments(tokens)?;
        let (action, mut rest) = match arguments.first().and_then(|first| lone_word(first)) {
            None => (PackAction::Set, &arguments[..]),
            Some(word) => match self.word(word) {
                "push" => (PackAction::Push, &arguments[1..]),
                "pop" => (PackAction::Pop, &arguments[1..]),
                "show" => return Some(Vec::new()),
                _ => return None,
            },
        };
        let label = rest.first().and_then(|first| lone_word(first)).and_then(|word| word.symbol);
        rest = &rest[usize::from(label.is_some())..];
        let alignment = match rest {
            [] => None,
            [number] => Some(self.pragma_integer(number)?),
            _ => return None,
        };
        one(PragmaKind::Pack { action, label, alignment })
    }

    fn align(&self, tokens: &[Token]) -> Kinds<'a> {
        let [Token { terminal: Terminal::Equal, .. }, mode @ ..] = tokens else { return None };
        one(PragmaKind::Align(lone_word(mode)?.name()))
    }

    fn sections(&self, tokens: &[Token]) -> Kinds<'a> {
        let section = |tokens: &[Token]| {
            let [kind, Token { terminal: Terminal::Equal, .. }, name] = *tokens else {
                return None;
            };
            let name = self.alloc(self.pragma_string(&[name])?);
            Some(PragmaKind::Section { kind: lone_word(&[kind])?.name(), name })
        };
        tokens.chunks(3).map(section).collect()
    }

    fn visibility(&self, tokens: &[Token]) -> Kinds<'a> {
        let (action, rest) = tokens.split_first()?;
        one(PragmaKind::Visibility(match self.word(*action) {
            "pop" if rest.is_empty() => None,
            "push" => Some(lone_word(bracketed(rest, Terminal::LeftParen)?.0)?.name()),
            _ => return None,
        }))
    }

    fn external_name(&self, tokens: &[Token]) -> Kinds<'a> {
        let [name, symbol] = *tokens else { return None };
        let (name, symbol) = (lone_word(&[name])?.name(), self.word(lone_word(&[symbol])?));
        one(PragmaKind::ExternalName { name, symbol })
    }

    fn weak(&self, tokens: &[Token]) -> Kinds<'a> {
        let mut names = split(tokens, Terminal::Equal).map(|name| Some(lone_word(name)?.name()));
        match (names.next()??, names.next(), names.next()) {
            (name, None, _) => one(PragmaKind::Weak { name, target: None }),
            (name, Some(target @ Some(_)), None) => one(PragmaKind::Weak { name, target }),
            _ => None,
        }
    }

    fn unused(&self, tokens: &[Token]) -> Kinds<'a> {
        let unused = |name| Some(PragmaKind::Unused(lone_word(name)?.name()));
        arguments(tokens)?.into_iter().map(unused).collect()
    }

    fn comment(&self, tokens: &[Token]) -> Kinds<'a> {
        let (kind, text) = match arguments(tokens)?[..] {
            [kind] => (kind, ""),
            [kind, text] => (kind, self.pragma_text(text)?),
            _ => return None,
        };
        one(PragmaKind::Comment { kind: self.word(lone_word(kind)?), text })
    }

    fn detect_mismatch(&self, tokens: &[Token]) -> Kinds<'a> {
        let [name, value] = arguments(tokens)?[..] else { return None };
        let (name, value) = (self.pragma_text(name)?, self.pragma_text(value)?);
        one(PragmaKind::DetectMismatch { name, value })
    }

    fn vtordisp(&self, tokens: &[Token]) -> Kinds<'a> {
        let mode = arguments(tokens)?.last().copied().unwrap_or_default();
        match lone_word(mode).map(|word| self.word(word)) {
            _ if mode.is_empty() => one(PragmaKind::VtorDisp(1)),
            Some("on" | "pop") => one(PragmaKind::VtorDisp(1)),
            Some("off") => one(PragmaKind::VtorDisp(0)),
            _ => one(PragmaKind::VtorDisp(self.pragma_integer(mode)?)),
        }
    }

    fn init_segment(&self, tokens: &[Token]) -> Kinds<'a> {
        let [section] = arguments(tokens)?[..] else { return None };
        let name = lone_word(section).map(|word| self.word(word));
        one(PragmaKind::InitSegment(name.or_else(|| self.pragma_text(section))?))
    }
}
