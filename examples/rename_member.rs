//! Renames a member of a `struct` or `union` in all the given files and their headers, and warns of
//! the uses that these flags skip. It prints the edits; with `--write` it makes them.
//!
//! ```sh
//! cargo run --example rename_member -- TYPE MEMBER NEW_NAME [--write] [FLAGS] FILE...
//! ```

use std::error::Error;
use std::fs;

use rcfe::ast::DeclKind;
use rcfe::index::{Identity, Renaming};
use rcfe::{Arena, CommandLine, Unit};

/// The member of the type that has this tag or typedef name.
fn find_member(unit: &Unit<'_>, type_name: &str, member: &str) -> Option<Identity> {
    let index = unit.index()?;
    let (id, _) = index.entities().filter(|(_, it)| it.name == member).find(|(_, entity)| {
        let Some(DeclKind::Field(field)) = entity.decl.map(|decl| unit.decl(decl).kind) else {
            return false;
        };
        let record = unit.record(field.record);
        record.name.or(record.typedef_name).is_some_and(|name| unit.symbol(name) == type_name)
    })?;
    Some(index.identity(id))
}

fn plan(command: &CommandLine, names: [&str; 3]) -> Result<Renaming, Box<dyn Error>> {
    let ([type_name, member, new_name], options) = (names, command.options.clone().index(true));
    let units: Vec<_> = command.inputs.iter().map(|it| (it.clone(), options.clone())).collect();
    for path in &command.inputs {
        let arena = Arena::new();
        let unit = rcfe::analyze_file(&arena, path, &options)?;
        // The identity is the same in every unit that includes the type's header.
        if let Some(target) = find_member(&unit, type_name, member) {
            return Ok(rcfe::index::rename(&units, &target, new_name)?);
        }
    }
    Err(format!("no file has a `{type_name}` with a member `{member}`").into())
}

fn write(renaming: &Renaming) -> Result<(), Box<dyn Error>> {
    // No file is written unless the edits still fit all of them.
    let mut texts = Vec::new();
    for edits in renaming.edits.chunk_by(|one, other| one.path == other.path) {
        let path = &edits[0].path;
        texts.push((path, renaming.apply(path, &fs::read(path)?).ok_or("a file has changed")?));
    }
    Ok(texts.into_iter().try_for_each(|(path, text)| fs::write(path, text))?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments: Vec<_> = std::env::args().skip(1).collect();
    let writes = arguments.extract_if(.., |argument| argument == "--write").count() > 0;
    let [type_name, member, new_name, rest @ ..] = &arguments[..] else {
        return Err("usage: rename_member TYPE MEMBER NEW_NAME [--write] [FLAGS] FILE...".into());
    };
    let command = CommandLine::parse(rest)?.refuse_unknown_flags()?;
    let renaming = plan(&command, [type_name, member, new_name]).map_err(|it| it.to_string())?;
    renaming.edits.iter().for_each(|site| println!("{site}: {member} -> {new_name}"));
    for site in &renaming.skipped {
        eprintln!("{site}: warning: `{member}` is in a skipped group, and was left as it is");
    }
    for site in &renaming.unresolved {
        eprintln!("{site}: warning: `{member}` refers to nothing here, and was left as it is");
    }
    if writes { write(&renaming) } else { Ok(()) }
}

#[test]
fn renames_in_every_file_and_finds_the_skipped_use() {
    let root = tempfile::tempdir().unwrap();
    let files = [
        ("list.h", "typedef struct { int len; } list;\n"),
        ("a.c", "#include \"list.h\"\nlist a = { .len = 1 }; struct { int len; } other;\n"),
        (
            "b.c",
            "#include \"list.h\"\nextern list a; char b[sizeof a.len];\n#if 0\na.len\n#endif\n",
        ),
    ];
    files.iter().for_each(|(name, text)| fs::write(root.path().join(name), text).unwrap());
    let command = CommandLine::parse(["a.c", "b.c"].map(|it| root.path().join(it))).unwrap();
    let renaming = plan(&command, ["list", "len", "count"]).unwrap();
    write(&renaming).unwrap();
    assert!(write(&renaming).is_err(), "the edits don't fit the new text");
    for (name, text) in files {
        let renamed = fs::read_to_string(root.path().join(name)).unwrap();
        assert_eq!(renamed, text.replacen("len", "count", 1));
    }
    assert_eq!(Vec::from_iter(renaming.skipped.iter().map(|site| site.line)), [4]);
}
