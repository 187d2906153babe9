//! Builds a macro's replacement: arguments, `#`, `##` and `__VA_OPT__` (C23 6.10.5.1 to 6.10.5.3).

use std::ops::Range;

use rcfe_base::{Expansion, Location, SourceMap, messages};
use smallvec::SmallVec;

use super::definition::{Form, Item, Role};
use super::expansion::Invocation;
use super::{OUT_OF_LOCATIONS, Preprocessor};
use crate::scanner::single_token;
use crate::{Token, TokenKind};

messages! {
    BAD_PASTE: Error "`##` makes `{}`, which is not one token";
    BAD_PASTE_ALLOWED: DefaultError("invalid-token-paste") "`##` makes `{}`, which is not one token";
}

/// Argument tokens this near to each other share an entry in the source map.
const RUN_GAP: u32 = 64;

#[inline(always)]
fn copy_shifted(places: &mut [Token], items: &[Item], shift: u32) {
    places.iter_mut().zip(items).for_each(|(place, item)| *place = item.shifted(shift));
}

/// Copies argument tokens, with locations that lead to both their text and `parameter`. `None` when
/// the locations have run out.
#[inline(always)]
fn copy_argument(
    places: &mut [Token],
    tokens: &[Token],
    parameter: Location,
    sources: &mut SourceMap<'_>,
) -> Option<()> {
    let (places, mut at) = (&mut places[..tokens.len()], 0);
    while let Some(spelling) = tokens.get(at).map(|first| first.location) {
        let shift = sources.next_expansion().raw().wrapping_sub(spelling.raw());
        let mut last;
        loop {
            last = tokens[at].location.raw();
            places[at] = tokens[at].at(Location::from_raw(last.wrapping_add(shift)));
            at += 1;
            let is_near =
                |it: &Token| (1..=RUN_GAP).contains(&it.location.raw().wrapping_sub(last));
            if !tokens.get(at).is_some_and(is_near) {
                break;
            }
        }
        let expansion = Expansion { spelling, site: parameter.into(), name: None };
        sources.add_expansion(expansion, last.wrapping_sub(spelling.raw()) + 1)?;
    }
    Some(())
}

impl Preprocessor<'_, '_> {
    #[inline(always)]
    pub(super) fn add_expansion(&mut self, expansion: Expansion, length: u32) -> Location {
        let start = self.session.sources.borrow_mut().add_expansion(expansion, length);
        start.unwrap_or_else(|| self.run_out_of_locations(expansion.site.first))
    }

    #[cold]
    fn run_out_of_locations(&mut self, at: Location) -> Location {
        self.halt(OUT_OF_LOCATIONS.at(at));
        Location::NONE
    }

    /// Gives the body of `call` its locations, and returns their distance from the definition's.
    #[inline(always)]
    fn place_body(&mut self, call: Invocation) -> u32 {
        let definition = &self.macros.definitions[call.index];
        let (spelling, length) = (definition.start, definition.text.len() as u32);
        let expansion = Expansion { spelling, site: call.site, name: Some(definition.name) };
        self.add_expansion(expansion, length).raw().wrapping_sub(spelling.raw())
    }

    /// The length of the replacement, if the body has no operators. This expands the arguments in it.
    #[inline(always)]
    pub(super) fn plain_length(&mut self, call: Invocation, items: usize) -> Option<usize> {
        let definition = &self.macros.definitions[call.index];
        let mut uses = definition.is_plain.then(|| definition.uses.clone())?;
        uses.try_fold(items, |length, index| {
            let parameter = usize::from(self.macros.uses[index as usize].parameter);
            let count = self.expanded_argument(call.first_argument + parameter).len();
            // Microsoft C drops the comma before an empty one.
            (count > 0 || !self.session.language.microsoft).then(|| length + count - 1)
        })
    }

    /// Writes such a replacement straight to the pending tokens.
    #[inline(always)]
    pub(super) fn replace_plainly(&mut self, call: Invocation, body: Range<usize>, length: usize) {
        let shift = self.place_body(call);
        if !self.begin_rescan(call, length) {
            return;
        }
        let uses = self.macros.definitions[call.index].uses.clone();
        if uses.is_empty() {
            copy_shifted(self.pending.open(length), &self.macros.items[body], shift);
        } else if self.fill_in(call, body, uses, length, shift).is_none() {
            self.run_out_of_locations(call.site.first);
        }
        self.unspace_pending();
    }

