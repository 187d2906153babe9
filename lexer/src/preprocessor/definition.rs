//! `#define` and `#undef` (C23 6.10.5), and the table of macros.
//!
//! Most macros of a header are never used, so a body stays text until its first expansion.

use std::ops::Range;

use rcfe_base::{Location, Symbol, SymbolMap, messages};
use rcfe_platform::OpenClVersion;
use smallvec::SmallVec;

use super::builtin::Builtin;
use super::log::MentionKind;
use super::marks::Marks;
use super::{END_OF_LINE, Preprocessor};
use crate::scanner::Scanner;
use crate::{Token, TokenKind};

messages! {
    DEFINED_AS_NAME: Error "`defined` cannot be the name of a macro";
    REPEATED_PARAMETER: Error "the macro has two parameters named `{}`";
    HASH_WITHOUT_PARAMETER: Error "`#` must be followed by a parameter of the macro";
    PASTE_AT_EDGE: Error "`##` needs a token on each side";
    BAD_OPTIONAL: Error "`__VA_OPT__` takes tokens in parentheses, with no other `__VA_OPT__` among them";
    REDEFINED: Extension("macro-redefined") "`{}` is redefined with a different body";
    BUILTIN_CHANGED: Extension("builtin-macro-redefined") "`{}` is built in, and should be left alone";
    UNUSED: Off("unused-macros") "the macro `{}` is never used";
    STRAY_OPTIONAL: Extension("variadic-macros") "`__VA_OPT__` means nothing in a macro without `...`";
    VARIADIC_IN_OPENCL: Off("nonportable-extension") "OpenCL C has variadic macros only from 3.0 on, and not every driver accepts them before";
    NO_SPACE: Extension("c99-extensions") "a space must follow the name of an object-like macro";
}

/// What a name means to the preprocessor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Binding(u32);

impl Binding {
    /// The name has not been looked up among the predefined macros yet.
    const UNSEEN: Self = Self(0);
    pub(super) const UNDEFINED: Self = Self(1);

    pub(super) fn index(self) -> Option<usize> {
        self.0.checked_sub(2).map(|index| index as usize)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Plain,
    /// A parameter, replaced by its argument after that is expanded.
    Expanded(u16),
    /// A parameter next to `##` or after `#`, replaced by its argument as written.
    Verbatim(u16),
    Stringify,
    Paste,
    /// `__VA_OPT__`, followed by its contents and an `OptionalEnd`, without the parentheses.
    Optional,
    OptionalEnd,
}

/// A token of a replacement list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    pub(super) token: Token,
    pub(super) role: Role,
}

impl Item {
    /// The token in the expansion that lies `shift` addresses after the definition.
    #[inline]
    pub(super) fn shifted(&self, shift: u32) -> Token {
        let location = Location::from_raw(self.token.location.raw().wrapping_add(shift));
        self.token.at(location)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Object,
    Function,
    Variadic,
    Builtin(Builtin),
}

#[derive(Debug)]
pub(super) struct Macro<'a> {
    pub(super) name: Symbol,
    pub(super) location: Location,
    pub(super) form: Form,
    /// Its expansion is being rescanned.
    pub(super) is_active: bool,
    /// Its body has been read, and has no operators.
    pub(super) is_plain: bool,
    /// It is defined in the main file, `-Wunused-macros` is on, and nothing has used or tested it.
    awaits_use: bool,
    pub(super) marks: Option<&'a Marks<'a>>,
    pub(super) parameters: &'a [Symbol],
    /// The replacement list as written, and where.
    pub(super) text: &'a [u8],
    pub(super) start: Location,
    items: Option<Range<u32>>,
    /// For a plain body, its part of `Macros::uses`.
    pub(super) uses: Range<u32>,
}

/// A parameter in a body.
#[derive(Clone, Copy, Debug)]
pub(super) struct Use {
    /// Its index in `Macros::items`.
    pub(super) item: u32,
    pub(super) parameter: u16,
}

#[derive(Debug, Default)]
pub(super) struct Macros<'a> {
    pub(super) bindings: SymbolMap<Binding>,
    /// Every definition so far: one that is replaced may still be in use.
    pub(super) definitions: Vec<Macro<'a>>,
    pub(super) items: Vec<Item>,
    pub(super) uses: Vec<Use>,
}

impl<'a> Macros<'a> {
    /// Whether a token is neither an end nor a name that may be a macro.
    #[inline(always)]
    pub(super) fn passes_on(&self, token: &Token) -> bool {
        match token.kind() {
            TokenKind::Identifier => self.binding_of(token) == Binding::UNDEFINED,
            kind => kind != TokenKind::End,
        }
    }

