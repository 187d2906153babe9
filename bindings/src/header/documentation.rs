//! Writes documentation comments so that rustdoc takes them as text: it must find in them no test
//! to run, no HTML and no link.

use rcfe_ast::DeclId;

use super::Generator;

impl Generator<'_, '_> {
    /// Writes the comment of the first of `decls` that has one.
    pub(super) fn write_documentation(
        &self,
        text: &mut String,
        decls: impl IntoIterator<Item = DeclId>,
        indent: &str,
    ) {
        if self.settings.has_comments
            && let Some(comment) = decls.into_iter().find_map(|decl| self.comment(decl))
        {
            emit!(text, "{indent}#[doc = {:?}]", as_text(&comment));
        }
    }

    fn comment(&self, decl: DeclId) -> Option<String> {
        let (span, sources) = (self.comments.of(decl)?.span, self.view.sources);
        let ((file, first), (_, last)) =
            (sources.file_offset(span.first)?, sources.file_offset(span.last)?);
        let text =
            String::from_utf8_lossy(sources.file(file).text.get(first as usize..=last as usize)?);
        let text = text.replace("\r\n", "\n");
        let lines: Vec<_> = text.split(['\n', '\r']).map(without_delimiters).collect();
        Some(lines.join("\n").trim().to_owned()).filter(|text| !text.is_empty())
    }
}

fn without_delimiters(line: &str) -> &str {
    let line = line.trim_end().trim_end_matches("*/").trim_end();
    let openers = ["///<", "//!<", "/**<", "/*!<", "///", "//!", "/**", "/*!", "*"];
    let rest = openers.iter().find_map(|opener| line.trim_start().strip_prefix(opener));
    rest.map_or(line.trim_start(), |rest| rest.strip_prefix(' ').unwrap_or(rest))
}

/// Prose stays as it is. Anything that Markdown could act on goes in a block that it can't close.
fn as_text(comment: &str) -> String {
    if !["```", "~~~", "    ", "\t", "<", "[", "://"].iter().any(|mark| comment.contains(mark)) {
        return comment.into();
    }
    let longest_run = comment.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}text\n{comment}\n{fence}")
}
