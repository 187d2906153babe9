//! "Did you mean": the known name nearest to a mistyped one.

/// Longer names are machine-made, and comparing them takes quadratic time.
const LONGEST_NAME: usize = 128;

/// The candidate nearest to `typed`, if about one character in three or fewer differs.
pub fn closest<'n>(typed: &str, candidates: impl IntoIterator<Item = &'n str>) -> Option<&'n str> {
    let (mut typo, mut best) = (Typo::new(typed), None);
    for name in candidates {
        if typo.may_mean(name)
            && let slips = distance(typed, name)
            && slips <= typo.allowed
            && best.is_none_or(|best| (slips, name) < best)
        {
            (best, typo.allowed) = (Some((slips, name)), slips);
        }
    }
    best.map(|(_, name)| name)
}

/// A mistyped name, which can rule out most names much faster than [`distance`] can.
pub struct Typo<'t> {
    typed: &'t str,
    /// How many slips it may have.
    allowed: usize,
    /// How often it has each ASCII character. Both cases of a letter, and some others, count as one.
    letters: [u8; 32],
}

impl<'t> Typo<'t> {
    pub fn new(typed: &'t str) -> Self {
        Self { typed, allowed: typed.len() / 3, letters: letters(typed) }
    }

    /// False if [`closest`] would never choose `name`.
    #[inline]
    pub fn may_mean(&self, name: &str) -> bool {
        name.len().abs_diff(self.typed.len()) <= self.allowed && self.has_letters_of(name)
    }

    /// A slip adds one letter at most, and drops one at most.
    fn has_letters_of(&self, name: &str) -> bool {
        let surplus = |more: [u8; 32], fewer: [u8; 32]| {
            more.into_iter().zip(fewer).map(|it| u32::from(it.0.saturating_sub(it.1))).sum::<u32>()
        };
        // Most names have too many letters that it lacks altogether, and their first few show it.
        let is_lacking = |byte: &u8| byte.is_ascii() && self.letters[usize::from(byte % 32)] == 0;
        let is_far = name.bytes().filter(is_lacking).nth(self.allowed).is_some();
        !is_far && self.typed.len() <= LONGEST_NAME && name != self.typed && {
            let other = letters(name);
            surplus(self.letters, other).max(surplus(other, self.letters)) as usize <= self.allowed
        }
    }
}

fn letters(name: &str) -> [u8; 32] {
    let mut counts = [0u8; 32];
    for letter in name.bytes().filter(u8::is_ascii).map(|byte| usize::from(byte % 32)) {
        counts[letter] = counts[letter].wrapping_add(1);
    }
    counts
}

/// How many slips lead from `name` to `typed`. The case of the letters alone counts as none.
pub fn distance(typed: &str, name: &str) -> usize {
    if name.eq_ignore_ascii_case(typed) {
        return 0;
    }
    // Similar names share long starts, which change nothing and take quadratic time.
    let is_shared = |&(own, other): &(u8, u8)| own == other && own.is_ascii();
    let shared = typed.bytes().zip(name.bytes()).take_while(is_shared).count();
    strsim::osa_distance(&typed[shared..], &name[shared..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_cuts_change_no_answer() {
        let mut names = vec![String::new()];
        for shorter in 0..1365 {
            names.extend(['a', 'b', 'B', 'é'].map(|last| format!("{}{last}", names[shorter])));
        }
        let plain = |typed: &str, name: &str| match name.eq_ignore_ascii_case(typed) {
            true => 0,
            false => strsim::osa_distance(typed, name),
        };
        for typed in names.iter().step_by(97) {
            let (allowed, all) = (typed.len() / 3, names.iter().step_by(5).map(String::as_str));
            let near =
                all.clone().filter(|it| it != typed && it.len().abs_diff(typed.len()) <= allowed);
            let best = near.map(|it| (plain(typed, it), it)).filter(|it| it.0 <= allowed).min();
            assert_eq!(closest(typed, all), best.map(|it| it.1), "{typed}");
        }
    }
}
