//! Reads a directive's name and acts on it; `#line`, `#error` and `#warning` are here too.

use rcfe_base::{Location, closest, messages};

use super::{END_OF_LINE, Preprocessor, Token, TokenKind, literal};

messages! {
    UNKNOWN: Error "{} is no preprocessor directive";
    EXTRA_TOKENS: Extension("extra-tokens") "the rest of this `#{}` line is ignored";
    IN_ARGUMENTS: Error "`#{}` cannot stand among the arguments of a macro";
    USER_ERROR: Error "#error {}";
    USER_WARNING: Warning("#warnings") "{}";
}

const NAMES: [&str; 16] = [
    "define", "elif", "elifdef", "elifndef", "else", "embed", "endif", "error", "if", "ifdef",
    "ifndef", "include", "line", "pragma", "undef", "warning",
];

impl Preprocessor<'_, '_> {
    /// Acts on the directive after the `#` at `hash`. Returns the first token that it produces, if
    /// any; the others are pending.
    #[inline(never)]
    pub(super) fn directive(&mut self, hash: Location) -> Option<Token> {
        self.scanner.in_directive = true;
        let Some((name, at)) = self.scanner.directive_name(self.session) else {
            match self.scanner.next_token(self.session) {
                token if token.kind() == END_OF_LINE => {}
                token if token.kind() == TokenKind::Number => _ = self.line(token, true),
                token => {
                    let found = literal::quoted(token, self.session);
                    self.session.report(UNKNOWN.with(token.location, &[&found]));
                }
            }
            self.end_directive();
            return None;
        };
        match name {
            b"define" => _ = self.define(),
            b"undef" => _ = self.undefine(),
            b"if" | b"ifdef" | b"ifndef" => self.open_conditional(name, hash, at),
            b"elif" | b"elifdef" | b"elifndef" | b"else" => self.leave_taken_group(name, at),
            b"endif" => self.close_conditional(at),
            b"pragma" if self.is_collecting_arguments => return self.pragma_as_operator(at),
            b"include" | b"include_next" | b"import" | b"embed" if self.is_collecting_arguments => {
                self.session.report(IN_ARGUMENTS.with(at, &[&name.escape_ascii()]));
            }
            b"include" | b"include_next" | b"import" => {
                self.include(name, at);
                return None;
            }
            b"embed" | b"pragma" => {
                let tokens = if name == b"embed" { self.embed() } else { self.pragma(hash) };
                self.end_directive();
                self.pending.prepend(&tokens?);
                return self.pending.pop();
            }
            b"line" => {
                let number = self.next_expanded();
                self.line(number, false);
            }
            b"error" | b"warning" => {
                let message = if name == b"error" { &USER_ERROR } else { &USER_WARNING };
                let text = String::from_utf8_lossy(self.scanner.message(self.session));
                self.session.report(message.with(at, &[&text]));
            }
            b"ident" | b"sccs" => {
                let text = self.next_expanded();
                self.require(text, TokenKind::String, "a string");
            }
            _ => self.unknown_directive(&String::from_utf8_lossy(name), at),
        }
        self.end_directive();
        None
    }

    fn unknown_directive(&self, name: &str, at: Location) {
        let diagnostic = UNKNOWN.with(at, &[&format_args!("`#{name}`")]);
        self.session.report(match closest(name, NAMES) {
            Some(meant) => diagnostic.help(format!("did you mean `#{meant}`?")),
            None => diagnostic,
        });
    }

    /// Passes over what is left of a directive.
    pub(super) fn end_directive(&mut self) {
        self.discard_pending();
        self.scanner.skip_line(self.session);
        self.scanner.in_directive = false;
    }

    pub(super) fn expect_end_of_line(&mut self, directive: &str) {
        let token = self.next_unexpanded();
        if !token.is_end() {
            self.session.report(EXTRA_TOKENS.with(token.location, &[&directive]));
        }
    }

    /// `#line 12 "name"` (C23 6.10.6), or the line marker `# 12 "name" flags` of preprocessed text.
    fn line(&mut self, number: Token, is_marker: bool) -> Option<()> {
        let digits = String::from_utf8_lossy(self.spelling(number)).replace('\'', "");
        let Some(line) = digits.parse().ok().filter(|_| number.kind() == TokenKind::Number) else {
            return self.unexpected(number, "a line number in decimal digits");
        };
        let (mut name, mut is_system) = (None, None);
        let token = self.next_expanded();
        if !token.is_end() {
            if !self.spelling(token).starts_with(b"\"") || token.kind() != TokenKind::String {
                return self.unexpected(token, "a file name in quotes");
            }
            let text = String::from_utf8_lossy(literal::string(&[token], self.session)?.bytes);
            name = Some(&*self.session.allocator.alloc_str(&text));
            if is_marker {
                self.file.is_system = self.line_marker_flags()?;
                is_system = Some(self.file.is_system);
            }
            self.expect_end_of_line("line");
        }
        self.scanner.skip_line(self.session);
        let end = self.scanner.location();
        self.session.sources.borrow_mut().mark_lines(end, Some(line), name, is_system);
        Some(())
    }

    /// Whether the flags say that a system header follows.
    fn line_marker_flags(&mut self) -> Option<bool> {
        let mut is_system = false;
        loop {
            let flag = self.next_unexpanded();
            match self.spelling(flag) {
                b"" => return Some(is_system),
                b"1" | b"2" | b"4" => {}
                b"3" => is_system = true,
                _ => return self.unexpected(flag, "a flag from 1 to 4"),
            }
        }
    }
}
