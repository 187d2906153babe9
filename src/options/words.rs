//! Splits a command's text into arguments.

use super::OptionsError;

/// By a POSIX shell's rules. `origin` names the text in a message.
pub(super) fn as_shell(text: &str, origin: &str) -> Result<Vec<String>, OptionsError> {
    shlex::split(&text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
        .ok_or_else(|| OptionsError(format!("a quote in {origin} is never closed")))
}

/// As [`as_shell`], but `#` starts no comment.
pub(super) fn as_command(text: &str) -> Result<Vec<String>, OptionsError> {
    // No argument can hold a NUL, so it can stand in.
    let words = as_shell(&text.replace('#', "\0"), "the command")?;
    Ok(words.iter().map(|word| word.replace('\0', "#")).collect())
}

/// By the rules of Microsoft's C library, in which backslashes are special only before a quote.
pub(super) fn as_windows(text: &str) -> Vec<String> {
    let (mut words, mut word) = (Vec::new(), None::<String>);
    let (mut is_quoted, mut backslashes) = (false, 0_usize);
    for character in text.chars() {
        if character.is_ascii_whitespace() && !is_quoted {
            words.extend(word.take());
        } else if character == '"' {
            let word = word.get_or_insert_default();
            word.truncate(word.len() - backslashes.div_ceil(2));
            match backslashes % 2 {
                0 => is_quoted = !is_quoted,
                _ => word.push('"'),
            }
        } else {
            word.get_or_insert_default().push(character);
        }
        backslashes = if character == '\\' { backslashes + 1 } else { 0 };
    }
    words.extend(word);
    words
}
