//! "Did you mean": the known name nearest to a mistyped one.

/// Longer names are machine-made, and comparing them takes quadratic time.
const LONGEST_NAME: usize = 128;

/// The candidate nearest to `typed`, if about one character in three or fewer differs.
pub fn closest<'n>(typed: &str, candidates: impl IntoIterator<Item = &'n str>) -> Option<&'n str> {
    let allowed = typed.len() / 3;
    if typed.len() > LONGEST_NAME {
        return None;
    }
    candidates
        .into_iter()
        .filter(|&name| name != typed && name.len().abs_diff(typed.len()) <= allowed)
        .map(|name| (distance(typed, name), name))
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, name)| name)
}

/// How many slips lead from `name` to `typed`. The case of the letters alone counts as none.
pub fn distance(typed: &str, name: &str) -> usize {
    if name.eq_ignore_ascii_case(typed) { 0 } else { strsim::osa_distance(typed, name) }
}