    #[inline(never)]
    fn fill_in(
        &mut self,
        call: Invocation,
        body: Range<usize>,
        uses: Range<u32>,
        length: usize,
        shift: u32,
    ) -> Option<()> {
        let (items, sources) = (&self.macros.items, &mut *self.session.sources.borrow_mut());
        let (mut room, mut from) = (self.pending.open(length), body.start);
        // That of the parameters since the last token, whose arguments are empty.
        let mut spacing = 0;
        for it in &self.macros.uses[uses.start as usize..uses.end as usize] {
            let (parameter, before) = items[from..=it.item as usize].split_last()?;
            from = it.item as usize + 1;
            if let places @ [_, ..] = room.split_off_mut(..before.len())? {
                copy_shifted(places, before, shift);
                places[0] = places[0].with(std::mem::take(&mut spacing));
            }
            spacing |= parameter.token.flags() & Token::SPACING;
            let argument = &self.arguments[call.first_argument + usize::from(it.parameter)];
            let tokens = &self.argument_tokens[argument.expanded.clone()?];
            if let places @ [_, ..] = room.split_off_mut(..tokens.len())? {
                copy_argument(places, tokens, parameter.shifted(shift).location, sources)?;
                places[0] = places[0].without(Token::SPACING).with(std::mem::take(&mut spacing));
            }
        }
        copy_shifted(room, &items[from..body.end], shift);
        room.first_mut().into_iter().for_each(|first| *first = first.with(spacing));
        Some(())
    }

    /// Replaces any invocation.
    #[inline(never)]
    pub(super) fn replace_with_operators(&mut self, call: Invocation, body: Range<usize>) {
        let (first, shift) = (self.replacement.len(), self.place_body(call));
        self.substitute_items(body, call, shift);
        if self.begin_rescan(call, self.replacement.len() - first) {
            self.pending.prepend(&self.replacement[first..]);
            self.unspace_pending();
        }
        self.replacement.truncate(first);
    }

    /// The first token of a replacement takes its spacing from the macro's name alone.
    #[inline(always)]
    fn unspace_pending(&mut self) {
        if let Some(first) = self.pending.tokens().first_mut() {
            *first = first.without(Token::SPACING);
        }
    }

    /// Appends to `self.replacement` what `items` become in the expansion at `shift`.
    fn substitute_items(&mut self, mut items: Range<usize>, call: Invocation, shift: u32) {
        // The `##` before this operand, and whether its left operand gave any token.
        let (mut paste, mut has_left) = (None, false);
        // The spacing of the operands since the last token, which gave none.
        let mut spacing = 0;
        while let Some(index) = items.next() {
            let item = &self.macros.items[index];
            let (mut token, role) = (item.shifted(shift), item.role);
            let first = self.replacement.len();
            match role {
                Role::Plain if paste.is_none() => {
                    self.replacement.push(token.with(std::mem::take(&mut spacing)));
                    for item in &self.macros.items[items.clone()] {
                        if item.role != Role::Plain {
                            break;
                        }
                        self.replacement.push(item.shifted(shift));
                        items.start += 1;
                    }
                    has_left = true;
                    continue;
                }
                Role::Plain => self.replacement.push(token),
                Role::Paste => {
                    paste = Some(token.location);
                    continue;
                }
                Role::Expanded(parameter) => {
                    let tokens =
                        self.expanded_argument(call.first_argument + usize::from(parameter));
                    if tokens.is_empty() && self.session.language.microsoft {
                        self.swallows_comma(parameter, call, has_left);
                    }
                    self.append_argument(tokens, token.location);
                }
                Role::Verbatim(parameter) => {
                    let argument = &self.arguments[call.first_argument + usize::from(parameter)];
                    let tokens = argument.written.clone();
                    if paste.is_some() && self.swallows_comma(parameter, call, has_left) {
                        paste = None;
                        let written = self.argument_tokens[tokens.clone()].first();
                        token = token.without(!0).with(written.map_or(0, |first| first.flags()));
                    }
                    self.append_argument(tokens, token.location);
                }
                Role::Stringify => {
                    self.append_operand_of_hash(&mut items, call, shift);
                    let string = self.stringify(first, token.location);
                    self.replacement.push(string);
                }
                Role::Optional => {
                    let contents = self.optional_contents(items.start);
                    if self.has_variable_arguments(call) && !contents.is_empty() {
                        spacing |= if paste.is_none() { token.flags() & Token::SPACING } else { 0 };
                        continue;
                    }
                    items.start = contents.end;
                }
                Role::OptionalEnd => continue,
            }
            if paste.is_none() {
                spacing |= token.flags() & Token::SPACING;
            }
            let has_right = self.replacement.len() > first;
            if let Some(right) = self.replacement.get_mut(first) {
                *right = right.without(Token::SPACING).with(std::mem::take(&mut spacing));
            }
            match paste.take() {
                Some(operator) if has_left && has_right => self.paste(first, operator),
                Some(_) => has_left |= has_right,
                None => has_left = has_right,
            }
            if self.is_halted {
                return;
            }
        }
    }

