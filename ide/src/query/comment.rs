//! The comment that describes an entity: the one on the lines just above it, or else after it on
//! its line. Plain comments count, since most C has no others.

use crate::{EntityId, EntityKind, Extent, Index, Origin, Role, Token, TokenKind};

impl Index<'_, '_> {
    /// The text of the comment at the first of an entity's declarations that has one.
    pub fn comment(self, entity: EntityId) -> Option<String> {
        /// Each try reads the file anew.
        const MOST_DECLARATIONS: usize = 4;
        let declarations = self
            .references(entity)
            .filter(|it| it.role != Role::Use && it.origin != Origin::Pasted);
        let is_parameter = self.entity(entity).kind == EntityKind::Parameter;
        declarations.take(MOST_DECLARATIONS).find_map(|declared| {
            let name = declared.site;
            let whole = declared.decl.and_then(|decl| self.extent(self.tree.decls[decl].span));
            let start = whole.filter(|it| it.file == name.file).map_or(name.start, |it| it.start);
            let line = self.line(name.file, name.start);
            let line_end = self.line_starts(name.file).get(line as usize).copied();
            let tokens = self.tokens_before(name.file, line_end.unwrap_or(u32::MAX));
            let at = |offset| tokens.partition_point(|token| token.extent.start < offset);
            let mut comments = self.comments_above(&tokens[..at(start)], Extent { start, ..name });
            if comments.is_empty() {
                let after = tokens[at(name.end)..].iter();
                let after = after.take(if is_parameter { 2 } else { usize::MAX });
                comments.extend(after.filter(|it| it.kind == TokenKind::Comment).take(1));
            }
            let lines: Vec<_> = comments.iter().map(|it| words(self.text(it.extent))).collect();
            Some(lines.join("\n").trim().to_owned()).filter(|text| !text.is_empty())
        })
    }

    /// The comments that end `before`, have their lines to themselves, and reach down to `subject`.
    fn comments_above(self, mut before: &[Token], subject: Extent) -> Vec<Token> {
        let line = |offset| self.line(subject.file, offset);
        let mut below = line(subject.start);
        // `#define`, `typedef`, and macros that expand to nothing.
        while let [rest @ .., last] = before
            && (last.kind == TokenKind::Word || self.text(last.extent) == b"#")
            && line(last.extent.start) == below
        {
            before = rest;
        }
        let mut comments = Vec::new();
        while let [rest @ .., last] = before
            && last.kind == TokenKind::Comment
            && line(last.extent.end) + 1 >= below
            && rest.last().is_none_or(|it| line(it.extent.end) < line(last.extent.start))
        {
            comments.push(*last);
            (before, below) = (rest, line(last.extent.start));
        }
        comments.reverse();
        comments
    }
}

/// A comment without its delimiters and the stars in its margin.
fn words(comment: &[u8]) -> String {
    let comment = String::from_utf8_lossy(comment);
    let inside = match comment.strip_prefix("/*") {
        Some(rest) => rest.trim_end_matches('/').trim_matches('*'),
        None => comment.trim_start_matches('/'),
    };
    let lines = inside.trim_start_matches(['!', '<']).lines();
    let lines: Vec<_> = lines.map(|line| line.trim().trim_start_matches('*').trim()).collect();
    lines.join("\n")
}
