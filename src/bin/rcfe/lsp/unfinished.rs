//! Questions about a statement that is still being typed.
//!
//! The parser drops an expression that it can't read, and with it what its names mean. So the unit is
//! read again with the statement finished after the word at the cursor.

use std::path::Path;

use lsp_types::TextDocumentPositionParams;
use rcfe::index::{FileId, Index};

use super::Answer;
use super::analysis::Analysis;
use super::workspace::{Cursor, Workspace};

/// How many lines away an unfinished statement's error may be: what follows often continues it.
const FARTHEST_ERROR: u32 = 20;

pub fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

impl Workspace {
    /// As [`Workspace::at`], for a question about the name at a place.
    pub fn at_name<T>(
        &mut self,
        place: &TextDocumentPositionParams,
        ask: impl Fn(Cursor<'_, '_, '_>) -> Option<T>,
    ) -> Answer<Option<T>> {
        let (answer, path, root, offset) =
            self.at(place, |at| (ask(at), at.path.to_owned(), at.root.to_owned(), at.offset))?;
        let (text, unit) = (self.documents[&path].text.clone(), self.unit_of(&path));
        let rest = text.get(offset as usize..).unwrap_or_default();
        let word_rest = rest.iter().take_while(|&&byte| is_in_word(byte)).count();
        let (before, after) = text.split_at(text.len() - rest.len() + word_rest);
        let is_near = |line: u32| line.abs_diff(place.position.line) <= FARTHEST_ERROR;
        // After a missing header, errors aren't reported.
        let may_be_unfinished =
            |it: &Analysis| it.misses_header() || it.syntax_error_lines().into_iter().any(is_near);
        if answer.is_some()
            || !before.last().is_some_and(|&byte| is_in_word(byte))
            || !unit.analysis.as_ref().is_ok_and(may_be_unfinished)
        {
            return Ok(answer);
        }
        Ok(self.finished(&root, &path, before, after, |workspace, index, file| {
            ask(Cursor { workspace, path: &path, root: &root, index, file, offset })
        }))
    }

    /// The first answer for a document whose statement ends after `before`: as it is, as an operand,
    /// then as a designator.
    pub fn finished<T>(
        &mut self,
        root: &Path,
        path: &Path,
        before: &[u8],
        after: &[u8],
        ask: impl Fn(&Self, Index<'_, '_>, FileId) -> Option<T>,
    ) -> Option<T> {
        let line_end = after.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let statement = before.rsplit(|byte| matches!(byte, b';' | b'{' | b'}')).next();
        let mut closers = Vec::new();
        for byte in statement.unwrap_or_default() {
            match byte {
                b'(' => closers.push(b')'),
                b'[' => closers.push(b']'),
                b')' | b']' => _ = closers.pop(),
                _ => {}
            }
        }
        closers.reverse();
        closers.push(b';');
        let next_line = &after[line_end.unwrap_or(after.len())..];
        let endings: [(&[u8], _); 4] =
            [(b"", after), (&closers, next_line), (b" = 0,", after), (b" = 0 };", next_line)];
        let options = self.main_options(root).0;
        endings.into_iter().find_map(|(ending, rest)| {
            let text = [before, ending, rest].concat();
            let analysis = Analysis::new(root, &options.clone().unsaved(path, text)).ok()?;
            analysis.with_index(|index| ask(self, index, index.find_file(path)?))
        })
    }
}