    /// The items of the `__VA_OPT__` whose contents start at `start`.
    fn optional_contents(&self, start: usize) -> Range<usize> {
        let rest = self.macros.items[start..].iter();
        start..start + rest.take_while(|item| item.role != Role::OptionalEnd).count()
    }

    fn has_variable_arguments(&mut self, call: Invocation) -> bool {
        let count = self.macros.definitions[call.index].parameters.len();
        !self.expanded_argument(call.first_argument + count - 1).is_empty()
    }

    /// GNU's `, ## __VA_ARGS__`: whether this is one. Drops the comma if no argument follows it.
    fn swallows_comma(&mut self, parameter: u16, call: Invocation, has_left: bool) -> bool {
        let definition = &self.macros.definitions[call.index];
        let applies = has_left
            && definition.form == Form::Variadic
            && usize::from(parameter) + 1 == definition.parameters.len()
            && self.replacement.last().is_some_and(|last| last.kind() == TokenKind::Comma);
        let is_empty =
            || self.arguments[call.first_argument + usize::from(parameter)].written.is_empty();
        if applies && (call.omits_variadic || self.session.language.microsoft && is_empty()) {
            self.replacement.pop();
        }
        applies
    }

    fn append_argument(&mut self, tokens: Range<usize>, parameter: Location) {
        if tokens.len() as u64 + self.replacement.len() as u64 > self.tokens_left {
            return self.exhaust(parameter);
        }
        let (first, tokens) = (self.replacement.len(), &self.argument_tokens[tokens]);
        self.replacement.extend_from_slice(tokens);
        let places = &mut self.replacement[first..];
        if copy_argument(places, tokens, parameter, &mut self.session.sources.borrow_mut())
            .is_none()
        {
            self.run_out_of_locations(parameter);
        }
    }

    fn append_operand_of_hash(&mut self, items: &mut Range<usize>, call: Invocation, shift: u32) {
        match items.next().map(|index| self.macros.items[index].role) {
            Some(Role::Verbatim(parameter)) => {
                let argument = &self.arguments[call.first_argument + usize::from(parameter)];
                self.replacement.extend_from_slice(&self.argument_tokens[argument.written.clone()]);
            }
            _ => {
                let contents = self.optional_contents(items.start);
                items.start = contents.end;
                if self.has_variable_arguments(call) {
                    self.substitute_items(contents, call, shift);
                }
            }
        }
    }

    /// Takes the replacement's tokens from `first` on, and makes a string literal of them.
    #[inline(never)]
    fn stringify(&mut self, first: usize, location: Location) -> Token {
        let mut text = SmallVec::<[u8; 128]>::from_slice(b"\"");
        for (index, &token) in self.replacement[first..].iter().enumerate() {
            if index > 0 && token.is_after_space() {
                text.push(b' ');
            }
            let is_literal = matches!(token.kind(), TokenKind::String | TokenKind::Character);
            for &byte in self.spelling(token) {
                if byte == b'"' || byte == b'\\' && is_literal {
                    text.push(b'\\');
                }
                text.push(byte);
            }
            if text.len() as u64 > self.tokens_left {
                break;
            }
        }
        // A last lone backslash would escape the closing quote.
        if text.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1 {
            text.pop();
        }
        text.push(b'"');
        self.replacement.truncate(first);
        self.spend(text.len(), location);
        self.make_token(TokenKind::String, &text, location)
    }

    /// Joins the replacement's token at `right` to the one before it.
    #[inline(never)]
    fn paste(&mut self, right: usize, operator: Location) {
        let Some(&[left, second]) = self.replacement.get(right.wrapping_sub(1)..=right) else {
            return;
        };
        let mut text = SmallVec::<[u8; 128]>::from_slice(self.spelling(left));
        text.extend_from_slice(self.spelling(second));
        self.spend(text.len() / 16, operator);
        let Some((kind, flags)) = single_token(&text, self.dialect) else {
            let message =
                if self.session.language.microsoft { &BAD_PASTE_ALLOWED } else { &BAD_PASTE };
            let diagnostic = message.with(operator, &[&String::from_utf8_lossy(&text)]);
            return self.session.report(diagnostic.help("tokens that stay apart need no `##`"));
        };
        let token = match left.symbol().or(second.symbol()) {
            Some(_) => self.make_token(kind, &text, operator),
            None => Token::new(kind, operator, None).with(flags),
        };
        self.replacement[right - 1] = token.spaced_like(left);
        self.replacement.remove(right);
    }
}
