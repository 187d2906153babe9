//! `cargo xtask renames`: renames random names in real code, and has clang judge each result.
//!
//! The new name is as long as the old one, so no column and no string's type changes. Clang's tree
//! must then be the same text but for that name, with its addresses numbered in order of appearance,
//! which shows a use that has come to mean another declaration.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use clap::{Arg, ArgMatches, value_parser};
use serde_json::{Value, json};

use super::{Editor, Entry};
use crate::packages::SUITES;
use crate::tools;

/// How many words of a file are tried, to find one that is a declared name.
const MOST_TRIES: usize = 20;

pub fn command() -> clap::Command {
    let option = |name: &'static str, help: &'static str| Arg::new(name).long(name).help(help);
    let number = |name, help| option(name, help).value_parser(value_parser!(u64));
    tools::task("renames", "Rename random names through `rcfe lsp`, and compare clang's trees")
        .arg(option("clang", "The clang that judges").default_value("clang-22"))
        .arg(number("count", "How many names").default_value("200"))
        .arg(number("seed", "Chooses the names").default_value("1"))
        .arg(
            option(
                "database",
                "Take the units from this compilation database, which has `arguments`",
            )
            .value_parser(value_parser!(PathBuf)),
        )
}

enum Outcome {
    Renamed,
    Refused(String),
    Wrong(String),
}

/// Prints each refusal and each wrong result, and returns whether none was wrong.
pub fn run(matches: &ArgMatches) -> Result<bool> {
    let number = |name| *matches.get_one::<u64>(name).expect("it has a default");
    let entries: Vec<Entry> = match matches.get_one::<PathBuf>("database") {
        Some(path) => serde_json::from_slice(&fs::read(path)?)?,
        None => {
            let root = tools::root(matches)?;
            let units = SUITES.iter().map(|it| it.units(&root)).collect::<Result<Vec<_>>>()?;
            units.into_iter().flatten().map(|unit| Entry::new(&root, unit)).collect()
        }
    };
    let mut trial = Trial {
        rcfe: tools::rcfe(matches.get_one("rcfe"))?,
        clang: matches.get_one::<String>("clang").expect("it has a default").into(),
        random: fastrand::Rng::with_seed(number("seed")),
    };
    let (mut renamed, mut refused, mut wrong) = (0, 0, 0);
    for _ in 0..number("count") * MOST_TRIES as u64 {
        let entry = trial.random.choice(&entries).context("there is no unit")?;
        let Some((subject, outcome)) = trial.rename_one(entry)? else { continue };
        match outcome {
            Outcome::Renamed => renamed += 1,
            Outcome::Refused(reason) => {
                refused += 1;
                println!("refused: {subject}: {reason}");
            }
            Outcome::Wrong(reason) => {
                wrong += 1;
                println!("WRONG: {subject}: {reason}");
            }
        }
        if renamed + refused + wrong == number("count") {
            break;
        }
    }
    println!("{renamed} renamed, {refused} refused with a reason, {wrong} wrong");
    Ok(wrong == 0 && renamed > 0)
}

struct Trial {
    rcfe: PathBuf,
    clang: PathBuf,
    random: fastrand::Rng,
}

impl Trial {
    /// `None` for a unit that clang rejects as it is, or in which no name was found.
    fn rename_one(&mut self, entry: &Entry) -> Result<Option<(String, Outcome)>> {
        let mut editor = Editor::start(Command::new(&self.rcfe).args(["lsp", "-p"]), entry)?;
        let Some((line, old, mut params)) = self.pick_name(&mut editor)? else { return Ok(None) };
        let Ok(before) = self.tree(entry, &[])? else { return Ok(None) };
        let taken: HashSet<_> = words(&before).chain(words(&editor.text)).map(|it| it.1).collect();
        let names = ('A'..='Z').rev().map(|first| format!("{first}{}", "q".repeat(old.len() - 1)));
        let Some(new) = names.into_iter().find(|it| !taken.contains(&**it)) else {
            return Ok(None);
        };
        params["newName"] = json!(new);
        let outcome = match editor.ask("textDocument/rename", params)? {
            Err(error) if error.message.starts_with("cannot rename: ") => {
                Outcome::Refused(error.message)
            }
            Err(error) => Outcome::Wrong(error.message),
            Ok(edit) => {
                let copies = edited_copies(&edit["changes"], editor.folder.path())?;
                let own = &edit["changes"][&editor.uri];
                let mut edits = own.as_array().into_iter().flatten();
                match self.tree(entry, &copies)? {
                    _ if !edits.any(|it| it["range"]["start"]["line"] == line) => {
                        Outcome::Wrong("the name itself is not changed".into())
                    }
                    Err(error) => Outcome::Wrong(error),
                    Ok(after) => compare(&before, &after, &old, &new),
                }
            }
        };
        Ok(Some((format!("{}:{}: `{old}`", entry.file.display(), line + 1), outcome)))
    }

