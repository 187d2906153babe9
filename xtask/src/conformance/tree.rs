//! Reads a dump in clang's JSON schema, and compares two of them definition by definition.
//!
//! Parentheses, attributes and comments are left out, and so are functions' own types and the
//! definitions that come from clang's headers or call its x86 builtins.

use std::collections::BTreeMap;
use std::io::Read;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::Value;

use super::spelling::Typedefs;
use crate::tools;

/// Clang indents its dump, so a deep tree can take gigabytes.
const LARGEST_DUMP: u64 = 300 << 20;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Node {
    kind: String,
    loc: Place,
    range: Range,
    name: String,
    opcode: String,
    cast_kind: String,
    value_category: String,
    is_postfix: bool,
    is_arrow: bool,
    value: Value,
    init: Option<String>,
    #[serde(rename = "type")]
    ty: Option<Spellings>,
    arg_type: Option<Spellings>,
    referenced_decl: Option<Box<Node>>,
    #[serde(rename = "array_filler")]
    array_filler: Vec<Node>,
    inner: Vec<Node>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Range {
    begin: Place,
    end: Place,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Place {
    file: Option<String>,
    spelling_loc: Option<Box<Place>>,
    expansion_loc: Option<Box<Place>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Spellings {
    qual_type: String,
    desugared_qual_type: Option<String>,
}

impl Place {
    /// A place names its file only if that differs from the one printed before it.
    fn last_file(&self) -> Option<&str> {
        let mut parts = [&self.expansion_loc, &self.spelling_loc].into_iter().flatten();
        parts.find_map(|part| part.last_file()).or(self.file.as_deref())
    }
}

impl Node {
    fn children(&self) -> impl DoubleEndedIterator<Item = &Node> {
        self.array_filler.iter().chain(&self.inner)
    }

    fn last_file(&self) -> Option<&str> {
        let own = || {
            [&self.range.end, &self.range.begin, &self.loc].into_iter().find_map(Place::last_file)
        };
        self.children().rev().find_map(Node::last_file).or_else(own)
    }

    fn is_definition(&self) -> bool {
        match self.kind.as_str() {
            "FunctionDecl" => self.inner.iter().any(|child| child.kind == "CompoundStmt"),
            kind => kind == "VarDecl" && self.init.is_some(),
        }
    }

    fn spelled_type(&self) -> &str {
        let is_function = self.referenced_decl.as_deref().unwrap_or(self).kind == "FunctionDecl"
            || matches!(&*self.cast_kind, "FunctionToPointerDecay" | "BuiltinFnToFnPtr");
        let spellings = self.arg_type.as_ref().or(self.ty.as_ref()).filter(|_| !is_function);
        spellings.map_or("", |it| it.desugared_qual_type.as_ref().unwrap_or(&it.qual_type))
    }

    fn shape(&self) -> String {
        let value = match (self.kind.as_str(), &self.value) {
            ("FloatingLiteral", Value::String(digits)) => {
                digits.parse::<f64>().map_or(digits.clone(), |value| format!("{value:.4e}"))
            }
            ("IntegerLiteral" | "CharacterLiteral", value) => value.to_string(),
            _ => String::new(),
        };
        let name = &self.referenced_decl.as_deref().unwrap_or(self).name;
        let form = if self.is_postfix {
            "postfix"
        } else if self.is_arrow {
            "->"
        } else {
            ""
        };
        let parts: [&str; _] =
            [&self.kind, name, &self.opcode, &self.cast_kind, form, &self.value_category, &value];
        Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" ")
    }

    fn flatten(&self, mut depth: usize, rows: &mut Vec<Row>) {
        if self.kind.is_empty()
            || ["Attr", "Comment", "Type"].iter().any(|it| self.kind.ends_with(it))
        {
            return;
        }
        if !matches!(self.kind.as_str(), "ParenExpr" | "ConstantExpr") {
            rows.push(Row { depth, shape: self.shape(), ty: self.spelled_type().into() });
            depth += 1;
        }
        self.children().for_each(|child| child.flatten(depth, rows));
    }
}

struct Row {
    depth: usize,
    shape: String,
    ty: String,
}

pub(super) struct Difference {
    pub(super) is_only_in_types: bool,
    pub(super) text: String,
}

#[derive(Default)]
pub(super) struct Dump {
    /// By name, and by position among the overloads of that name.
    definitions: BTreeMap<(String, usize), Vec<Row>>,
    typedefs: Typedefs,
}

impl Dump {
    /// Runs a command that prints a dump. `None` if that is too large to read.
    pub(super) fn read(command: &mut Command) -> Result<Option<Self>> {
        let started = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut child = started.with_context(|| tools::cannot_start(command))?;
        let mut bytes = Vec::new();
        child.stdout.take().expect("it is piped").take(LARGEST_DUMP).read_to_end(&mut bytes)?;
        child.kill()?;
        child.wait()?;
        if bytes.len() as u64 == LARGEST_DUMP {
            return Ok(None);
        }
        Self::parse(&String::from_utf8_lossy(&bytes))
            .with_context(|| format!("{command:?}"))
            .map(Some)
    }

    fn parse(text: &str) -> Result<Self> {
        let mut reader = serde_json::Deserializer::from_str(text);
        reader.disable_recursion_limit();
        let unit = Node::deserialize(&mut reader)?;
        let (mut dump, mut file) = (Self::default(), "");
        for decl in &unit.inner {
            file = decl.loc.last_file().unwrap_or(file);
            if decl.kind == "TypedefDecl" {
                dump.typedefs.add(&decl.name, decl.spelled_type());
            } else if decl.is_definition() && !file.contains("/lib/clang/") {
                dump.add_definition(decl);
            }
            file = decl.last_file().unwrap_or(file);
        }
        Ok(dump)
    }

    fn add_definition(&mut self, decl: &Node) {
        let mut rows = Vec::new();
        decl.flatten(0, &mut rows);
        let name = || decl.name.clone();
        let overloads = self.definitions.range((name(), 0)..=(name(), usize::MAX)).count();
        self.definitions.insert((name(), overloads), rows);
    }

    /// Each of clang's definitions, with the first way in which `ours` differs.
    pub(super) fn differences(&self, ours: &Self) -> Vec<(&str, Option<Difference>)> {
        let is_portable =
            |rows: &[Row]| !rows.iter().any(|row| row.shape.contains("__builtin_ia32_"));
        let compared = self.definitions.iter().filter(|(_, rows)| is_portable(rows));
        let our_rows = |key| ours.definitions.get(key).map_or(&[][..], Vec::as_slice);
        compared.map(|(key, rows)| (&*key.0, self.difference(rows, ours, our_rows(key)))).collect()
    }

    fn difference(&self, rows: &[Row], ours: &Self, our_rows: &[Row]) -> Option<Difference> {
        fn shape(rows: &[Row], index: usize) -> (usize, &str) {
            rows.get(index).map_or((0, "nothing"), |row| (row.depth, &row.shape))
        }
        let indices = 0..rows.len().max(our_rows.len());
        let mut shapes = indices.map(|index| (shape(rows, index), shape(our_rows, index)));
        if let Some(((depth, theirs), (our_depth, ours))) = shapes.find(|(a, b)| a != b) {
            let text = format!("clang has {theirs} at depth {depth}, rcfe {ours} at {our_depth}");
            return Some(Difference { is_only_in_types: false, text });
        }
        let (theirs, ours) = rows.iter().zip(our_rows).find(|(a, b)| {
            a.ty != b.ty
                && Typedefs::normalize(&[&self.typedefs], &a.ty)
                    != Typedefs::normalize(&[&ours.typedefs, &self.typedefs], &b.ty)
        })?;
        let text = format!("{} is `{}` in clang, `{}` in rcfe", theirs.shape, theirs.ty, ours.ty);
        Some(Difference { is_only_in_types: true, text })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn variable(ty: &str, value: &str) -> Dump {
        let literal = json!({"kind": "IntegerLiteral", "value": value, "type": {"qualType": ty}});
        let decl = json!({"kind": "VarDecl", "name": "n", "init": "c", "inner": [literal]});
        Dump::parse(&json!({"inner": [decl]}).to_string()).unwrap()
    }

    #[test]
    fn tells_a_wrong_shape_from_a_wrong_type() {
        let theirs = variable("int", "1");
        let only_in_types =
            |ours: Dump| theirs.differences(&ours).remove(0).1.map(|it| it.is_only_in_types);
        assert_eq!(only_in_types(variable("int", "1")), None);
        assert_eq!(only_in_types(variable("long", "1")), Some(true));
        assert_eq!(only_in_types(variable("int", "2")), Some(false));
        assert_eq!(only_in_types(Dump::default()), Some(false));
    }
}
