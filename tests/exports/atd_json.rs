//! `atd-json`, held against the schema.

use std::collections::BTreeSet;

use rcfe::AstFormat;
use rcfe_ast::AttributeKind;
use serde_json::{Value, json};

use crate::atd_schema::{CHOICES, NODES, RECORDS};
use crate::{export, for_each_case, read, written};

#[derive(Default)]
struct Validator {
    defined: BTreeSet<u64>,
    mentioned: BTreeSet<u64>,
}

fn has_word(words: &str, word: &str) -> bool {
    words.split_whitespace().any(|it| it == word)
}

impl Validator {
    fn validate(unit: &Value) -> Result<(), String> {
        let mut validator = Self::default();
        validator.check(unit, "decl")?;
        match validator.mentioned.difference(&validator.defined).next() {
            Some(pointer) => Err(format!("pointer {pointer} leads nowhere")),
            None => Ok(()),
        }
    }

    fn check(&mut self, value: &Value, shape: &str) -> Result<(), String> {
        let wrong = || format!("{:.200} is no `{shape}`", value.to_string());
        let is_right = if let Some(element) = shape.strip_suffix('*') {
            return value
                .as_array()
                .ok_or_else(wrong)?
                .iter()
                .try_for_each(|it| self.check(it, element));
        } else if shape.contains(',') {
            return self.tuple(value, shape.split(',').collect());
        } else if let Some((_, common, rows)) = NODES.iter().find(|row| row.0 == shape) {
            let tag = value[0].as_str().filter(|_| value.get(2).is_none()).ok_or_else(wrong)?;
            let is_attribute = tag
                .strip_suffix("Attr")
                .is_some_and(|name| AttributeKind::SCHEMA_NAMES.contains(&name));
            let further = rows.iter().find(|row| has_word(row.0, tag)).map(|row| row.1);
            let further = further
                .or((is_attribute && shape == "attribute").then_some(""))
                .ok_or_else(wrong)?;
            return self.tuple(
                &value[1],
                common.split_whitespace().chain(further.split_whitespace()).collect(),
            );
        } else if let Some((_, fields)) = RECORDS.iter().find(|row| row.0 == shape) {
            let mut known = 0;
            for (key, shape) in fields.split_whitespace().filter_map(|field| field.split_once(':'))
            {
                match value.get(key.trim_start_matches('?')) {
                    Some(field) => self.check(field, shape)?,
                    None if key.starts_with('?') => continue,
                    None => return Err(wrong()),
                }
                known += 1;
            }
            value.as_object().is_some_and(|object| object.len() == known)
        } else if let Some((_, words)) = CHOICES.iter().find(|row| row.0 == shape) {
            let is_size =
                shape == "query_kind" && value[0] == "SizeOfWithSize" && value[1].is_u64();
            is_size || value.as_str().is_some_and(|word| has_word(words, word))
        } else {
            match shape {
                "@" => self.defined.extend(value.as_u64()),
                "&" => self.mentioned.extend(value.as_u64()),
                _ => {}
            }
            match shape {
                "string" => value.is_string(),
                "bool" => *value == true,
                _ => matches!(shape, "int" | "@" | "&") && value.is_u64(),
            }
        };
        if is_right { Ok(()) } else { Err(wrong()) }
    }

    fn tuple(&mut self, value: &Value, shapes: Vec<&str>) -> Result<(), String> {
        let members = value.as_array().filter(|members| members.len() == shapes.len());
        let members =
            members.ok_or_else(|| format!("{:.200} is no {shapes:?}", value.to_string()))?;
        members.iter().zip(shapes).try_for_each(|(member, shape)| self.check(member, shape))
    }
}

#[test]
fn every_case_fits_the_schema() {
    for_each_case(|path, unit| {
        let unit = read(&written(unit, AstFormat::AtdJson)).map_err(|error| error.to_string());
        assert_eq!(unit.and_then(|unit| Validator::validate(&unit)), Ok(()), "{path}");
    });
}

#[test]
fn the_validator_finds_faults() {
    let unit = export("a.c", "int x = 1;", AstFormat::AtdJson);
    for (right, wrong) in [
        ("VarDecl", "VariableDecl"),
        (",[],", ","),
        ("bitwidth", "width"),
        ("\"type_ptr\":", "\"type_ptr\":9"),
    ] {
        assert!(
            Validator::validate(&read(&unit.replace(right, wrong)).unwrap()).is_err(),
            "{wrong}"
        );
    }
}

#[test]
fn a_variable_holds_its_initializer() {
    let unit: Value = read(&export("a.c", "int x = 1;", AstFormat::AtdJson)).unwrap();
    let variable = &unit[1][1][0][1];
    assert_eq!(variable[0]["source_range"][1], json!({ "file": "a.c", "line": 1, "column": 9 }));
    assert_eq!(
        variable[3]["init_expr"][1][3],
        json!({ "is_signed": true, "bitwidth": 32, "value": "1" })
    );
    assert_eq!(
        unit[1][3]["types"][0],
        json!(["BuiltinType", [{ "pointer": variable[2]["type_ptr"] }, "Int"]])
    );
    assert_eq!(unit[1][3]["input_path"], "a.c");
}

#[test]
fn records_are_told_apart_by_name_and_fields_know_their_parents() {
    let source = "typedef struct { int x; } point;\nstruct { union { int y; }; struct inner *p; } v;\n\
        void f(void) { struct local { int z; }; enum { RED }; extern int outside; }";
    let text = export("a.c", source, AstFormat::AtdJson);
    for names in [
        r#"["point"]"#,
        r#"["x","point"]"#,
        r#"["y","anonymous_union_a.c:2:10","anonymous_struct_a.c:2:1"]"#,
        r#"["z","local","f"]"#,
        r#"["RED","anonymous_enum_a.c:3:41","f"]"#,
    ] {
        assert!(text.contains(&format!("\"qual_name\":{names}")), "{names} in {text}");
    }
    let unit: Value = read(&text).unwrap();
    let point = &unit[1][1][0][1];
    assert_eq!(point[3][0][1][0]["parent_pointer"], point[0]["pointer"]);
    assert_eq!(point[0].get("parent_pointer"), None);
    assert!(text.contains(r#""column":66}],"parent_pointer":1}"#), "{text}");
}
