//! The constraint strings of `asm` operands.

use rcfe_platform::assembly::{Assembly, Letter};

/// What a constraint lets an operand be.
#[derive(Clone, Copy, Default)]
pub(super) struct Constraint {
    pub(super) allows_register: bool,
    pub(super) allows_memory: bool,
    /// The output whose place an input shares.
    pub(super) tied_to: Option<usize>,
}

impl Constraint {
    pub(super) fn is_memory_only(self) -> bool {
        self.allows_memory && !self.allows_register
    }
}

/// Reads a constraint without its `=` or `+`. `outputs` has each output's name and constraint; it
/// is `None` when the operand is itself an output. Returns `None` if the constraint is invalid.
pub(super) fn parse(
    text: &[u8],
    assembly: &Assembly,
    outputs: Option<&[(&str, Constraint)]>,
) -> Option<Constraint> {
    let mut constraint = Constraint::default();
    let mut rest = text;
    while let Some((&letter, after)) = rest.split_first() {
        let mut taken = 0;
        match letter {
            b'r' | b'p' => constraint.allows_register = true,
            b'm' | b'o' | b'V' | b'<' | b'>' => constraint.allows_memory = true,
            b'g' | b'X' => (constraint.allows_register, constraint.allows_memory) = (true, true),
            b'i' | b'n' | b's' | b'E' | b'F' | b'%' | b'?' | b'!' | b'*' | b',' | b' ' => {}
            b'&' | b'=' | b'+' if outputs.is_none() => {}
            b'#' => taken = after.iter().take_while(|&&byte| byte != b',').count(),
            // A condition flag, such as `@ccz`.
            b'@' => (constraint.allows_register, taken) = (true, after.len()),
            b'0'..=b'9' | b'[' => {
                let outputs = outputs?;
                let index = if letter == b'[' {
                    taken = after.iter().position(|&byte| byte == b']')? + 1;
                    outputs.iter().position(|(name, _)| name.as_bytes() == &after[..taken - 1])?
                } else {
                    taken = after.iter().take_while(|byte| byte.is_ascii_digit()).count();
                    str::from_utf8(&rest[..=taken]).ok()?.parse().ok()?
                };
                constraint = Constraint { tied_to: Some(index), ..outputs.get(index)?.1 };
            }
            _ => match assembly.letter(letter) {
                // A register by its name, such as `{v0}`.
                Some(_) if letter == b'{' => {
                    constraint.allows_register = true;
                    taken = after.iter().position(|&byte| byte == b'}')? + 1;
                }
                Some(Letter::Register) => constraint.allows_register = true,
                Some(Letter::Memory) => constraint.allows_memory = true,
                Some(Letter::Prefix) => {
                    constraint.allows_register = true;
                    taken =
                        after.iter().take(2).take_while(|it| it.is_ascii_alphanumeric()).count();
                }
                Some(Letter::Immediate) => {}
                None if (b'I'..=b'P').contains(&letter) => {}
                None => return None,
            },
        }
        rest = &after[taken..];
    }
    let has_place = constraint.allows_register || constraint.allows_memory;
    (!text.is_empty() && (has_place || outputs.is_some())).then_some(constraint)
}

/// The letter of a constraint that has just one.
pub(super) fn only_letter(text: &[u8]) -> Option<u8> {
    let (&letter, modifiers) = text.split_last()?;
    modifiers.iter().all(|byte| b"=+&".contains(byte)).then_some(letter)
}
