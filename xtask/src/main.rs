//! `cargo xtask`: the measurements that need more than `cargo test` may assume.

mod bench;
mod bindgen;
mod conformance;
mod editor;
mod intrinsics;
mod packages;
mod replay;
mod tools;

use std::process::ExitCode;

use clap::Command;

fn main() -> anyhow::Result<ExitCode> {
    let tasks = Command::new("cargo xtask").subcommand_required(true);
    let matches = tasks
        .subcommand(bench::command())
        .subcommand(bindgen::command())
        .subcommand(editor::bench::command())
        .subcommand(editor::renames::command())
        .subcommand(conformance::command())
        .subcommand(intrinsics::command())
        .subcommand(bench::order::command())
        .subcommand(replay::command())
        .get_matches();
    let has_passed = match matches.subcommand() {
        Some(("bench", matches)) => bench::run(matches).map(|()| true)?,
        Some(("bench-bindings", matches)) => bindgen::run(matches).map(|()| true)?,
        Some(("bench-server", matches)) => editor::bench::run(matches).map(|()| true)?,
        Some(("renames", matches)) => editor::renames::run(matches)?,
        Some(("conformance", matches)) => conformance::run(matches)?,
        Some(("intrinsics", matches)) => intrinsics::run(matches)?,
        Some(("order", matches)) => bench::order::run(matches).map(|()| true)?,
        Some(("replay", matches)) => replay::run(matches)?,
        other => unreachable!("{other:?} is not a declared task"),
    };
    Ok(if has_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
