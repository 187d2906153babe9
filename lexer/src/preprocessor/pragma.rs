//! `#pragma` and `_Pragma` (C23 6.10.8 and 6.10.11).
//!
//! The preprocessor acts on the pragmas that concern it or the warnings, and hands the others on
//! between `PragmaStart` and `PragmaEnd`.

use rcfe_base::diagnostics::{Unchecked, WarningSetting};
use rcfe_base::{Expansion, Location, Span, messages};

use super::builtin::Builtin;
use super::{Preprocessor, Token, TokenKind, literal};
use crate::scanner::Scanner;

messages! {
    MESSAGE: Warning("#pragma-messages") "{}";
    ERROR: Error "{}";
    EMBEDDED: Extension("embedded-directive") "`#pragma` among the arguments of a macro is not portable";
    EMBEDDED_IN_KERNEL: DefaultError("embedded-directive") "`#pragma` among the arguments of a macro is not portable";
    ONCE_IN_MAIN_FILE: Warning("pragma-once-outside-header") "`#pragma once` has no effect in the main file";
    SYSTEM_IN_MAIN_FILE: Warning("pragma-system-header-outside-header") "`#pragma system_header` has no effect in the main file";
    NOTHING_PUSHED: Warning("unknown-pragmas") "this `pop` has no `push`";
    NO_MACRO_PUSHED: Warning("ignored-pragmas") "this `pop_macro` has no `push_macro`";
    BAD_DIAGNOSTIC: Warning("unknown-pragmas") "this pragma is ignored: it takes `push`, `pop`, or `ignored`, `warning` or `error` and a flag such as \"-Wall\"";
}

/// How many leading words of a pragma are taken as written, where the rest has its macros replaced.
fn literal_words(first: &str, second: &str) -> Option<usize> {
    match (first, second) {
        (
            "pack" | "unroll" | "nounroll" | "unroll_and_jam" | "nounroll_and_jam" | "omp" | "weak",
            _,
        )
        | ("redefine_extname" | "options" | "align" | "float_control" | "comment" | "section", _)
        | (
            "data_seg" | "bss_seg" | "const_seg" | "code_seg" | "alloc_text" | "detect_mismatch",
            _,
        ) => Some(1),
        ("GCC", "unroll") | ("clang", "loop" | "attribute" | "fp" | "section") => Some(2),
        _ => None,
    }
}

