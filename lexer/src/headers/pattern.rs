//! What the tables of intrinsics share: their rows, and names with `{a,b}` alternatives.

/// A row `FORMS RESULT NAME(PARAMETERS)`, under the heading `[section]`.
pub(super) struct Row<'t> {
    pub(super) section: &'t str,
    pub(super) forms: &'t str,
    pub(super) result: &'t str,
    pub(super) names: &'t str,
    pub(super) parameters: &'t str,
}

pub(super) fn rows(table: &str) -> impl Iterator<Item = Row<'_>> {
    let mut section = "";
    table.lines().filter(|line| !line.starts_with('#')).filter_map(move |line| {
        section = line.strip_prefix('[').map_or(section, |name| name.trim_end_matches(']'));
        let (forms, rest) = line.split_once(' ')?;
        let (result, rest) = rest.split_once(' ')?;
        let (names, parameters) = rest.strip_suffix(')')?.split_once('(')?;
        Some(Row { section, forms, result, names, parameters })
    })
}

/// Every name that a pattern stands for, as in a shell's brace expansion.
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
    #[test]
    fn expands_nested_and_empty_alternatives() {
        assert_eq!(
            super::alternatives("{a{1,2},b}_{,x}"),
            ["a1_", "a1_x", "a2_", "a2_x", "b_", "b_x"]
        );
    }
}
