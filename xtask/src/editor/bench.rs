//! `cargo xtask bench-server`: how soon an edit's diagnostics come, and in how much memory, beside
//! clangd. It reads `/proc`, so it needs Linux.

use std::fs;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::{Arg, ArgMatches, value_parser};
use lsp_server::Message;
use serde_json::{Value, json};

use super::{Editor, Entry};
use crate::packages::SUITES;
use crate::tools;

/// How many edits each server is timed on.
const ROUNDS: u32 = 21;

/// Each with its suite.
const FILES: [(&str, &str); 2] = [("darktable", "basic.cl"), ("duktape", "duktape.c")];

pub fn command() -> clap::Command {
    let option = |name: &'static str, help: &'static str| Arg::new(name).long(name).help(help);
    tools::task("bench-server", "Time `rcfe lsp` beside clangd, and watch its memory")
        .arg(option("clangd", "The clangd to compare with").default_value("clangd-22"))
        .arg(
            option("edits", "How many edits rcfe's memory is watched over")
                .default_value("1000")
                .value_parser(value_parser!(u32)),
        )
}

pub fn run(matches: &ArgMatches) -> Result<()> {
    let (rcfe, root) = (tools::rcfe(matches.get_one("rcfe"))?, tools::root(matches)?);
    let clangd = matches.get_one::<String>("clangd").expect("it has a default");
    let edits = *matches.get_one::<u32>("edits").expect("it has a default");
    println!(
        "| file | clangd, ms | rcfe, ms | times sooner | clangd, MiB | rcfe, MiB | after {edits} edits |"
    );
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: |");
    for (suite, name) in FILES {
        let suite = SUITES.iter().find(|it| it.name == suite).expect("it is listed");
        let unit =
            suite.units(&root)?.into_iter().find(|it| it.file.ends_with(&format!("/{name}")));
        let entry = Entry::new(&root, unit.with_context(|| format!("there is no `{name}`"))?);
        let arguments = ["--background-index=0", "--clang-tidy=0", "--compile-commands-dir"];
        let mut theirs = Editor::start(Command::new(clangd).args(arguments), &entry)?;
        let mut ours = Editor::start(Command::new(&rcfe).args(["lsp", "-p"]), &entry)?;
        theirs.diagnostics(0)?;
        ours.diagnostics(0)?;
        // The servers take turns, so that a noisy moment hits them alike.
        let round = |version| {
            let (theirs, ours) = (theirs.time_edit(version)?, ours.time_edit(version)?);
            Ok([theirs, ours, theirs / ours])
        };
        let rounds = (1..=ROUNDS).map(round).collect::<Result<Vec<_>>>()?;
        let [their_time, our_time, ratio] =
            std::array::from_fn(|column| tools::median(rounds.iter().map(|round| round[column])));
        let (their_peak, our_peak) = (theirs.peak_memory()?, ours.peak_memory()?);
        drop(theirs);
        (ROUNDS + 1..=edits).try_for_each(|version| ours.time_edit(version).map(drop))?;
        println!(
            "| `{name}` | {their_time:.0} | {our_time:.0} | {ratio:.1} | {their_peak:.0} | {our_peak:.0} | {:.0} |",
            ours.peak_memory()?
        );
    }
    Ok(())
}

impl Editor {
    /// Puts a function with a new fault in the last line, and gives the milliseconds until that is
    /// reported.
    fn time_edit(&mut self, version: u32) -> Result<f64> {
        let (line, name) = (self.text.matches('\n').count(), format!("missing_{version:06}"));
        let text = format!("int edited(void) {{ return {name}; }}");
        let replaced = if version > 1 { text.len() } else { 0 };
        let [start, end] = [0, replaced].map(|column| json!({ "line": line, "character": column }));
        let params = json!({
            "textDocument": { "uri": self.uri, "version": version },
            "contentChanges": [{ "range": { "start": start, "end": end }, "text": text }],
            // Or clangd would first wait for more edits.
            "wantDiagnostics": true,
        });
        let start = Instant::now();
        self.notify("textDocument/didChange", params)?;
        let found = self.diagnostics(version)?;
        let milliseconds = 1000.0 * start.elapsed().as_secs_f64();
        ensure!(found.to_string().contains(&name), "`{name}` is not reported in {}", self.uri);
        Ok(milliseconds)
    }

    fn diagnostics(&mut self, version: u32) -> Result<Value> {
        loop {
            if let Message::Notification(mut it) = self.receive()?
                && it.method == "textDocument/publishDiagnostics"
                && it.params["version"] == version
            {
                return Ok(it.params["diagnostics"].take());
            }
        }
    }

    /// The most that the server has had resident, in MiB.
    fn peak_memory(&self) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.server.id()))?;
        let mut words = status.split_whitespace().skip_while(|&word| word != "VmHWM:");
        Ok(words.nth(1).context("the status has no `VmHWM`")?.parse::<f64>()? / 1024.0)
    }
}