    /// A word that the server knows as a name: its line, its text and the parameters that name it.
    fn pick_name(&mut self, editor: &mut Editor) -> Result<Option<(usize, String, Value)>> {
        let text = editor.text.clone();
        let all = Vec::from_iter(words(&text));
        for _ in 0..MOST_TRIES {
            let Some(&(offset, word)) = self.random.choice(&all) else { break };
            let line = text[..offset].matches('\n').count();
            let column = text[..offset].rsplit('\n').next().unwrap_or("").encode_utf16().count();
            let position = json!({ "line": line, "character": column });
            let params = json!({ "textDocument": { "uri": editor.uri }, "position": position });
            if editor.ask("textDocument/prepareRename", params.clone())?.is_ok() {
                return Ok(Some((line, word.into(), params)));
            }
        }
        Ok(None)
    }

    /// Clang's dump of a unit in which copies stand for some files, or its first error.
    fn tree(&self, entry: &Entry, copies: &[(String, PathBuf)]) -> Result<Result<String, String>> {
        let mut command = Command::new(&self.clang);
        command.current_dir(&entry.directory).args(&entry.arguments[1..]);
        command.args(["-fsyntax-only", "-w", "-fno-color-diagnostics", "-Xclang", "-ast-dump"]);
        // Unlike `-remap-file`, an overlay keeps the name by which a file is included.
        let overlay = tempfile::NamedTempFile::new()?;
        let root = |(name, copy): &(_, _)| json!({ "type": "file", "name": name, "external-contents": copy });
        let roots = Vec::from_iter(copies.iter().map(root));
        fs::write(
            &overlay,
            json!({ "version": 0, "use-external-names": false, "roots": roots }).to_string(),
        )?;
        let output = tools::output(command.arg("-ivfsoverlay").arg(overlay.path()))?;
        let errors = String::from_utf8_lossy(&output.stderr);
        Ok(match output.status.success() {
            true => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
            false => Err(errors.lines().find(|it| it.contains("error")).unwrap_or_default().into()),
        })
    }
}

/// Each run of letters, digits and `_`, with its offset.
fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let pieces = text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_');
    pieces.filter(|it| !it.is_empty()).map(|it| (it.as_ptr().addr() - text.as_ptr().addr(), it))
}

/// Writes each changed file into `folder`, and lists it with its copy.
fn edited_copies(changes: &Value, folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let changes: BTreeMap<String, Vec<Value>> = serde_json::from_value(changes.clone())?;
    let write = |(number, (uri, edits)): (usize, (String, Vec<Value>))| {
        let path = percent_encoding::percent_decode_str(uri.trim_start_matches("file://"));
        let path = path.decode_utf8()?.into_owned();
        let text = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
        let mut lines =
            Vec::from_iter(text.split('\n').map(|it| Vec::from_iter(it.encode_utf16())));
        for edit in edits.iter().rev() {
            let at = |end, part| edit["range"][end][part].as_u64().unwrap_or_default() as usize;
            let new = edit["newText"].as_str().unwrap_or_default().encode_utf16();
            lines[at("start", "line")]
                .splice(at("start", "character")..at("end", "character"), new);
        }
        let copy = folder.join(number.to_string());
        fs::write(&copy, String::from_utf16(&lines.join(&u16::from(b'\n')))?)?;
        Ok((path, copy))
    };
    changes.into_iter().enumerate().map(write).collect()
}

fn compare(before: &str, after: &str, old: &str, new: &str) -> Outcome {
    let (mut ones, mut others) = (normal_lines(before, old, new), normal_lines(after, old, new));
    loop {
        match (ones.next(), others.next()) {
            (None, None) => return Outcome::Renamed,
            (one, other) if one == other => {}
            (one, other) => return Outcome::Wrong(format!("{one:?} has become {other:?}")),
        }
    }
}

/// A dump's lines, with `new` as `old` and addresses as ordinals. Comments are not renamed, so
/// their nodes are left out.
fn normal_lines<'t>(dump: &'t str, old: &'t str, new: &'t str) -> impl Iterator<Item = String> {
    let mut addresses = HashMap::new();
    let is_code = |line: &&str| words(line).next().is_none_or(|it| !it.1.ends_with("Comment"));
    dump.lines().filter(is_code).map(move |line| {
        let (mut normal, mut copied) = (String::new(), 0);
        for (offset, word) in words(line).filter(|it| it.1 == new || it.1.starts_with("0x")) {
            let count = addresses.len();
            normal += &line[copied..offset];
            match word == new {
                true => normal += old,
                false => normal += &format!("@{}", addresses.entry(word).or_insert(count)),
            }
            copied = offset + word.len();
        }
        normal + &line[copied..]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_use_that_means_another_declaration_is_wrong() {
        let before = "VarDecl 0x1 a\nVarDecl 0x2 a\nDeclRefExpr 0x2 'a'";
        let outcome = |after| compare(before, after, "a", "Z");
        assert!(matches!(
            outcome("VarDecl 0x7 a\nVarDecl 0x8 Z\nDeclRefExpr 0x8 'Z'"),
            Outcome::Renamed
        ));
        assert!(matches!(
            outcome("VarDecl 0x7 a\nVarDecl 0x8 Z\nDeclRefExpr 0x7 'a'"),
            Outcome::Wrong(_)
        ));
    }
}
