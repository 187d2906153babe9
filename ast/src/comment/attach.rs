//! Finds the comment that documents a declaration: a `///<` comment after it on its line, or else
//! the documentation comment before it, if no `;`, brace or directive lies between.

use std::ops::Range;
use std::sync::OnceLock;

use super::{Comment, parse};
use crate::{Decl, DeclId, DeclKind, Tree};

/// The documentation comments of a unit. Each file is searched once, when it is first needed.
pub struct Comments<'t, 'a> {
    tree: &'t Tree<'a>,
    /// In the order of the source map's files.
    files: Vec<OnceLock<Vec<RawComment>>>,
}

/// Documentation comments on consecutive lines, which count as one.
struct RawComment {
    parts: Vec<Range<usize>>,
    start: usize,
    end: usize,
    is_trailing: bool,
    /// The first byte after the comment that keeps it from documenting what follows.
    reach: usize,
}

impl<'t, 'a> Comments<'t, 'a> {
    #[doc(hidden)]
    pub fn new(tree: &'t Tree<'a>) -> Self {
        Self { tree, files: tree.sources.files().iter().map(|_| OnceLock::new()).collect() }
    }

    /// The comment that is written at this very declaration. System headers have none.
    pub fn of(&self, decl: DeclId) -> Option<Comment<'a>> {
        let (decl, sources) = (&self.tree.decls[decl], &self.tree.sources);
        let may_trail = match decl.kind {
            _ if decl.is_implicit => return None,
            DeclKind::Variable(_) | DeclKind::Field(_) | DeclKind::Enumerator { .. } => true,
            DeclKind::Function(_) | DeclKind::Typedef => true,
            DeclKind::Record { .. } | DeclKind::Enum { .. } => false,
            _ => return None,
        };
        // A typedef's name may come after a whole structure.
        let anchor =
            if let DeclKind::Typedef = decl.kind { decl.span.first } else { decl.location };
        let (id, offset) = sources.file_offset(sources.expansion_span(anchor).first)?;
        let file = Some(sources.file(id)).filter(|file| !file.is_system)?;
        let index = sources.files().partition_point(|other| other.start.raw() < file.start.raw());
        let comments = self.files[index].get_or_init(|| scan(file.text));
        let next = comments.partition_point(|comment| comment.start < offset as usize);
        let trailing = comments.get(next).filter(|comment| {
            may_trail
                && comment.is_trailing
                && file.line_index(comment.start as u32) == file.line_index(offset)
        });
        let leading = comments[..next].last();
        let leading = leading.filter(|it| !it.is_trailing && offset as usize <= it.reach);
        let comment = trailing.or(leading)?;
        Some(parse::parse(file, &comment.parts, &self.parameter_names(decl)))
    }

    fn parameter_names(&self, decl: &Decl<'a>) -> Vec<&'a str> {
        let DeclKind::Function(function) = decl.kind else { return Vec::new() };
        let names = function.parameters.iter().map(|&parameter| self.tree.decls[parameter].name);
        names.map(|name| name.map_or("", |name| self.tree.symbols.name(name))).collect()
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

fn scan(text: &[u8]) -> Vec<RawComment> {
    let mut comments: Vec<RawComment> = Vec::new();
    // Most headers have none, and this is far quicker than telling comments from literals.
    let may_open = |slash: usize| {
        matches!(text[slash..], [b'/', b'/', b'/' | b'!', ..] | [b'/', b'*', b'*' | b'!', ..])
    };
    if !memchr::memchr_iter(b'/', text).any(may_open) {
        return comments;
    }
    let mut at = 0;
    while let Some(byte) = text.get(at) {
        let rest = &text[at..];
        let length = match rest {
            [b'/', b'/', ..] => rest.iter().position(is_line_end).unwrap_or(rest.len()),
            [b'/', b'*', body @ ..] => {
                body.windows(2).position(|pair| pair == b"*/").map_or(rest.len(), |end| end + 4)
            }
            [b'"' | b'\'', ..] => literal_length(rest),
            _ => 1,
        };
        if let (b';' | b'{' | b'}' | b'#' | b'@', Some(last)) = (byte, comments.last_mut()) {
            last.reach = last.reach.min(at);
        }
        if let [b'/', b'/', b'/' | b'!', ..] | [b'/', b'*', b'*' | b'!', _, _, ..] = rest[..length]
        {
            add(&mut comments, text, at..at + length);
        }
        at += length;
    }
    comments
}

/// An unclosed quote, as in `#error don't`, ends with its line.
fn literal_length(text: &[u8]) -> usize {
    let mut at = 1;
    while let Some(byte) = text.get(at).filter(|byte| !is_line_end(byte)) {
        at += if *byte == b'\\' { 2 } else { 1 };
        if *byte == text[0] {
            break;
        }
    }
    at.min(text.len())
}

fn add(comments: &mut Vec<RawComment>, text: &[u8], part: Range<usize>) {
    let is_trailing = text.get(part.start + 3) == Some(&b'<');
    if let Some(last) = comments.last_mut().filter(|last| last.is_trailing == is_trailing) {
        let between = &text[last.end..part.start];
        let count = |wanted| between.iter().filter(|&&byte| byte == wanted).count();
        if between.trim_ascii().is_empty() && count(b'\n').max(count(b'\r')) <= 1 {
            last.end = part.end;
            return last.parts.push(part);
        }
    }
    let Range { start, end } = part;
    comments.push(RawComment { parts: vec![part], start, end, is_trailing, reach: usize::MAX });
}
