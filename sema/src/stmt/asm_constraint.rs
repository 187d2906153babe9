//! The constraint strings of `asm` operands, and the register names of its clobbers.

use std::ops::RangeInclusive;

use rcfe_platform::target::Architecture;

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

/// The letters that a target adds: for registers, for memory, for immediates, and those that
/// take the next character with them. `None` where every letter is accepted.
fn target_letters(architecture: Architecture) -> Option<[&'static str; 4]> {
    Some(match architecture {
        Architecture::X86 | Architecture::X86_64 => {
            ["abcdSDAfqtuxyvkQRl", "", "IJKLMNOCGeZ", "YWj"]
        }
        Architecture::AArch64 => ["wxyzS", "Q", "IJKLMNYZ", "U"],
        Architecture::Arm => ["lhtwx", "Q", "IJKLMNOj", "UT"],
        Architecture::RiscV32 | Architecture::RiscV64 => ["fRS", "A", "IJK", "cv"],
        _ => return None,
    })
}

/// Reads a constraint without its `=` or `+`. `outputs` has each output's name and constraint; it
/// is `None` when the operand is itself an output. Returns `None` if the constraint is invalid.
pub(super) fn parse(
    text: &[u8],
    architecture: Architecture,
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
            _ => {
                let class = match target_letters(architecture) {
                    Some(classes) => {
                        classes.iter().position(|class| class.as_bytes().contains(&letter))
                    }
                    None => Some(0),
                };
                match class {
                    Some(0) => constraint.allows_register = true,
                    Some(1) => constraint.allows_memory = true,
                    Some(3) => {
                        constraint.allows_register = true;
                        taken = after
                            .iter()
                            .take_while(|byte| byte.is_ascii_alphanumeric())
                            .count()
                            .min(2);
                    }
                    _ if class.is_some() || (b'I'..=b'P').contains(&letter) => {}
                    _ => return None,
                }
            }
        }
        rest = &after[taken..];
    }
    let has_place = constraint.allows_register || constraint.allows_memory;
    (!text.is_empty() && (has_place || outputs.is_some())).then_some(constraint)
}

/// The values that an x86 constraint of one immediate letter admits.
pub(super) fn immediate_range(
    text: &[u8],
    architecture: Architecture,
) -> Option<RangeInclusive<i128>> {
    match text {
        _ if !matches!(architecture, Architecture::X86 | Architecture::X86_64) => None,
        b"I" => Some(0..=31),
        b"J" => Some(0..=63),
        b"K" => Some(-128..=127),
        b"M" => Some(0..=3),
        b"N" => Some(0..=255),
        b"O" => Some(0..=127),
        _ => None,
    }
}

/// Whether an x86 constraint that names one register names the one in `clobber`.
pub(super) fn names_register(text: &[u8], clobber: &str, architecture: Architecture) -> bool {
    let register = match text {
        _ if !matches!(architecture, Architecture::X86 | Architecture::X86_64) => return false,
        [prefix @ .., letter] if prefix.iter().all(|byte| b"=+&".contains(byte)) => match letter {
            b'a' => "ax",
            b'b' => "bx",
            b'c' => "cx",
            b'd' => "dx",
            b'S' => "si",
            b'D' => "di",
            _ => return false,
        },
        _ => return false,
    };
    clobber.trim_start_matches(['%', 'e', 'r']) == register
}

/// Whether a clobber names something that the target has. Only x86's registers are listed.
pub(crate) fn is_clobber(name: &str, architecture: Architecture) -> bool {
    const NAMED: &str = "memory cc unwind redzone flags eflags fpsr fpcr dirflag argp frame mxcsr st \
        al ah bl bh cl ch dl dh sil dil bpl spl";
    const WORDS: [&str; 8] = ["ax", "bx", "cx", "dx", "si", "di", "bp", "sp"];
    const NUMBERED: [&str; 11] =
        ["", "r", "mm", "xmm", "ymm", "zmm", "tmm", "k", "cr", "dr", "bnd"];
    if !matches!(architecture, Architecture::X86 | Architecture::X86_64) {
        return !name.is_empty();
    }
    let name = name.trim_start_matches(['%', '#']);
    let stem = name
        .split(|letter: char| letter.is_ascii_digit())
        .next()
        .filter(|stem| stem.len() < name.len());
    NAMED.split_whitespace().any(|known| known == name)
        || WORDS.contains(&name.strip_prefix(['e', 'r']).unwrap_or(name))
        || stem.is_some_and(|stem| NUMBERED.contains(&stem) || stem == "st(")
}
