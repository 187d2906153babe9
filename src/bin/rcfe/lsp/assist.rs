//! Hover, completion and signature help.

use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionParams, CompletionResponse, Hover, HoverContents,
    HoverParams, MarkupContent, MarkupKind, ParameterInformation, ParameterLabel, SignatureHelp,
    SignatureHelpParams, SignatureInformation,
};
use rcfe::index::{Completion, CompletionKind, EntityKind, Signature};

use super::unfinished::is_in_word;
use super::{Answer, Server};

impl Server {
    pub(super) fn hover(&mut self, params: HoverParams) -> Answer<Option<Hover>> {
        self.workspace.at_name(&params.text_document_position_params, |at| {
            let hover = at.index.hover(at.file, at.offset)?;
            let mut parts = vec![fenced(&hover.code)];
            parts.extend(Some(escaped(&hover.facts.join("\n"))).filter(|it| !it.is_empty()));
            parts.extend(hover.comment.as_deref().map(escaped));
            let contents = MarkupContent { kind: MarkupKind::Markdown, value: parts.join("\n\n") };
            Some(Hover {
                contents: HoverContents::Markup(contents),
                range: Some(at.range(hover.extent)),
            })
        })
    }

    pub(super) fn signature_help(
        &mut self,
        params: SignatureHelpParams,
    ) -> Answer<Option<SignatureHelp>> {
        self.workspace.at(&params.text_document_position_params, |at| {
            let help = at.index.call_help(at.file, at.offset)?;
            let signatures: Vec<_> =
                help.signatures.iter().map(|it| signature(it, help.argument)).collect();
            let active_parameter = signatures[help.chosen].active_parameter;
            Some(SignatureHelp {
                signatures,
                active_signature: Some(help.chosen as u32),
                active_parameter,
            })
        })
    }

    pub(super) fn completion(
        &mut self,
        params: CompletionParams,
    ) -> Answer<Option<CompletionResponse>> {
        let (mut found, path, root, offset) =
            self.workspace.at(&params.text_document_position, |at| {
                let found = at.index.completions(at.file, at.offset);
                (found, at.path.to_owned(), at.root.to_owned(), at.offset as usize)
            })?;
        let text = self.workspace.documents[&path].text.clone();
        let (before, after) = text.split_at(offset.min(text.len()));
        let is_word = |byte: &&u8| is_in_word(**byte);
        let (operator, word) =
            before.split_at(before.len() - before.iter().rev().take_while(is_word).count());
        let is_number = operator.strip_suffix(b".").is_some_and(|rest| {
            rest.iter().rev().take_while(is_word).last().is_some_and(u8::is_ascii_digit)
        });
        if let [.., b'.'] | [.., b'-', b'>'] = operator.trim_ascii_end() {
            if found.is_empty() && !is_number {
                // Any word will do for the member's name.
                let start = [before, b"x"].concat();
                let members =
                    self.workspace.finished(&root, &path, &start, after, |_, index, file| {
                        Some(index.completions(file, offset as u32)).filter(|it| !it.is_empty())
                    });
                found = members.unwrap_or_default();
            }
        } else if word.is_empty() && params.context.is_some_and(|it| it.trigger_character.is_some())
        {
            // The `>` of a comparison.
            found.clear();
        }
        Ok(Some(found.into_iter().enumerate().map(item).collect::<Vec<_>>().into()))
    }
}

fn item((rank, completion): (usize, Completion)) -> CompletionItem {
    let kind = match completion.kind {
        CompletionKind::Declared(kind) | CompletionKind::Builtin(kind) => match kind {
            EntityKind::Function => CompletionItemKind::FUNCTION,
            EntityKind::Typedef => CompletionItemKind::CLASS,
            EntityKind::Struct | EntityKind::Union => CompletionItemKind::STRUCT,
            EntityKind::Enum => CompletionItemKind::ENUM,
            EntityKind::Member => CompletionItemKind::FIELD,
            EntityKind::Enumerator => CompletionItemKind::ENUM_MEMBER,
            EntityKind::Macro => CompletionItemKind::CONSTANT,
            EntityKind::Label => CompletionItemKind::REFERENCE,
            _ => CompletionItemKind::VARIABLE,
        },
        _ => CompletionItemKind::FIELD,
    };
    CompletionItem {
        label: completion.name,
        kind: Some(kind),
        detail: Some(completion.detail).filter(|it| !it.is_empty()),
        sort_text: Some(format!("{rank:06}")),
        ..CompletionItem::default()
    }
}

fn signature(signature: &Signature, argument: usize) -> SignatureInformation {
    let column = |at: usize| signature.label[..at].encode_utf16().count() as u32;
    let parameter = |bytes: &std::ops::Range<usize>| ParameterInformation {
        label: ParameterLabel::LabelOffsets([column(bytes.start), column(bytes.end)]),
        documentation: None,
    };
    SignatureInformation {
        label: signature.label.clone(),
        documentation: None,
        parameters: Some(signature.parameters.iter().map(parameter).collect()),
        active_parameter: Some(signature.parameter_for(argument).unwrap_or(argument) as u32),
    }
}

/// A block of code that nothing in it can end.
fn fenced(code: &str) -> String {
    let longest = code.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}c\n{code}\n{fence}")
}

/// Markdown that shows `text` as it is, line for line.
fn escaped(text: &str) -> String {
    let line = |line: &str| {
        let mut markdown = String::new();
        let letters: Vec<_> = line.chars().collect();
        for (at, &letter) in letters.iter().enumerate() {
            let is_letter = |at: usize| letters.get(at).is_some_and(|it| it.is_alphanumeric());
            let is_markup = match letter {
                '_' => !(is_letter(at.wrapping_sub(1)) && is_letter(at + 1)),
                '#' | '-' | '+' | '=' => at == 0,
                _ => "\\`*[]<>&~|".contains(letter),
            };
            markdown.extend(is_markup.then_some('\\').into_iter().chain([letter]));
        }
        markdown
    };
    text.lines().map(line).collect::<Vec<_>>().join("  \n")
}
