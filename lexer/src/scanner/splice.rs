//! Translation phases 1 and 2 (C23 5.1.1.2): trigraphs and line splices.
//!
//! Splices stay in the text, so that offsets are locations. The scanner looks at them only when a
//! token runs into a backslash.

use rcfe_base::{Location, messages};
use rcfe_platform::Session;

messages! {
    TRIGRAPH: Warning("trigraphs") "the trigraph `??{}` is read as `{}`";
}

pub(super) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0x0b | 0x0c)
}

/// The offset after the splice at `at`. Blanks may stand between the backslash and the line end.
pub(super) fn splice_end(text: &[u8], at: usize) -> Option<usize> {
    let rest = text.get(at..)?.strip_prefix(b"\\")?;
    let blanks = rest.iter().take_while(|&&byte| is_blank(byte)).count();
    match rest[blanks..] {
        [b'\r', b'\n', ..] => Some(at + blanks + 3),
        [b'\n' | b'\r', ..] => Some(at + blanks + 2),
        _ => None,
    }
}

pub(super) fn skip_splices(text: &[u8], mut at: usize) -> usize {
    while let Some(end) = splice_end(text, at) {
        at = end;
    }
    at
}

/// The offset of the backslash, if the line-end byte at `at` belongs to a splice.
pub(super) fn splice_start(text: &[u8], at: usize) -> Option<usize> {
    let before = match &text[..=at] {
        [before @ .., b'\r', b'\n'] | [before @ .., b'\n' | b'\r'] => before,
        _ => return None,
    };
    before.iter().rposition(|&byte| !is_blank(byte)).filter(|&last| before[last] == b'\\')
}

/// The bytes from `at` on that are in no splice, each with the offset after it.
pub(super) fn unspliced(text: &[u8], mut at: usize) -> impl Iterator<Item = (u8, usize)> {
    std::iter::from_fn(move || {
        at = skip_splices(text, at) + 1;
        text.get(at - 1).map(|&byte| (byte, at))
    })
}

fn trigraph(text: &[u8]) -> Option<u8> {
    let [b'?', b'?', last, ..] = text else { return None };
    b"=(/)'<!>-".iter().position(|known| known == last).map(|index| b"#[\\]^{|}~"[index])
}

/// The text with each trigraph replaced by its character and a splice, which keeps every offset.
pub(crate) fn without_trigraphs<'a>(
    text: &'a [u8],
    start: Location,
    session: &Session<'a>,
) -> &'a [u8] {
    let marks = memchr::memchr_iter(b'?', text);
    let mut trigraphs = marks.filter_map(|at| Some((at, trigraph(&text[at..])?))).peekable();
    if trigraphs.peek().is_none() {
        return text;
    }
    let copy = session.allocator.alloc_slice_copy(text);
    for (at, character) in trigraphs {
        copy[at..at + 3].copy_from_slice(&[character, b' ', b' ']);
        if splice_end(copy, at).is_none() {
            copy[at + 1..at + 3].copy_from_slice(b"\\\n");
        }
        if !is_in_comment(text, at) {
            let (last, character) = (text[at + 2] as char, character as char);
            session.report(TRIGRAPH.with(start.advance(at as u32), &[&last, &character]));
        }
    }
    copy
}

/// Whether the nearest comment mark before `at` opens a comment. A trigraph there is harmless.
fn is_in_comment(text: &[u8], at: usize) -> bool {
    const LOOKBEHIND: usize = 4096;
    let before = &text[at.saturating_sub(LOOKBEHIND)..at];
    let last = |mark: &[u8]| memchr::memmem::rfind(before, mark);
    last(b"/*") > last(b"*/") || last(b"//") > last(b"\n")
}