    #[inline(always)]
    pub(super) fn binding_of(&self, name: &Token) -> Binding {
        name.symbol().map_or(Binding::UNSEEN, |name| self.bindings.get(name))
    }

    fn add(&mut self, definition: Macro<'a>) -> Binding {
        self.definitions.push(definition);
        Binding(self.definitions.len() as u32 + 1)
    }

    pub(super) fn add_builtin(&mut self, name: Symbol, builtin: Builtin) -> Binding {
        self.add(Macro {
            name,
            location: Location::NONE,
            form: Form::Builtin(builtin),
            is_active: false,
            is_plain: false,
            awaits_use: false,
            marks: None,
            parameters: &[],
            text: b"",
            start: Location::NONE,
            items: None,
            uses: 0..0,
        })
    }
}

impl<'a> Preprocessor<'_, 'a> {
    #[inline(always)]
    pub(super) fn binding(&mut self, name: Symbol) -> Binding {
        match self.macros.bindings.get(name) {
            Binding::UNSEEN => self.bind_first_use(name),
            binding => binding,
        }
    }

    /// Defines a predefined macro when its name is first met, so that start-up defines none.
    #[cold]
    fn bind_first_use(&mut self, name: Symbol) -> Binding {
        let spelling = self.session.symbols.borrow().bytes(name);
        let binding = match Builtin::named(spelling, &self.session.language) {
            Some(builtin) => self.macros.add_builtin(name, builtin),
            None => self.predefine(name, spelling).unwrap_or(Binding::UNDEFINED),
        };
        *self.macros.bindings.entry(name) = binding;
        binding
    }

    fn predefine(&mut self, name: Symbol, spelling: &[u8]) -> Option<Binding> {
        let tail = self.predefined.definition(spelling)?;
        let line = [b"#define ", spelling, tail.as_bytes()].concat();
        let text = &*self.session.allocator.alloc_slice_copy(&line);
        let start = self.add_text("<built-in>", text, Location::NONE, true)?;
        let (name_at, tail_at) = ("#define ".len(), text.len() - tail.len());
        let mut scanner =
            Scanner::line(&text[tail_at..], start.advance(tail_at as u32), self.dialect);
        let definition = self.read_definition(name, start.advance(name_at as u32), &mut scanner)?;
        Some(self.macros.add(definition))
    }

    pub(super) fn is_defined(&mut self, name: Symbol) -> bool {
        let index = self.binding(name).index();
        index.inspect(|&index| self.macros.definitions[index].awaits_use = false).is_some()
    }

    /// Reports a macro that has reached the end of its life without a use.
    fn report_if_unused(&mut self, index: usize) {
        let definition = &mut self.macros.definitions[index];
        if std::mem::take(&mut definition.awaits_use) {
            let name = self.session.name(definition.name);
            self.session.report(UNUSED.with(definition.location, &[&name]).help("remove it"));
        }
    }

    pub(super) fn report_unused_macros(&mut self) {
        if self.session.diagnostics.borrow().may_be_on(&UNUSED) {
            (0..self.macros.definitions.len()).for_each(|index| self.report_if_unused(index));
        }
    }

    /// Reads the name after `#define`, `#undef` or `#ifdef`.
    pub(super) fn macro_name(&mut self) -> Option<(Symbol, Location)> {
        let token = self.scanner.next_token(self.session);
        let token = self.require(token, TokenKind::Identifier, "the name of a macro")?;
        Some((token.symbol()?, token.location))
    }

    /// The name that `#define` or `#undef` changes, and its definition until now.
    fn changed_name(&mut self) -> Option<(Symbol, Location, Option<usize>)> {
        let (name, location) = self.macro_name()?;
        if self.session.symbols.borrow().bytes(name) == b"defined" {
            return self.fail(DEFINED_AS_NAME.at(location));
        }
        let previous = self.binding(name).index();
        match previous.map(|index| self.macros.definitions[index].form) {
            Some(Form::Builtin(Builtin::Poisoned)) => self.poisoned(name, location),
            Some(Form::Builtin(_)) => {
                self.session.report(BUILTIN_CHANGED.with(location, &[&self.session.name(name)]));
                Some((name, location, None))
            }
            _ => {
                if let Some(index) = previous {
                    self.report_if_unused(index);
                    self.check_marked_change(index, location);
                }
                Some((name, location, previous))
            }
        }
    }

    pub(super) fn undefine(&mut self) -> Option<()> {
        let (name, location, _) = self.changed_name()?;
        self.log_mention(MentionKind::Undefine, name, location);
        *self.macros.bindings.entry(name) = Binding::UNDEFINED;
        self.expect_end_of_line("undef");
        Some(())
    }

    pub(super) fn define(&mut self) -> Option<()> {
        let (name, location, previous) = self.changed_name()?;
        let mut scanner = self.scanner;
        let definition = self.read_definition(name, location, &mut scanner);
        self.scanner = scanner;
        let definition = definition?;
        // Only the operators can make a body invalid.
        let has_operators = !self.file.is_system
            && (memchr::memchr(b'#', definition.text).is_some()
                || definition.form == Form::Variadic);
        if !self.file.is_system
            && definition.form != Form::Variadic
            && let Some(offset) = memchr::memchr_iter(b'V', definition.text)
                .find(|&at| definition.text[at..].starts_with(b"VA_OPT__"))
        {
            self.session.report(
                STRAY_OPTIONAL.at(definition.start.advance(offset.saturating_sub(2) as u32)),
            );
        }
        if definition.form == Form::Variadic
            && !self.file.is_system
            && self.session.language.opencl.is_some_and(|version| version < OpenClVersion::V3_0)
        {
            let help = "name each parameter, or pass a list as one argument in parentheses";
            self.session.report(VARIADIC_IN_OPENCL.at(location).help(help));
        }
        let binding = self.macros.add(definition);
        let index = binding.index()?;
        if has_operators {
            self.macros.definitions[index].items = Some(self.read_body(index)?);
        }
        if let Some(previous) = previous
            && !self.file.is_system
            && !self.is_same_definition(previous, index)
        {
            let earlier = self.macros.definitions[previous].location;
            let diagnostic = REDEFINED.with(location, &[&self.session.name(name)]);
            self.session
                .report(diagnostic.also(earlier, "defined here before").help("`#undef` it first"));
        }
        self.macros.definitions[index].awaits_use =
            self.includers.is_empty() && self.session.is_enabled(&UNUSED, location);
        *self.macros.bindings.entry(name) = binding;
        self.note_definition(name, location);
        self.log_mention(MentionKind::Define, name, location);
        Some(())
    }

    fn read_definition(
        &self,
        name: Symbol,
        location: Location,
        scanner: &mut Scanner<'a>,
    ) -> Option<Macro<'a>> {
        let (form, parameters) = match scanner.touches_parenthesis() {
            true => self.read_parameters(scanner)?,
            false => (Form::Object, &[][..]),
        };
        let is_crowded = |&byte: &u8| byte.is_ascii_graphic() && !matches!(byte, b'/' | b'\\');
        if form == Form::Object && scanner.rest().first().is_some_and(is_crowded) {
            self.session.report(NO_SPACE.at(scanner.location()));
        }
        scanner.skip_trivia(self.session);
        let start = scanner.location();
        let text = scanner.skip_rest(true, self.session);
        Some(Macro {
            name,
            location,
            form,
            is_active: false,
            is_plain: false,
            awaits_use: false,
            marks: None,
            parameters,
            text,
            start,
            items: None,
            uses: 0..0,
        })
    }

    fn read_parameters(&self, scanner: &mut Scanner<'a>) -> Option<(Form, &'a [Symbol])> {
        let mut parameters = SmallVec::<[Symbol; 16]>::new();
        scanner.next_token(self.session);
        let (form, last) = loop {
            let token = scanner.next_token(self.session);
            match (token.kind(), token.symbol()) {
                (TokenKind::RightParen, _) if parameters.is_empty() => {
                    break (Form::Function, token);
                }
                (TokenKind::Ellipsis, _) => {
                    parameters.push(self.session.intern("__VA_ARGS__"));
                    break (Form::Variadic, scanner.next_token(self.session));
                }
                (TokenKind::Identifier, Some(name)) if parameters.contains(&name) => {
                    return self
                        .fail(REPEATED_PARAMETER.with(token.location, &[&self.word(token)]));
                }
                (TokenKind::Identifier, Some(name)) if parameters.len() < u16::MAX.into() => {
                    parameters.push(name);
                }
                _ => return self.unexpected(token, "the name of a parameter"),
            }
            let after = scanner.next_token(self.session);
            match after.kind() {
                TokenKind::Comma => {}
                TokenKind::Ellipsis => break (Form::Variadic, scanner.next_token(self.session)),
                _ => break (Form::Function, after),
            }
        };
        self.require(last, TokenKind::RightParen, "`)` after the macro's parameters")?;
        Some((form, self.session.allocator.alloc_slice_copy(&parameters)))
    }

    /// The items of a macro's replacement list, within `Macros::items`.
    #[inline]
    pub(super) fn body(&mut self, index: usize) -> Range<usize> {
        let definition = &mut self.macros.definitions[index];
        definition.awaits_use = false;
        let known = definition.items.clone();
        let items = known.unwrap_or_else(|| self.first_use_of_body(index));
        items.start as usize..items.end as usize
    }

    #[cold]
    fn first_use_of_body(&mut self, index: usize) -> Range<u32> {
        let items = self.read_body(index).unwrap_or_default();
        self.macros.definitions[index].items = Some(items.clone());
        items
    }

    fn read_body(&mut self, index: usize) -> Option<Range<u32>> {
        let Macro { form, parameters, text, start, .. } = self.macros.definitions[index];
        let mut scanner = Scanner::line(text, start, self.dialect);
        let optional = (form == Form::Variadic).then(|| self.session.intern("__VA_OPT__"));
        let first = self.macros.items.len();
        // The parentheses that are open inside a `__VA_OPT__`, its own included.
        let mut open = 0usize;
        loop {
            let token = scanner.next_token(self.session);
            let role = match token.kind() {
                END_OF_LINE if open > 0 => return self.fail(BAD_OPTIONAL.at(token.location)),
                END_OF_LINE => break,
                TokenKind::Hash if form != Form::Object => Role::Stringify,
                TokenKind::HashHash => Role::Paste,
                TokenKind::Identifier if token.symbol() == optional => {
                    if open > 0 || scanner.next_token(self.session).kind() != TokenKind::LeftParen {
                        return self.fail(BAD_OPTIONAL.at(token.location));
                    }
                    open = 1;
                    Role::Optional
                }
                TokenKind::Identifier => {
                    let position = parameters.iter().position(|&name| Some(name) == token.symbol());
                    position.map_or(Role::Plain, |position| Role::Expanded(position as u16))
                }
                TokenKind::LeftParen | TokenKind::RightParen if open > 0 => {
                    open = if token.kind() == TokenKind::LeftParen { open + 1 } else { open - 1 };
                    if open == 0 { Role::OptionalEnd } else { Role::Plain }
                }
                _ => Role::Plain,
            };
            self.macros.items.push(Item { token, role });
        }
        let Macros { definitions, items, uses, .. } = &mut self.macros;
        let roles = || items[first..].iter().map(|item| item.role);
        if roles().all(|role| matches!(role, Role::Plain | Role::Expanded(_))) {
            let first_use = uses.len() as u32;
            uses.extend(roles().zip(first as u32..).filter_map(|(role, item)| match role {
                Role::Expanded(parameter) => Some(Use { item, parameter }),
                _ => None,
            }));
            definitions[index].is_plain = true;
            definitions[index].uses = first_use..uses.len() as u32;
        } else {
            self.bind_operands(first)?;
        }
        Some(first as u32..self.macros.items.len() as u32)
    }

    /// Checks the operands of `#` and `##` in the items from `first` on, and marks them verbatim.
    fn bind_operands(&mut self, first: usize) -> Option<()> {
        for index in first..self.macros.items.len() {
            let items = &mut self.macros.items;
            let before = (index > first).then(|| items[index - 1].role);
            let after = items.get(index + 1).map(|item| item.role);
            let at = items[index].token.location;
            match (before, items[index].role, after) {
                (Some(Role::Paste | Role::Stringify), Role::Expanded(parameter), _)
                | (_, Role::Expanded(parameter), Some(Role::Paste)) => {
                    items[index].role = Role::Verbatim(parameter);
                }
                (_, Role::Stringify, Some(Role::Expanded(_) | Role::Optional)) => {}
                (_, Role::Stringify, _) => return self.fail(HASH_WITHOUT_PARAMETER.at(at)),
                (None | Some(Role::Optional), Role::Paste, _)
                | (_, Role::Paste, None | Some(Role::OptionalEnd)) => {
                    return self.fail(PASTE_AT_EDGE.at(at));
                }
                _ => {}
            }
        }
        Some(())
    }

    /// C23 6.10.5: the same parameters, tokens and separation by white space.
    fn is_same_definition(&mut self, first: usize, second: usize) -> bool {
        let (one, other) = (&self.macros.definitions[first], &self.macros.definitions[second]);
        if one.form != other.form || one.parameters != other.parameters {
            return false;
        }
        one.text == other.text || {
            let (one, other) = (self.body(first), self.body(second));
            let shape = |item: &Item| (item.token.kind(), item.token.symbol(), item.token.flags());
            let items = &self.macros.items;
            items[one].iter().map(shape).eq(items[other].iter().map(shape))
        }
    }
}
