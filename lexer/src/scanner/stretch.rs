//! Finds the end of a stretch of like bytes, sixteen at a time. A loop over single bytes would be
//! mispredicted at nearly every end.

/// The offset of the first byte that `ends` the stretch, or the length. `ends` must have no branch.
#[inline(always)]
fn length_until(text: &[u8], ends: impl Fn(u8) -> bool) -> usize {
    let mut rest = text;
    while let Some((chunk, after)) = rest.split_first_chunk::<16>() {
        // In this form it becomes a few vector instructions.
        let mut marks = [0; 16];
        for index in 0..16 {
            marks[index] = if ends(chunk[index]) { u8::MAX } else { 0 };
        }
        let marks = u128::from_le_bytes(marks);
        if marks != 0 {
            return text.len() - rest.len() + marks.trailing_zeros() as usize / 8;
        }
        rest = after;
    }
    text.len() - rest.len() + rest.iter().take_while(|&&byte| !ends(byte)).count()
}

/// How many ASCII letters, digits and underscores start `text`.
#[inline(always)]
pub(crate) fn word_length(text: &[u8]) -> usize {
    length_until(text, |byte| {
        let is_letter = (byte | 0x20).wrapping_sub(b'a') < 26;
        !(is_letter | (byte.wrapping_sub(b'0') < 10) | (byte == b'_'))
    })
}

/// How many bytes come before the first that may end a line, or hide its end.
#[inline]
pub(super) fn plain_length(text: &[u8]) -> usize {
    length_until(text, |it| {
        (it == b'\n') | (it == b'\r') | (it == b'/') | (it == b'\\') | (it == b'"') | (it == b'\'')
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_byte_at_each_place_ends_what_it_should() {
        for (byte, at) in (0..=u8::MAX).flat_map(|byte| (0..40).map(move |at| (byte, at))) {
            let mut text = [b'a'; 40];
            text[at] = byte;
            let end_if = |ends| if ends { at } else { text.len() };
            assert_eq!(word_length(&text), end_if(!byte.is_ascii_alphanumeric() && byte != b'_'));
            assert_eq!(plain_length(&text), end_if(b"\n\r/\\\"'".contains(&byte)));
        }
    }
}
