//! One signature of the table, and the overloads that its generics spell out.

use rcfe_ast::{AccessQualifier, AddressSpace, Qualifiers};
use rcfe_platform::{Extension, Language, OpenClVersion, Target};
use smallvec::SmallVec;

use super::{Bindings, Element, Requirement, Shape, words};

/// What a call does besides giving a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effects {
    Any,
    /// It only reads memory.
    Pure,
    /// It doesn't touch memory.
    Const,
}

#[derive(Clone, Debug)]
pub(crate) struct Overload {
    pub result: Shape,
    pub parameters: SmallVec<[Shape; 4]>,
    pub is_variadic: bool,
    pub effects: Effects,
    pub requirement: Requirement,
    /// Whether it takes a named address space only on devices that lack the generic one.
    pub yields_to_generic: bool,
    /// Whether an overload for the generic address space, if there is one, takes all of its calls.
    pub is_covered_by_generic: bool,
}

impl Overload {
    pub(crate) fn exists_in(&self, language: &Language) -> bool {
        self.requirement.is_met(language)
            && !(self.yields_to_generic && language.supports(Extension::GenericAddressSpace))
    }

    /// Whether a call can resolve to it.
    pub(crate) fn is_candidate_in(&self, language: &Language) -> bool {
        self.exists_in(language)
            && !(self.is_covered_by_generic && language.supports(Extension::GenericAddressSpace))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Signature {
    /// The result and the parameters, as the table writes them.
    pub text: &'static str,
    pub effects: Effects,
    pub is_custom: bool,
    conditions: [&'static str; 2],
    bindings: Bindings,
}

impl Signature {
    pub(super) fn new(line: &'static str, section: &'static str, bindings: Bindings) -> Self {
        let (text, condition) = line.split_at(line.rfind(')').map_or(line.len(), |at| at + 1));
        let condition = condition.strip_prefix(" if ").unwrap_or_default();
        let (effects, is_custom, text) = match text.split_once(' ') {
            Some(("const", rest)) => (Effects::Const, false, rest),
            Some(("pure", rest)) => (Effects::Pure, false, rest),
            Some(("custom", rest)) => (Effects::Any, true, rest),
            _ => (Effects::Any, false, text),
        };
        Self { text, effects, is_custom, conditions: [section, condition], bindings }
    }

    fn condition_words(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.conditions.into_iter().flat_map(str::split_ascii_whitespace)
    }

    /// What all of its overloads need. Each may need more, for its types.
    pub(crate) fn requirement(&self) -> Requirement {
        let fixed = self.condition_words().filter(|word| !word.contains('{'));
        fixed.map(Requirement::parse).fold(Requirement::NONE, Requirement::and)
    }

    /// The words that `generic` stands for here, where the function's name may have fixed it.
    pub(crate) fn words_of(&self, generic: &str) -> impl Iterator<Item = &'static str> + use<> {
        let bound = self.bindings.iter().find(|it| it.0 == generic).map(|it| it.1);
        words(generic).filter(move |&word| bound.is_none_or(|bound| bound == word))
    }

    /// Calls `visit` with each overload, whatever it needs. A custom signature has none.
    pub(crate) fn for_each_overload(&self, target: &Target, mut visit: impl FnMut(&Overload)) {
        if self.is_custom {
            return;
        }
        let (result, list) = self.text.split_once('(').expect("a signature in the table");
        let list = list.trim_end_matches(')');
        let (list, is_variadic) = list.strip_suffix(", ...").map_or((list, false), |it| (it, true));
        let (list, has_optional) = list.strip_suffix('?').map_or((list, false), |it| (it, true));

        let mut choices = Choices { signature: self, list: Vec::new() };
        let result = Pattern::parse(result.trim_ascii_end(), &mut choices);
        let parameters: SmallVec<[Pattern; 4]> = list
            .split_terminator(',')
            .map(|text| Pattern::parse(text.trim_ascii_start(), &mut choices))
            .collect();
        // What the types without generics need is the same for every overload.
        let patterns = || parameters.iter().chain([&result]);
        let fixed = patterns().filter(|it| it.generics.is_empty()).map(|it| it.shape(&choices));
        let common = fixed.fold(self.requirement(), |all, it| all.and(it.requirement(target)));
        let by_choice = self.condition_words().find(|word| word.contains('{'));
        let mut overload = Overload {
            result: result.shape(&choices),
            parameters: parameters.iter().map(|it| it.shape(&choices)).collect(),
            is_variadic,
            effects: self.effects,
            requirement: common,
            yields_to_generic: false,
            is_covered_by_generic: false,
        };
        loop {
            let mut requirement = by_choice.map_or(common, |it| common.and(choices.features(it)));
            let mut update = |shape: &mut Shape, pattern: &Pattern| {
                if !pattern.generics.is_empty() {
                    *shape = pattern.shape(&choices);
                    requirement = requirement.and(shape.requirement(target));
                }
            };
            update(&mut overload.result, &result);
            overload
                .parameters
                .iter_mut()
                .zip(&parameters)
                .for_each(|(shape, it)| update(shape, it));
            let is_marked =
                |mark| choices.list.iter().any(|it| it.word.as_bytes().last() == Some(&mark));
            (overload.yields_to_generic, overload.is_covered_by_generic) =
                (is_marked(b'?'), is_marked(b'!'));
            overload.requirement = match overload.is_covered_by_generic {
                true => requirement.since(OpenClVersion::V3_0),
                false => requirement,
            };
            visit(&overload);
            if has_optional {
                // Only a memory scope is ever optional, and it defaults to the device's.
                let scope = overload.parameters.pop();
                overload.requirement = overload.requirement.with(Extension::AtomicScopeDevice);
                visit(&overload);
                overload.parameters.extend(scope);
            }
            if !choices.advance() {
                return;
            }
        }
    }
}

/// What one word of a type says.
#[derive(Clone, Copy)]
enum Part {
    Qualifiers(Qualifiers),
    Access(AccessQualifier),
    Element(Element),
    Lanes(u8),
}

impl Part {
    fn parse(word: &'static str) -> Self {
        let space = |space| Self::Qualifiers(Qualifiers::NONE.in_space(space));
        match word.strip_suffix(['?', '!']).unwrap_or(word) {
            "const" => Self::Qualifiers(Qualifiers::CONST),
            "volatile" => Self::Qualifiers(Qualifiers::VOLATILE),
            "global" => space(AddressSpace::Global),
            "local" => space(AddressSpace::Local),
            "private" => space(AddressSpace::Private),
            "constant" => space(AddressSpace::Constant),
            "generic" => space(AddressSpace::Generic),
            "read_only" => Self::Access(AccessQualifier::ReadOnly),
            "write_only" => Self::Access(AccessQualifier::WriteOnly),
            "read_write" => Self::Access(AccessQualifier::ReadWrite),
            word => word.parse().map_or_else(|_| Self::Element(Element::parse(word)), Self::Lanes),
        }
    }

    #[inline]
    fn apply(self, shape: &mut Shape) {
        match self {
            Self::Qualifiers(more) => {
                shape.pointee = Some(shape.pointee.unwrap_or_default() | more)
            }
            Self::Access(access) => shape.access = access,
            Self::Element(element) => shape.element = element,
            Self::Lanes(lanes) => shape.lanes = lanes,
        }
    }
}

/// A generic of one signature, with the word that it stands for at the moment.
struct Choice {
    generic: &'static str,
    options: Vec<(&'static str, Part)>,
    current: usize,
    word: &'static str,
    part: Part,
}

/// The generics of a signature, which count through their combinations like an odometer.
struct Choices<'s> {
    signature: &'s Signature,
    list: Vec<Choice>,
}

impl Choices<'_> {
    fn index_of(&mut self, generic: &'static str) -> usize {
        self.list.iter().position(|choice| choice.generic == generic).unwrap_or_else(|| {
            let mut options = Vec::with_capacity(12);
            options.extend(self.signature.words_of(generic).map(|it| (it, Part::parse(it))));
            let (word, part) = options[0];
            self.list.push(Choice { generic, options, current: 0, word, part });
            self.list.len() - 1
        })
    }

    /// Moves to the next combination; false after the last.
    fn advance(&mut self) -> bool {
        self.list.iter_mut().rev().any(|choice| {
            choice.current = (choice.current + 1) % choice.options.len();
            (choice.word, choice.part) = choice.options[choice.current];
            choice.current != 0
        })
    }

    /// The features of `cl_ext_float_atomics` that `pattern` names for this combination.
    fn features(&self, pattern: &str) -> Requirement {
        let for_space = |space: &str| {
            let name = self.list.iter().fold(pattern.to_owned(), |name, choice| {
                let word = match choice.word {
                    "half" => "16",
                    "float" => "32",
                    "double" => "64",
                    "generic" => space,
                    word => word,
                };
                name.replace(&format!("{{{}}}", choice.generic), word)
            });
            Requirement::parse(&name)
        };
        for_space("global").and(for_space("local"))
    }
}

/// A type with generics in it.
struct Pattern {
    fixed: Shape,
    /// Indices into the signature's choices.
    generics: SmallVec<[usize; 3]>,
    derivation: Option<&'static str>,
}

impl Pattern {
    fn parse(text: &'static str, choices: &mut Choices<'_>) -> Self {
        let fixed = Shape::of(Element::Named(""), 1);
        let mut pattern = Self { fixed, generics: SmallVec::new(), derivation: None };
        for mut word in text.strip_suffix(" *").unwrap_or(text).split([' ', '.']) {
            if let Some(colon) = word.bytes().position(|byte| byte == b':') {
                (pattern.derivation, word) = (Some(&word[..colon]), &word[colon + 1..]);
            }
            if word.starts_with(|first: char| first.is_ascii_uppercase()) {
                pattern.generics.push(choices.index_of(word));
            } else if let Some(shape) = Shape::arithmetic(word) {
                (pattern.fixed.element, pattern.fixed.lanes) = (shape.element, shape.lanes);
            } else {
                Part::parse(word).apply(&mut pattern.fixed);
            }
        }
        pattern
    }

    #[inline(always)]
    fn shape(&self, choices: &Choices<'_>) -> Shape {
        let mut shape = self.fixed;
        for choice in self.generics.iter().map(|&index| &choices.list[index]) {
            choice.part.apply(&mut shape);
        }
        if let Some(derivation) = self.derivation {
            shape.element = shape.element.derived(derivation);
        }
        shape
    }
}
