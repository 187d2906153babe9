//! Documentation comments.

use rcfe_ast::comment::{Comment, CommentKind, Direction};

use super::Writer;
use crate::item::Item;
use crate::json::Members;
use crate::stream::Entry;

impl<'a> Writer<'_, 'a> {
    pub(super) fn comment(
        &mut self,
        json: &mut String,
        comment: Comment<'a>,
        children: &mut Vec<Entry<Item<'a>>>,
    ) {
        self.start(json, comment.kind.schema_name(), Some(comment.span.first), comment.span);
        children.extend(comment.children.into_iter().map(Item::comment));
        match &comment.kind {
            CommentKind::Text(text)
            | CommentKind::VerbatimBlockLine(text)
            | CommentKind::VerbatimLine { text, .. } => json.string("text", text),
            CommentKind::InlineCommand { name, argument } => {
                let style = match &**name {
                    "b" => "bold",
                    "c" | "p" => "monospaced",
                    "a" | "e" | "em" => "emphasized",
                    "anchor" => "anchor",
                    _ => "normal",
                };
                arguments(
                    json.string("name", name).string("renderKind", style),
                    argument.as_deref(),
                )
            }
            CommentKind::BlockCommand { name, argument } => {
                arguments(json.string("name", name), argument.as_deref())
            }
            CommentKind::HtmlStartTag { name, attributes, is_self_closing } => {
                json.string("name", name).flag("selfClosing", *is_self_closing);
                let pair =
                    |(name, value): &(_, _)| serde_json::json!({ "name": name, "value": value });
                let attributes: serde_json::Value = attributes.iter().map(pair).collect();
                if attributes[0].is_null() { json } else { json.value("attrs", attributes) }
            }
            CommentKind::HtmlEndTag(name) => json.string("name", name),
            CommentKind::Parameter { name, direction, index } => {
                json.string("direction", direction.unwrap_or(Direction::In).spelling());
                json.flag("explicit", direction.is_some()).optional("param", name.as_deref());
                if let Some(index) = index { json.value("paramIdx", index) } else { json }
            }
            CommentKind::TypeParameter(name) => json.optional("param", name.as_deref()),
            CommentKind::VerbatimBlock { name, close_name } => {
                json.string("name", name).string("closeName", close_name.unwrap_or_default())
            }
            _ => json,
        };
    }
}

fn arguments<'j>(json: &'j mut String, argument: Option<&str>) -> &'j mut String {
    match argument {
        Some(argument) => json.key("args").raw('[').quoted(argument).raw(']'),
        None => json,
    }
}
