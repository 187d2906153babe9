//! The table of files by profiles that ends a check for several devices.

use std::fmt;

use rcfe::{Report, Verdict};

use crate::arguments::Invocation;
use crate::failure::{printable, to_stderr};
use crate::tally::count;

#[derive(Default)]
pub struct Table {
    profiles: Vec<String>,
    /// Each file with its verdicts.
    rows: Vec<(String, Vec<Verdict>)>,
}

impl Table {
    /// Adds a file's row, if it was checked for several devices.
    pub fn add(&mut self, file: &str, report: &Report) {
        for verdict in report.verdicts() {
            if !self.profiles.contains(&verdict.profile) {
                self.profiles.push(verdict.profile.clone());
            }
        }
        if !report.verdicts().is_empty() {
            self.rows.push((file.into(), report.verdicts().to_vec()));
        }
    }

    /// Only the form for people has the table.
    pub fn print(&self, invocation: &Invocation) {
        if invocation.value("message-format") == Some("human") && !self.rows.is_empty() {
            to_stderr(self);
        }
    }
}

fn cell(verdict: Option<&Verdict>) -> String {
    match verdict.map(|it| (it.errors, it.warnings)) {
        None => "-".into(),
        Some((0, 0)) => "ok".into(),
        Some((0, warnings)) => count(warnings, "warning"),
        Some((errors, _)) => count(errors, "error"),
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heading =
            ["file".to_owned()].into_iter().chain(self.profiles.iter().map(|it| printable(it)));
        let mut lines: Vec<Vec<String>> = vec![heading.collect()];
        for (file, verdicts) in &self.rows {
            let cells = self
                .profiles
                .iter()
                .map(|name| cell(verdicts.iter().find(|it| it.profile == *name)));
            lines.push([printable(file)].into_iter().chain(cells).collect());
        }
        let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max();
        let widths: Vec<_> = (0..=self.profiles.len()).filter_map(width).collect();
        for line in &lines {
            let padded = line.iter().zip(&widths).map(|(text, width)| format!("{text:width$}  "));
            writeln!(out, "{}", padded.collect::<String>().trim_end())?;
        }
        Ok(())
    }
}
