//! Text that can't steer a terminal or reorder a line.

use encoding_rs::UTF_8;

pub(crate) fn printable(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    push_printable(&mut text, bytes);
    text
}

pub(super) fn push_printable(text: &mut String, bytes: &[u8]) {
    for_each_piece(bytes, |piece| text.push_str(piece));
}

pub(super) fn printable_length(bytes: &[u8]) -> usize {
    let mut length = 0;
    for_each_piece(bytes, |piece| length += piece.len());
    length
}

/// Nearly all source is printable ASCII, which goes on by the run.
fn for_each_piece(bytes: &[u8], mut emit: impl FnMut(&str)) {
    let mut rest = &*UTF_8.decode_without_bom_handling(bytes).0;
    while let Some(run) = rest.bytes().position(|byte| !matches!(byte, b' '..=b'~')) {
        let end = rest.ceil_char_boundary(run + 1);
        emit(&rest[..run]);
        emit(replacement(&rest[run..end]));
        rest = &rest[end..];
    }
    emit(rest);
}

fn replacement(character: &str) -> &str {
    match character.chars().next() {
        Some('\t') => character,
        Some('\u{feff}') => "",
        Some('\n' | '\r' | '\x0b' | '\x0c') => " ",
        Some('\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}') => "\u{fffd}",
        Some(other) if other.is_control() => "\u{fffd}",
        _ => character,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_unsafe_or_malformed_changes() {
        let cases: [(&[u8], &str); 5] = [
            ("a\té€𝄞~".as_bytes(), "a\té€𝄞~"),
            (b"\xef\xbb\xbfint\r\nx\x0c", "int  x "),
            (b"\x1b[0m\x7f\0", "\u{fffd}[0m\u{fffd}\u{fffd}"),
            ("a\u{202e}b\u{2066}\u{9b}".as_bytes(), "a\u{fffd}b\u{fffd}\u{fffd}"),
            (b"\xe9t\xe2\x82", "\u{fffd}t\u{fffd}"),
        ];
        for (bytes, expected) in cases {
            assert_eq!(printable(bytes), expected);
            assert_eq!(printable_length(bytes), expected.len());
        }
    }
}
