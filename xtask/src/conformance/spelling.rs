//! Reduces a type's spelling to a form in which typedef names and word order don't count.

use std::collections::HashMap;

/// Names that clang uses without declaring them, on the 64-bit targets that are compared.
const UNDECLARED: &[(&str, &str)] = &[
    ("bool", "_Bool"),
    ("__ptrdiff_t", "long"),
    ("__signed_size_t", "long"),
    ("__size_t", "unsigned long"),
];

#[derive(Default)]
pub(super) struct Typedefs(HashMap<String, String>);

impl Typedefs {
    pub(super) fn add(&mut self, name: &str, target: &str) {
        self.0.insert(name.into(), target.into());
    }

    /// The sorted words between each two `*`, with the names of `scopes` expanded.
    pub(super) fn normalize(scopes: &[&Self], spelling: &str) -> Vec<Vec<String>> {
        let words = expand(scopes, spelling, &mut Vec::new());
        let mut levels: Vec<_> = words.split(|word| word == "*").map(<[_]>::to_vec).collect();
        levels.iter_mut().for_each(|level| level.sort());
        levels
    }
}

/// A typedef name's words go before the qualifiers beside it, which so apply to its outermost `*`.
fn expand(scopes: &[&Typedefs], spelling: &str, open: &mut Vec<String>) -> Vec<String> {
    let (mut expanded, mut specifiers_start, mut is_tag) = (Vec::new(), 0, false);
    for word in words(spelling) {
        let declared = scopes.iter().find_map(|scope| scope.0.get(&word).map(String::as_str));
        let target = declared.or(UNDECLARED.iter().find(|it| it.0 == word).map(|it| it.1));
        let target = target.filter(|_| !is_tag && !open.contains(&word));
        is_tag = matches!(word.as_str(), "struct" | "union" | "enum");
        if let Some(target) = target {
            open.push(word);
            expanded.splice(specifiers_start..specifiers_start, expand(scopes, target, open));
            open.pop();
        } else if matches!(word.as_str(), "(" | ",") {
            specifiers_start = expanded.len();
        } else if !is_tag {
            expanded.push(word);
        }
    }
    expanded
}

/// Splits a spelling, leaving out where an unnamed tag is and how a vector's size is written.
fn words(spelling: &str) -> Vec<String> {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let (mut words, mut rest) = (Vec::<String>::new(), spelling);
    while let Some(first) = rest.chars().next() {
        let mut length = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()).max(first.len_utf8());
        if rest.starts_with("(unnamed") || rest.starts_with("(anonymous") {
            length = rest.find(')').map_or(rest.len(), |close| close + 1);
            words.push("unnamed".into());
        } else if rest.starts_with("* sizeof(") {
            length = rest.find(')').map_or(rest.len(), |close| close + 1);
        } else if rest.starts_with("::") {
            words.pop();
        } else if is_in_word(first) || "*^[(,".contains(first) {
            words.push(rest[..length].into());
        }
        rest = &rest[length..];
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typedefs_and_order_do_not_count_but_the_place_of_a_qualifier_does() {
        let mut typedefs = Typedefs::default();
        typedefs.add("text", "char *");
        typedefs.add("node", "struct node");
        let normal = |spelling| Typedefs::normalize(&[&typedefs], spelling);
        assert_eq!(normal("const text"), normal("char *const"));
        assert_eq!(normal("node const *"), normal("const struct node *"));
        assert_eq!(
            normal("struct a::(unnamed at a.c:1:2)"),
            normal("struct (unnamed struct at b.c:3:4)")
        );
        assert_ne!(normal("const text"), normal("const char *"));
        assert_ne!(normal("int[2]"), normal("int[3]"));
    }
}
