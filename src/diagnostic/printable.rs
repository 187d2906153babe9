//! Text that can't steer a terminal or reorder a line.

pub(crate) fn printable(bytes: &[u8]) -> String {
    let replace = |character: char| match character {
        ' '..='~' | '\t' => Some(character),
        '\u{feff}' => None,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => Some(char::REPLACEMENT_CHARACTER),
        '\n' | '\r' | '\x0b' | '\x0c' => Some(' '),
        _ if character.is_control() => Some(char::REPLACEMENT_CHARACTER),
        _ => Some(character),
    };
    String::from_utf8_lossy(bytes).chars().filter_map(replace).collect()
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
        }
    }
}
