//! Writes the token stream as text that reads back as the same tokens.

use std::io::{self, Write};

use super::builtin::quote;
use super::{MacroListing, Preprocessor, Token, TokenKind};
use crate::scanner::would_join;

/// A longer run of blank lines becomes a line marker.
const MOST_BLANK_LINES: u32 = 8;

struct Printer<'o, 'a> {
    output: &'o mut dyn Write,
    has_markers: bool,
    /// The place that a reader of the output takes the current line for.
    file: &'a str,
    line: u32,
    /// The last spelling on the current line; empty at its start.
    previous: &'a [u8],
}

impl<'a> Printer<'_, 'a> {
    fn end_line(&mut self) -> io::Result<()> {
        if !std::mem::take(&mut self.previous).is_empty() {
            self.line = self.line.wrapping_add(1);
            self.output.write_all(b"\n")?;
        }
        Ok(())
    }

    fn move_to(&mut self, file: &'a str, line: u32, is_system: bool) -> io::Result<()> {
        if (file, line) == (self.file, self.line) {
            return Ok(());
        }
        self.end_line()?;
        match line.wrapping_sub(self.line) {
            _ if !self.has_markers => {}
            blank @ ..=MOST_BLANK_LINES if file == self.file => {
                self.output.write_all(&[b'\n'; MOST_BLANK_LINES as usize][..blank as usize])?;
            }
            _ => writeln!(
                self.output,
                "# {line} {}{}",
                quote(file),
                if is_system { " 3" } else { "" }
            )?,
        }
        (self.file, self.line) = (file, line);
        Ok(())
    }
}

impl<'a> Preprocessor<'_, 'a> {
    /// Writes the rest of the unit as `clang -E` would, with line markers if asked.
    pub fn print(&mut self, output: &mut dyn Write, line_markers: bool) -> io::Result<()> {
        let mut printer =
            Printer { output, has_markers: line_markers, file: "", line: 0, previous: b"" };
        let mut in_pragma = false;
        self.keeps_pragmas = true;
        match self.macro_listing {
            MacroListing::Final => {
                while self.next_token().kind() != TokenKind::End {}
                return printer.output.write_all(&self.current_directives());
            }
            MacroListing::InPlace => {
                printer.move_to("<built-in>", 1, true)?;
                printer.output.write_all(&self.predefined_directives())?;
            }
            MacroListing::None => {}
        }
        loop {
            let token = self.next_token();
            if self.macro_listing == MacroListing::InPlace && !in_pragma {
                self.print_directives(&mut printer)?;
            }
            if token.is_end() || token.kind() == TokenKind::PragmaStart {
                printer.end_line()?;
            }
            match token.kind() {
                TokenKind::End => return Ok(()),
                TokenKind::PragmaEnd => in_pragma = false,
                _ => {
                    // A `#` that a macro left must not start a line, where it would be a directive.
                    let moves =
                        token.starts_line() && !in_pragma && token.kind() != TokenKind::Hash;
                    if moves || printer.previous.is_empty() {
                        self.print_position(&mut printer, token)?;
                    }
                    in_pragma |= token.kind() == TokenKind::PragmaStart;
                    self.print_token(&mut printer, token)?;
                }
            }
        }
    }

    /// Writes each `#define` and `#undef` that was read since the last call.
    fn print_directives(&mut self, printer: &mut Printer<'_, 'a>) -> io::Result<()> {
        let log = self.log.as_deref_mut().map(std::mem::take).unwrap_or_default();
        for mention in log.mentions {
            let Some(text) = self.directive_text(mention) else { continue };
            printer.end_line()?;
            let place = Token::new(TokenKind::Hash, mention.location, None);
            self.print_position(printer, place)?;
            printer.output.write_all(&text)?;
            printer.line = printer.line.wrapping_add(1);
        }
        Ok(())
    }

    fn print_position(&self, printer: &mut Printer<'_, 'a>, token: Token) -> io::Result<()> {
        let sources = self.session.sources.borrow();
        let at = sources.expansion_span(token.location).first;
        let Some(position) = sources.position(at) else { return Ok(()) };
        printer.move_to(position.file, position.line, sources.is_in_system_header(at))?;
        let is_indented = token.starts_line() && token.kind() != TokenKind::PragmaStart;
        let indent = if is_indented { position.column.min(200) as usize - 1 } else { 0 };
        write!(printer.output, "{:indent$}", "")
    }

    fn print_token(&self, printer: &mut Printer<'_, 'a>, token: Token) -> io::Result<()> {
        let text = self.spelling(token);
        let previous = std::mem::replace(&mut printer.previous, text);
        if !previous.is_empty()
            && (token.is_after_space() || would_join(previous, text, self.dialect))
        {
            printer.output.write_all(b" ")?;
        }
        printer.output.write_all(text)
    }
}
