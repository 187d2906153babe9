//! The files beside a case that pin an output.

use std::path::Path;
use std::{env, fs};

/// How `actual` differs from the file, a line each. A missing file stands for an empty one.
pub fn differences(path: &Path, actual: &str) -> Vec<String> {
    let pinned = fs::read_to_string(path).unwrap_or_default().replace("\r\n", "\n");
    if pinned == actual {
        return Vec::new();
    }
    if env::var_os("BLESS").is_some() {
        if actual.is_empty() { fs::remove_file(path) } else { fs::write(path, actual) }.unwrap();
        return Vec::new();
    }
    let only_in = |sign: &str, one: &str, other: &str| -> Vec<String> {
        let lines = one.lines().filter(|line| !other.lines().any(|it| it == *line));
        lines.take(10).map(|line| format!("{sign} {line}")).collect()
    };
    let heading = format!("differs from {}; BLESS=1 rewrites it", path.display());
    [vec![heading], only_in("-", &pinned, actual), only_in("+", actual, &pinned)].concat()
}
