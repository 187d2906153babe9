//! Patterns of names: `{a,b}` is either, `[a]` may be left out, `?` is any text without an
//! underscore, and `*` any text at all.

/// The offset of the `,` or `}` that ends the alternative with which `pattern` starts.
fn end_of_alternative(pattern: &[u8]) -> usize {
    let mut depth = 0;
    for (offset, byte) in pattern.iter().enumerate() {
        match byte {
            b'{' => depth += 1,
            b',' | b'}' if depth == 0 => return offset,
            b'}' => depth -= 1,
            _ => {}
        }
    }
    pattern.len()
}

pub(super) fn matches(mut pattern: &[u8], mut name: &[u8]) -> bool {
    while let [first, rest @ ..] = pattern {
        pattern = rest;
        match first {
            b'{' => loop {
                if matches(pattern, name) {
                    return true;
                }
                match &pattern[end_of_alternative(pattern)..] {
                    [b',', next @ ..] => pattern = next,
                    _ => return false,
                }
            },
            // The alternative has matched, so the others are passed over.
            b',' => pattern = &pattern[end_of_alternative(pattern)..],
            b'}' | b']' => {}
            b'[' => {
                let end = pattern.iter().position(|&byte| byte == b']').unwrap_or(0);
                if matches(&pattern[end..], name) {
                    return true;
                }
            }
            b'?' | b'*' => {
                let stop = name.iter().position(|&byte| byte == b'_' && *first == b'?');
                return (0..=stop.unwrap_or(name.len())).any(|at| matches(pattern, &name[at..]));
            }
            _ if name.first() == Some(first) => name = &name[1..],
            _ => return false,
        }
    }
    name.is_empty()
}

/// Every name that a pattern of only alternatives stands for.
pub(super) fn alternatives(pattern: &str) -> Vec<String> {
    fn sequence(rest: &mut &str) -> Vec<String> {
        let mut names = vec![String::new()];
        loop {
            let (literal, after) = rest.split_at(rest.find(['{', ',', '}']).unwrap_or(rest.len()));
            names.iter_mut().for_each(|name| name.push_str(literal));
            *rest = after;
            if !rest.starts_with('{') {
                return names;
            }
            let mut choices = Vec::new();
            while let Some(after) = rest.strip_prefix(['{', ',']) {
                *rest = after;
                choices.extend(sequence(rest));
            }
            *rest = &rest[1..];
            names = names
                .iter()
                .flat_map(|name| choices.iter().map(move |choice| [&**name, choice].concat()))
                .collect();
        }
    }
    sequence(&mut { pattern })
}

#[cfg(test)]
mod tests {
    use super::{alternatives, matches};

    #[test]
    fn a_pattern_matches_its_alternatives_and_nothing_else() {
        let pattern = "{a{1,2},b}_{,x}";
        assert_eq!(alternatives(pattern), ["a1_", "a1_x", "a2_", "a2_x", "b_", "b_x"]);
        for name in alternatives(pattern) {
            assert!(matches(pattern.as_bytes(), name.as_bytes()), "{name}");
        }
        for name in ["a_", "b1_", "a1", "a1_xx", "ab_"] {
            assert!(!matches(pattern.as_bytes(), name.as_bytes()), "{name}");
        }
    }

    #[test]
    fn only_a_star_crosses_an_underscore() {
        assert!(matches(b"add[_?]*", b"add_s8_m_n"));
        assert!(matches(b"add[_?]_x", b"add_x"));
        assert!(!matches(b"add_?", b"add_s8_m"));
    }
}
