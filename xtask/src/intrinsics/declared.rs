//! What clang declares in a header: the yardstick.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;

use super::Compilers;

#[derive(Clone)]
pub enum Declared {
    /// The type of each overload, with its `target` attribute.
    Functions(Vec<(String, Option<String>)>),
    /// With its body, unless it has parameters.
    Macro(Option<String>),
    Typedef,
    Enumerator,
}

pub type Names = BTreeMap<String, Declared>;

/// Whether the name is a part of how clang's header works, and of no vendor's interface.
fn is_private(name: &str) -> bool {
    let starts = [
        "__noswap_",
        "splat",
        "__builtin",
        "__ai",
        "__zn_",
        "__a32_",
        "__a64_",
        "__rv",
        "__DEPRECATED",
        "__REQUIRE",
        "__WASM_STR",
        "unaligned_vec_",
    ];
    let is_lane_type = name.strip_prefix("__v").is_some_and(|it| it.starts_with(char::is_numeric));
    let is_guard = name.starts_with('_') && name.trim_end_matches('_').ends_with("_H");
    starts.iter().any(|start| name.starts_with(start))
        || name.contains("_internal")
        || name.contains("_FN_ATTRS")
        || name.contains("GPR") && name.starts_with("__") && !name.contains("INTRIN")
        || name == "_m_"
        || is_lane_type
        || is_guard
}

fn read(compilers: &Compilers<'_>, source: &str) -> Result<Names> {
    let mut names = Names::new();
    let dump = ["-fsyntax-only", "-Xclang", "-ast-dump", "-Xclang", "-skip-function-bodies"];
    let mut last = String::new();
    for line in compilers.clang(source, &dump)?.0.lines() {
        let node = line.trim_start_matches(['|', '`', '-', ' ']);
        let mut quoted = node.split('\'');
        let name = quoted.next().and_then(|head| head.split(' ').rfind(|it| !it.is_empty()));
        let (name, ty) = (name.unwrap_or_default().to_owned(), quoted.next().unwrap_or_default());
        match node.split(' ').next() {
            _ if node.contains(" implicit ") => {}
            Some("FunctionDecl") => {
                last.clone_from(&name);
                let entry = names.entry(name).or_insert(Declared::Functions(Vec::new()));
                if let Declared::Functions(overloads) = entry {
                    let ty = ty.split(" __attribute__").next().unwrap_or(ty);
                    overloads.push((ty.replace("__size_t", "size_t"), None));
                }
            }
            Some("TargetAttr") if let Some(Declared::Functions(all)) = names.get_mut(&last) => {
                all.last_mut().expect("it has one").1 = node.split('"').nth(1).map(str::to_owned);
            }
            Some("TypedefDecl") => _ = names.insert(name, Declared::Typedef),
            Some("EnumConstantDecl") => _ = names.insert(name, Declared::Enumerator),
            _ => {}
        }
    }
    for line in compilers.clang(source, &["-E", "-dM"])?.0.lines() {
        let definition = line.trim_start_matches("#define ");
        let (name, rest) = definition.split_at(definition.find([' ', '(']).unwrap_or(0));
        names.insert(name.into(), Declared::Macro(rest.strip_prefix(' ').map(str::to_owned)));
    }
    Ok(names)
}

/// The public names that `header` adds to those of the standard's headers, and of the headers that
/// have a suite of their own.
pub fn in_header(compilers: &Compilers<'_>, header: &str) -> Result<Names> {
    let standard = "#include <stdint.h>\n#include <stddef.h>\n#include <stdbool.h>\n";
    let others = match header {
        "arm_neon_sve_bridge.h" => "#include <arm_neon.h>\n#include <arm_sve.h>\n",
        _ => "",
    };
    let known = read(compilers, &format!("{standard}{others}"))?;
    let mut names = read(compilers, &format!("#include <{header}>\n"))?;
    names.retain(|name, _| !known.contains_key(name) && !is_private(name));
    Ok(names)
}

/// Clang declares RISC-V's vector functions only when they are used, so the names come from the
/// specification's lists of prototypes.
pub fn add_specified(folder: &Path, names: &mut Names) -> Result<()> {
    for path in glob::glob(&format!("{}/**/*intrinsic_funcs/*.adoc", folder.display()))? {
        let path = path?;
        let is_draft = |name: &&str| path.to_string_lossy().contains(name);
        if ["zvfbfa", "zvdot4a8i", "zvfofp8min"].iter().any(is_draft) {
            continue;
        }
        let text = fs::read_to_string(path)?;
        for statement in text.split(';') {
            let Some((head, parameters)) = statement.rsplit_once('(') else { continue };
            let mut words = head.split_whitespace().rev();
            let (Some(name), Some(result)) = (words.next(), words.next()) else { continue };
            if !name.starts_with("__riscv_") {
                continue;
            }
            let sign = words.next().filter(|&word| word == "unsigned").map_or("", |_| "unsigned ");
            let types = parameters.trim_end_matches(')').split(',').map(|parameter| {
                let words = parameter.split_whitespace().collect::<Vec<_>>().join(" ");
                let ty = words.trim_end_matches(|last: char| last.is_alphanumeric() || last == '_');
                ty.trim_end().to_owned()
            });
            let ty = format!("{sign}{result} ({})", types.collect::<Vec<_>>().join(", "));
            let entry = names.entry(name.into()).or_insert(Declared::Functions(Vec::new()));
            if let Declared::Functions(overloads) = entry {
                overloads.push((ty.replace("()", "(void)"), None));
            }
        }
    }
    Ok(())
}
