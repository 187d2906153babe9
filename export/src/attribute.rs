//! The arguments of attributes, as plain values.

use rcfe_ast::attribute::FieldValue;
use rcfe_ast::{Attribute, Speller, Tree};
use serde_json::Value;

/// The name and value of each argument that is written. Expressions are children instead.
pub(crate) fn arguments<'a>(
    tree: &Tree<'a>,
    attribute: &Attribute<'a>,
) -> impl Iterator<Item = (&'static str, Value)> {
    let fields = attribute.kind.fields().into_iter();
    fields.filter_map(|(name, field)| Some((name.trim_end_matches('_'), value(tree, field)?)))
}

fn value<'a>(tree: &Tree<'a>, field: FieldValue<'a>) -> Option<Value> {
    Some(match field {
        FieldValue::Bool(flag) => flag.into(),
        FieldValue::Integer(number) => number.into(),
        FieldValue::Text(text) | FieldValue::Choice(text) if !text.is_empty() => text.into(),
        FieldValue::Version(version) => version.to_string().into(),
        FieldValue::Type(ty) => Speller::for_tree(tree).user(ty).into(),
        FieldValue::Decl(decl) => tree.symbols.name(tree.decls[decl].name?).into(),
        FieldValue::List(items) => {
            items.into_iter().map(|item| value(tree, item)).collect::<Option<_>>()?
        }
        _ => return None,
    })
}
