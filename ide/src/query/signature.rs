//! The signatures of the call that a cursor is in. The call is found among the written tokens, since
//! it is seldom complete.

use std::ops::Range;

use rcfe_ast::{DeclId, TypeKind};
use rcfe_sema::opencl::library::listing;

use crate::{EntityId, EntityKind, Extent, FileId, Index, TokenKind};

/// One way to call a function or a macro.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Signature {
    /// The declaration: `float mix(float a, float b)`.
    pub label: String,
    /// The bytes of each parameter in `label`.
    pub parameters: Vec<Range<usize>>,
}

impl Signature {
    fn new(head: String, parameters: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let (mut label, mut ranges) = (head + "(", Vec::new());
        for parameter in parameters {
            label += if ranges.is_empty() { "" } else { ", " };
            ranges.push(label.len()..label.len() + parameter.as_ref().len());
            label += parameter.as_ref();
        }
        Self { label: label + ")", parameters: ranges }
    }

    /// The parameter that takes the argument at a position.
    pub fn parameter_for(&self, argument: usize) -> Option<usize> {
        let last = self.parameters.len().checked_sub(1)?;
        (argument <= last || self.label.ends_with("...)")).then_some(argument.min(last))
    }
}

/// Help with a call.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CallHelp {
    /// Each overload; there is at least one.
    pub signatures: Vec<Signature>,
    /// The one that the call resolves to, or else the first that has enough parameters.
    pub chosen: usize,
    /// The position, from 0, of the argument at the cursor.
    pub argument: usize,
}

impl Index<'_, '_> {
    /// Help with the innermost call around a cursor.
    pub fn call_help(self, file: FileId, offset: u32) -> Option<CallHelp> {
        let mut before = self.tokens_before(file, offset);
        before.retain(|token| token.kind != TokenKind::Comment);
        let (mut depth, mut argument) = (0_usize, 0);
        while let Some(token) = before.pop() {
            match self.text(token.extent) {
                b";" if depth == 0 => break,
                b")" | b"]" | b"}" => depth += 1,
                b"(" | b"[" | b"{" if depth > 0 => depth -= 1,
                b"," if depth == 0 => argument += 1,
                b"(" if let Some(name) = before.last().filter(|it| it.kind == TokenKind::Word)
                    && let Some(help) = self.help_with(name.extent, argument) =>
                {
                    return Some(help);
                }
                b"{" if before.last().is_some_and(|it| self.text(it.extent) == b")") => break,
                b"(" | b"[" | b"{" => argument = 0,
                _ => {}
            }
        }
        None
    }

    fn help_with(self, callee: Extent, argument: usize) -> Option<CallHelp> {
        let name = str::from_utf8(self.text(callee)).ok()?;
        let found = self.occurrences_at(callee.file, callee.start).next();
        // An unclosed call may have been dropped, and an unclosed macro is not expanded.
        let mut entities: Vec<_> = found.map(|it| it.entity).into_iter().collect();
        if found.is_none_or(|it| self.entity(it.entity).kind == EntityKind::Function) {
            let mut named = self.visible(callee.file, callee.start);
            named.retain(|&it| self.entity(it).name == name && !entities.contains(&it));
            entities.extend(named);
        }
        let is_function = |&it: &EntityId| self.entity(it).kind == EntityKind::Function;
        let is_overloadable = entities.first().is_none_or(is_function);
        if !is_overloadable {
            entities.truncate(1);
        }
        let mut signatures =
            if is_overloadable { self.builtin_signatures(name) } else { Vec::new() };
        if !signatures.is_empty() {
            entities.retain(|&it| self.entity(it).declaration.is_some());
        }
        signatures.splice(..0, entities.iter().filter_map(|&it| self.signature_of(it)));

        let resolved = found.and_then(|it| self.signature(it.decl?));
        // The table of builtins and the tree order qualifiers differently.
        let words = |it: &Signature| {
            let mut words: Vec<_> = it.label.split([' ', '(', ')', ',', '*']).collect();
            words.retain(|word| !matches!(*word, "" | "private"));
            words.sort_unstable();
            words.join(" ")
        };
        let resolved = resolved.as_ref().map(words);
        let chosen = (signatures.iter().position(|it| Some(words(it)) == resolved))
            .or_else(|| signatures.iter().position(|it| it.parameter_for(argument).is_some()));
        let chosen = chosen.unwrap_or(0);
        (!signatures.is_empty()).then_some(CallHelp { signatures, chosen, argument })
    }

    pub(super) fn builtin_signatures(self, name: &str) -> Vec<Signature> {
        let language = &self.tree.language;
        if !language.opencl_library {
            return Vec::new();
        }
        let all = listing::prototypes(name, language, &self.tree.types.target).into_iter();
        all.map(|(result, list)| Signature::new(format!("{result} {name}"), list)).collect()
    }

    pub(super) fn signature_of(self, id: EntityId) -> Option<Signature> {
        let entity = self.entity(id);
        let Some(definition) = self.macro_definition(id) else {
            return self.signature(entity.decl?);
        };
        let mut parameters: Vec<_> = definition.parameters?.into_iter().map(String::from).collect();
        if let Some(last) = parameters.last_mut().filter(|_| definition.is_variadic) {
            *last = last.replace("__VA_ARGS__", "") + "...";
        }
        Some(Signature::new(entity.name.into(), parameters))
    }

    /// The signature of a function, or of what a pointer or a block calls.
    pub(super) fn signature(self, decl: DeclId) -> Option<Signature> {
        let (types, decls) = (&self.tree.types, &self.tree.decls);
        let function = match types.kind(decls[decl].ty) {
            TypeKind::Pointer(function) | TypeKind::BlockPointer(function) => function,
            _ => decls[decl].ty,
        };
        let function = types.as_function(function)?;
        let written = self.parameters(decl).filter(|it| it.len() >= function.parameters.len());
        let mut parameters: Vec<_> = match written {
            Some(written) => {
                written.iter().map(|&it| self.declare(decls[it].ty, self.name_of(it))).collect()
            }
            None => function.parameters.iter().map(|&ty| self.declare(ty, "")).collect(),
        };
        parameters.extend(function.is_variadic.then(|| "...".to_owned()));
        let result = self.declare(function.result, "");
        let space = if result.ends_with('*') { "" } else { " " };
        Some(Signature::new(format!("{result}{space}{}", self.name_of(decl)), parameters))
    }
}
