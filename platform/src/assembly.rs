//! What an architecture adds to GNU's `asm`: the letters of constraints, and its registers.

use std::ops::RangeInclusive;

use crate::Target;

/// What a letter in a constraint stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Letter {
    Register,
    Memory,
    Immediate,
    /// The start of a constraint of several letters.
    Prefix,
}

/// Whether a register can hold a global variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reservation {
    Refused,
    /// One of this many bytes.
    Sized(u8),
    Allowed,
}

#[derive(Debug)]
pub struct Assembly {
    /// The letters for registers, for memory, for immediates, and the prefixes. `None` where the
    /// assembler belongs to a driver, and any letter may be right.
    pub(crate) letters: Option<[&'static str; 4]>,
    /// The least and the greatest value of an immediate's letter.
    pub(crate) ranges: &'static [(u8, i64, i64)],
    /// The registers, where `r0..15` stands for sixteen. Empty if any name will do.
    pub(crate) registers: &'static str,
    /// The letters that stand for one register, and that register's names.
    pub(crate) fixed: &'static [(u8, &'static str)],
    pub(crate) reservation: fn(&Target, &str) -> Reservation,
}

impl Assembly {
    pub(crate) const ANY: Self = Self {
        letters: None,
        ranges: &[],
        registers: "",
        fixed: &[],
        reservation: |_, _| Reservation::Allowed,
    };

    pub fn letter(&self, letter: u8) -> Option<Letter> {
        let Some(classes) = self.letters else { return Some(Letter::Register) };
        let class = classes.iter().position(|class| class.as_bytes().contains(&letter))?;
        Some([Letter::Register, Letter::Memory, Letter::Immediate, Letter::Prefix][class])
    }

    /// The values that an immediate's letter admits.
    pub fn range(&self, letter: u8) -> Option<RangeInclusive<i128>> {
        let &(_, least, greatest) = self.ranges.iter().find(|row| row.0 == letter)?;
        Some(least.into()..=greatest.into())
    }

    /// Whether `letter` stands for just the register called `name`.
    pub fn is_letter_of(&self, letter: u8, name: &str) -> bool {
        let name = name.trim_start_matches('%');
        self.fixed.iter().any(|&(it, names)| it == letter && crate::features::lists(names, name))
    }

    /// Whether a clobber, or a variable's `asm` label, names something that the target has.
    pub fn is_clobber(&self, name: &str) -> bool {
        let name = name.trim_start_matches(['%', '#']);
        let is_named = |word: &str| match word.split_once("..") {
            None => word == name,
            Some((first, last)) => {
                let stem = first.trim_end_matches(|it: char| it.is_ascii_digit());
                let (last, suffix) =
                    last.split_at(last.bytes().take_while(u8::is_ascii_digit).count());
                let written = name.strip_prefix(stem).and_then(|rest| rest.strip_suffix(suffix));
                let number = |text: &str| text.parse::<u16>().ok();
                (number(&first[stem.len()..])..=number(last)).contains(&written.and_then(number))
            }
        };
        // GCC takes a register's number too.
        let common = "memory cc unwind redzone 0..255".split(' ');
        (self.registers.is_empty() && !name.is_empty())
            || common.chain(self.registers.split_ascii_whitespace()).any(is_named)
    }
}

impl Target {
    pub fn assembly(&self) -> &'static Assembly {
        &self.description().assembly
    }

    pub fn reservation(&self, register: &str) -> Reservation {
        (self.assembly().reservation)(self, register.trim_start_matches('%'))
    }
}
