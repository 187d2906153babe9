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
        .map(|name| match name.eq_ignore_ascii_case(typed) {
            true => (0, name),
            false => (strsim::osa_distance(typed, name), name),
        })
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, name)| name)
}
