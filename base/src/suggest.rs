//! "Did you mean": the known name nearest to a mistyped one.

/// Longer names are machine-made, and comparing them takes quadratic time.
const LONGEST_NAME: usize = 128;

/// The candidate nearest to `typed`, if about one character in three or fewer differs.
pub fn closest<'n>(typed: &str, candidates: impl IntoIterator<Item = &'n str>) -> Option<&'n str> {
    let allowed = typed.len() / 3;
    if typed.len() > LONGEST_NAME {
        return None;
    }
    // A slip adds one letter at most and drops one at most, which rules out most names cheaply.
    let own = letters(typed);
    let fewest_slips = |other: u32| (own & !other).count_ones().max((other & !own).count_ones());
    candidates
        .into_iter()
        .filter(|&name| name != typed && name.len().abs_diff(typed.len()) <= allowed)
        .filter(|&name| fewest_slips(letters(name)) as usize <= allowed)
        .map(|name| (distance(typed, name), name))
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, name)| name)
}

/// The set of a name's ASCII characters. Both cases of a letter, and some others, share a bit.
fn letters(name: &str) -> u32 {
    name.bytes().filter(u8::is_ascii).fold(0, |set, byte| set | 1 << (byte % 32))
}

/// How many slips lead from `name` to `typed`. The case of the letters alone counts as none.
pub fn distance(typed: &str, name: &str) -> usize {
    if name.eq_ignore_ascii_case(typed) { 0 } else { strsim::osa_distance(typed, name) }
}