impl<'a> Preprocessor<'_, 'a> {
    /// Reads the rest of a pragma's line, and returns the tokens to hand on.
    pub(super) fn pragma(&mut self, at: Location) -> Option<Vec<Token>> {
        let mut ahead = self.scanner;
        let mut word = || {
            let name =
                ahead.directive_name(self.session).and_then(|(name, _)| str::from_utf8(name).ok());
            (name.unwrap_or_default(), ahead)
        };
        let ((first, after_first), (second, after_second)) = (word(), word());
        let before = self.scanner;
        self.scanner = if matches!(first, "GCC" | "clang") { after_second } else { after_first };
        match (first, second) {
            ("once", _) => self.once(at),
            ("push_macro" | "pop_macro", _) => _ = self.push_or_pop_macro(first == "push_macro"),
            ("message", _) | ("GCC", "warning") => {
                let text = self.message()?;
                self.session.report(MESSAGE.with(at, &[&text]));
            }
            ("GCC", "error") => {
                let text = self.message()?;
                self.session.report(ERROR.with(at, &[&text]));
            }
            ("GCC" | "clang", "diagnostic") => {
                self.diagnostic(at);
                self.scanner = before;
                return self.keeps_pragmas.then(|| self.pragma_tokens(at, None));
            }
            ("GCC" | "clang", "system_header") => self.system_header(at),
            ("GCC" | "clang", "poison") => _ = self.poison(),
            ("clang", "deprecated" | "restrict_expansion" | "final") => {
                _ = self.mark_macro(second, at)
            }
            ("mark" | "region" | "endregion", _) => {}
            _ => {
                self.scanner = before;
                let is_unknown = first == "omp" && !self.session.language.openmp;
                return Some(
                    self.pragma_tokens(at, literal_words(first, second).filter(|_| !is_unknown)),
                );
            }
        }
        None
    }

    fn pragma_tokens(&mut self, at: Location, literal_words: Option<usize>) -> Vec<Token> {
        let mut tokens = vec![Token::new(TokenKind::PragmaStart, at, None)];
        loop {
            let is_expanded = literal_words.is_some_and(|count| tokens.len() > count);
            let token = if is_expanded { self.next_expanded() } else { self.next_unexpanded() };
            tokens.push(token.with(Token::NEVER_EXPANDS));
            if token.is_end() {
                return tokens;
            }
        }
    }

    /// Turns a `#pragma` among a macro's arguments into a `_Pragma`, which takes effect wherever the
    /// macro puts it. Returns the first token; the others are pending.
    pub(super) fn pragma_as_operator(&mut self, at: Location) -> Option<Token> {
        // Nearly every OpenCL driver is built on clang, which refuses it.
        let message =
            if self.session.language.is_opencl() { &EMBEDDED_IN_KERNEL } else { &EMBEDDED };
        self.session.report(message.at(at).help("write `_Pragma(\"...\")`"));
        let mut text = vec![b'"'];
        for &byte in self.scanner.message(self.session) {
            text.extend(matches!(byte, b'"' | b'\\').then_some(b'\\'));
            text.push(byte);
        }
        text.push(b'"');
        self.end_directive();
        let string = self.make_token(TokenKind::String, &text, at);
        let [open, close] =
            [TokenKind::LeftParen, TokenKind::RightParen].map(|it| Token::new(it, at, None));
        self.pending.prepend(&[open, string, close]);
        Some(self.make_token(TokenKind::Identifier, b"_Pragma", at))
    }

    /// `_Pragma("text")` or Microsoft's `__pragma(text)`, after its name.
    pub(super) fn pragma_operator(&mut self, operator: Builtin, name: Token) -> Option<()> {
        let open = self.next_expanded();
        self.require(open, TokenKind::LeftParen, "`(` after `_Pragma`")?;
        let (text, end) = match operator {
            Builtin::Pragma => self.destringized()?,
            _ => {
                let tokens = self.balanced_tokens(Self::next_unexpanded)?;
                let words: Vec<_> = tokens.iter().map(|&token| self.spelling(token)).collect();
                (words.join(&b' '), open.location)
            }
        };
        let text = &*self.session.allocator.alloc_slice_copy(&text);
        self.spend(text.len(), name.location);
        let spelling = self.add_text("<pragma>", text, name.location, false)?;
        let expansion =
            Expansion { spelling, site: Span::new(name.location, end), name: name.symbol() };
        let start = self.add_expansion(expansion, text.len() as u32 + 1);

        let scanner =
            std::mem::replace(&mut self.scanner, Scanner::line(text, start, self.dialect));
        let pending = std::mem::take(&mut self.pending);
        let tokens = self.pragma(name.location);
        self.discard_pending();
        (self.scanner, self.pending) = (scanner, pending);
        if self.is_halted {
            self.scanner.skip_all();
            self.pending.clear();
            return None;
        }
        self.pending.prepend(&tokens?);
        Some(())
    }

    /// The text of the string and the location of the `)` that come next.
    fn destringized(&mut self) -> Option<(Vec<u8>, Location)> {
        let string = self.next_expanded();
        let string =
            self.spelling(self.require(string, TokenKind::String, "a string in `_Pragma`")?);
        let close = self.next_expanded();
        self.require(close, TokenKind::RightParen, "`)` after the string of `_Pragma`")?;
        let mut rest = &string[string.iter().position(|&byte| byte == b'"')? + 1..string.len() - 1];
        let mut text = Vec::new();
        while let [b'\\', byte @ (b'\\' | b'"'), after @ ..] | [byte, after @ ..] = rest {
            text.push(*byte);
            rest = after;
        }
        Some((text, close.location))
    }

    fn once(&mut self, at: Location) {
        if self.includers.is_empty() && !self.session.language.is_header {
            self.session.report(ONCE_IN_MAIN_FILE.at(at));
        } else if let Some(header) = self.file.header {
            self.search.include_only_once(header);
        }
    }

    fn system_header(&mut self, at: Location) {
        if self.includers.is_empty() {
            return self.session.report(SYSTEM_IN_MAIN_FILE.at(at));
        }
        self.file.is_system = true;
        let mut sources = self.session.sources.borrow_mut();
        let at = sources.expansion_span(at).last;
        sources.mark_lines(at, None, None, Some(true));
    }

    /// Adjacent strings, in parentheses or not.
    pub(super) fn message(&mut self) -> Option<String> {
        let mut token = self.next_expanded();
        let is_parenthesized = token.kind() == TokenKind::LeftParen;
        if is_parenthesized {
            token = self.next_expanded();
        }
        let mut strings =
            vec![self.require(token, TokenKind::String, "a string in this pragma")?];
        token = self.next_expanded();
        while token.kind() == TokenKind::String {
            strings.push(std::mem::replace(&mut token, self.next_expanded()));
        }
        if is_parenthesized {
            self.require(token, TokenKind::RightParen, "`)`")?;
        }
        Some(String::from_utf8_lossy(literal::string(&strings, self.session)?.bytes).into())
    }

    fn push_or_pop_macro(&mut self, is_push: bool) -> Option<()> {
        let at = self.scanner.location();
        let text = self.message()?;
        let name = self.make_token(TokenKind::Identifier, text.as_bytes(), at).symbol()?;
        let current = self.binding(name);
        let stack = self.pushed_macros.entry(name).or_default();
        if is_push {
            stack.push(current);
        } else if let Some(saved) = stack.pop() {
            *self.macros.bindings.entry(name) = saved;
        } else {
            self.session.report(NO_MACRO_PUSHED.at(at));
        }
        Some(())
    }

    fn poison(&mut self) -> Option<()> {
        loop {
            let token = Some(self.next_unexpanded()).filter(|token| !token.is_end())?;
            let name = self.require(token, TokenKind::Identifier, "a name to poison")?.symbol()?;
            *self.macros.bindings.entry(name) = self.macros.add_builtin(name, Builtin::Poisoned);
        }
    }

    fn diagnostic(&mut self, at: Location) {
        let command = self.next_unexpanded();
        let diagnostics = &self.session.diagnostics;
        let setting = match self.word(command) {
            "push" => return diagnostics.borrow_mut().push_policy(),
            "pop" if diagnostics.borrow_mut().pop_policy(at) => return,
            "pop" => return self.session.report(NOTHING_PUSHED.at(at)),
            "ignored" => Some(WarningSetting::Ignored),
            "warning" => Some(WarningSetting::Warning),
            "error" | "fatal" => Some(WarningSetting::Error),
            _ => None,
        };
        let is_string = |token: &Token| token.kind() == TokenKind::String;
        let strings: Vec<_> =
            std::iter::repeat_with(|| self.next_unexpanded()).take_while(is_string).collect();
        let flag = literal::string(&strings, self.session)
            .and_then(|flag| str::from_utf8(flag.bytes).ok());
        match (setting, flag.and_then(|flag| flag.strip_prefix("-W"))) {
            (Some(setting), Some(name)) => match Unchecked::of_pragma(name, setting) {
                Some(unchecked) => self.session.report(unchecked.diagnostic(strings[0].location)),
                None => diagnostics.borrow_mut().set_warning(at, name, setting),
            },
            _ => self.session.report(BAD_DIAGNOSTIC.at(at)),
        }
    }
}
