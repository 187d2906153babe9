//! The source as it is written, for the rules that go by spelling or layout.

use rcfe_base::{Location, SourceFile};

use crate::Unit;

/// How many columns a tab advances to a multiple of.
const TAB_WIDTH: usize = 8;

/// A place in a file's text.
#[derive(Clone, Copy)]
pub(crate) struct Spot<'u, 'a> {
    file: &'u SourceFile<'a>,
    offset: usize,
}

impl<'a> Spot<'_, 'a> {
    pub(crate) fn before(self) -> &'a [u8] {
        &self.file.text[..self.offset]
    }

    pub(crate) fn rest(self) -> &'a [u8] {
        &self.file.text[self.offset..]
    }

    pub(crate) fn line(self) -> usize {
        self.file.line_index(self.offset as u32)
    }

    /// What stands before it on its line.
    pub(crate) fn lead(self) -> &'a [u8] {
        &self.before()[self.file.line_starts()[self.line()] as usize..]
    }

    /// The column as an editor shows it, from 0.
    pub(crate) fn column(self) -> usize {
        self.lead().iter().fold(0, |column, &byte| match byte {
            b'\t' => (column + 1).next_multiple_of(TAB_WIDTH),
            _ => column + 1,
        })
    }

    /// The text from here up to a later place in the same file.
    pub(crate) fn until(self, end: Self) -> Option<&'a [u8]> {
        self.file.text.get(self.offset..end.offset).filter(|_| std::ptr::eq(self.file, end.file))
    }
}

/// The text after the white space, splices and comments that it starts with.
pub(crate) fn without_trivia(mut text: &[u8]) -> &[u8] {
    loop {
        text = match text.trim_ascii_start() {
            [b'/', b'*', rest @ ..] => {
                rest.windows(2).position(|pair| pair == b"*/").map_or(&[], |end| &rest[end + 2..])
            }
            [b'/', b'/', rest @ ..] => &rest[rest.iter().take_while(|&&it| it != b'\n').count()..],
            [b'\\', rest @ ..] => rest,
            rest => return rest,
        };
    }
}

impl<'u, 'a> Unit<'u, 'a> {
    /// Where a token is, unless it came out of a macro.
    pub(crate) fn spot(&self, at: Location) -> Option<Spot<'u, 'a>> {
        let (file, offset) = self.view.sources.file_offset(at)?;
        Some(Spot { file: self.view.sources.file(file), offset: offset as usize })
    }

    /// A token's characters, wherever they are written.
    pub(crate) fn token_text(&self, at: Location) -> &'a [u8] {
        let rest = self.spot(self.sources.spelling_location(at)).map_or(&[][..], Spot::rest);
        &rest[..rcfe_lexer::token_length(rest, self.language)]
    }

    /// What follows the `)` that closes the first `(` in `text`.
    pub(crate) fn after_parentheses<'t>(&self, mut text: &'t [u8]) -> Option<&'t [u8]> {
        let mut depth = 0usize;
        loop {
            let token;
            text = without_trivia(text);
            (token, text) = text.split_at(rcfe_lexer::token_length(text, self.language));
            match token {
                b"" => return None,
                b"(" => depth += 1,
                b")" if depth <= 1 => return Some(text),
                b")" => depth -= 1,
                _ => {}
            }
        }
    }

    /// The tree doesn't keep the place of an `else`, but it is the last word before its statement.
    pub(crate) fn else_before(&self, statement: Location) -> Option<Location> {
        /// Enough for the comments that stand after an `else`.
        const MOST_TRIVIA: usize = 1024;
        let spot = self.spot(self.sources.expansion_span(statement).first)?;
        let is_keyword = |&start: &usize| {
            spot.before()[start..]
                .strip_prefix(b"else")
                .is_some_and(|it| without_trivia(it).is_empty())
        };
        let start = (0..spot.offset).rev().take(MOST_TRIVIA).find(is_keyword)?;
        Some(spot.file.start.advance(start as u32))
    }

    pub(crate) fn is_in_header(&self, at: Location) -> bool {
        let spot = self.spot(self.sources.expansion_span(at).first);
        self.language.is_header || spot.is_none_or(|spot| !spot.file.included_at.is_none())
    }

    /// Whether a macro's body supplied the token, even if it then passed through an argument.
    pub(crate) fn is_in_any_macro_body(&self, mut at: Location) -> bool {
        while let Some((expansion, offset)) = self.sources.expansion(at) {
            if expansion.name.is_some() {
                return true;
            }
            at = expansion.spelling.advance(offset);
        }
        false
    }
}
