//! What the analysis knows of values and of control at one point of a function.

use std::collections::hash_map::Entry;

use rcfe_ast::DeclId;
use rcfe_base::Span;
use rustc_hash::FxHashMap;

/// One link in the path from a work-item's id to a value.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub span: Span,
    pub kind: StepKind,
    pub previous: Option<u32>,
}

#[derive(Clone, Copy)]
pub(super) enum StepKind {
    /// A call of this builtin.
    Id,
    /// An assignment of a varying value to this variable.
    Assigned(DeclId),
    /// An assignment to this variable that only some work-items make.
    AssignedBySome(DeclId),
    /// A call of this function.
    Returned(DeclId),
}

/// The few values whose arithmetic the analysis knows.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Form {
    #[default]
    Unknown,
    GlobalId(u8),
    LocalId(u8),
    LocalSize(u8),
    /// A product with a local size in it.
    SizeMultiple,
    /// A test of a local size, with its result in a work-group that is one work-item wide.
    SizeTest(bool),
}

/// How a value may differ between the work-items of a work-group. The default is uniform.
#[derive(Clone, Copy, Default)]
pub(super) struct Value {
    /// The last step of a path that makes it vary whatever the arguments.
    pub path: Option<u32>,
    /// It also varies if one of these parameters does; a bit each.
    pub parameters: u64,
    pub form: Form,
}

impl Value {
    pub(super) fn parameter(index: usize) -> Self {
        Self { parameters: 1 << index, ..Self::default() }
    }

    pub(super) fn is_uniform(self) -> bool {
        self.path.is_none() && self.parameters == 0
    }

    /// A value that is computed from both.
    pub(super) fn with(self, other: Self) -> Self {
        let parameters = self.parameters | other.parameters;
        Self { path: self.path.or(other.path), parameters, form: Form::Unknown }
    }

    /// Widens this to a value that may be either; true if that changes it.
    pub(super) fn join(&mut self, other: Self) -> bool {
        let before = *self;
        *self = before.with(other);
        self.form = if before.form == other.form { other.form } else { Form::Unknown };
        (before.path, before.parameters, before.form) != (self.path, self.parameters, self.form)
    }
}

/// Why only some work-items may be at a point. The default says that all are.
#[derive(Clone, Copy, Default)]
pub(super) struct Control {
    pub value: Value,
    /// The condition that parts them.
    pub condition: Option<Span>,
    /// The jump that the others took, unless they only went round a branch.
    pub jump: Option<Span>,
}

impl Control {
    pub(super) fn on(value: Value, condition: Span) -> Self {
        let value = value.with(value);
        Self { value, condition: (!value.is_uniform()).then_some(condition), jump: None }
    }

    /// Adds a second reason, which is the one to show only if it is the first certain one.
    pub(super) fn join(&mut self, other: Self) -> bool {
        if self.value.is_uniform() || self.value.path.is_none() && other.value.path.is_some() {
            (self.condition, self.jump) = (other.condition, other.jump);
        }
        self.value.join(other.value)
    }

    pub(super) fn and(mut self, other: Self) -> Self {
        self.join(other);
        self
    }
}

/// A private variable, or one member of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Place {
    pub variable: DeclId,
    pub member: Option<DeclId>,
}

/// The work-items that have jumped ahead, by where they went.
#[derive(Clone, Copy, Default)]
pub(super) struct Absent {
    pub returned: Control,
    pub broken: Control,
    pub continued: Control,
    pub gone_to_label: Control,
}

impl Absent {
    pub(super) fn join(&mut self, other: Self) -> bool {
        self.returned.join(other.returned)
            | self.broken.join(other.broken)
            | self.continued.join(other.continued)
            | self.gone_to_label.join(other.gone_to_label)
    }
}

/// The default is a point that nothing reaches.
#[derive(Clone, Default)]
pub(super) struct State {
    pub is_reached: bool,
    pub absent: Absent,
    /// What each variable holds as a whole, and what has been stored in single members since.
    variables: FxHashMap<DeclId, Contents>,
}

#[derive(Clone, Default)]
struct Contents {
    whole: Value,
    members: Vec<(DeclId, Value)>,
}

impl Contents {
    fn member(&self, member: DeclId) -> Value {
        self.members.iter().find(|it| it.0 == member).map_or(self.whole.with(self.whole), |it| it.1)
    }

    fn member_mut(&mut self, member: DeclId) -> &mut Value {
        let index = self.members.iter().position(|it| it.0 == member).unwrap_or_else(|| {
            self.members.push((member, self.member(member)));
            self.members.len() - 1
        });
        &mut self.members[index].1
    }

    fn join(&mut self, other: &Self) -> bool {
        other.members.iter().for_each(|&(member, _)| _ = self.member_mut(member));
        let members = self.members.iter_mut();
        members.fold(false, |changed, it| it.1.join(other.member(it.0)) | changed)
            | self.whole.join(other.whole)
    }
}

impl State {
    pub(super) fn entry() -> Self {
        Self { is_reached: true, ..Self::default() }
    }

    pub(super) fn size(&self) -> usize {
        self.variables.len()
    }

    pub(super) fn read(&self, place: Place) -> Value {
        let Some(contents) = self.variables.get(&place.variable) else { return Value::default() };
        match place.member {
            Some(member) => contents.member(member),
            None => contents.members.iter().fold(contents.whole, |all, it| all.with(it.1)),
        }
    }

    /// Stores over all that the place held.
    pub(super) fn replace(&mut self, place: Place, value: Value) {
        match place.member {
            None if value.is_uniform() && value.form == Form::Unknown => {
                _ = self.variables.remove(&place.variable)
            }
            None => {
                _ = self
                    .variables
                    .insert(place.variable, Contents { whole: value, members: Vec::new() })
            }
            Some(member) => {
                *self.variables.entry(place.variable).or_default().member_mut(member) = value
            }
        }
    }

    /// Stores in a part of the place, or only perhaps.
    pub(super) fn blend(&mut self, place: Place, value: Value) {
        self.replace(place, value.with(self.read(place)));
    }

    /// Widens this to a point that both reach; true if that changes it.
    pub(super) fn join(&mut self, other: &Self) -> bool {
        if !other.is_reached {
            return false;
        }
        if !self.is_reached {
            self.clone_from(other);
            return true;
        }
        let mut changed = self.absent.join(other.absent);
        let (uniform, mut unmatched) = (Contents::default(), other.variables.len());
        for (variable, contents) in &mut self.variables {
            let theirs = other.variables.get(variable).inspect(|_| unmatched -= 1);
            changed |= contents.join(theirs.unwrap_or(&uniform));
        }
        for (&variable, theirs) in other.variables.iter().filter(|_| unmatched > 0) {
            if let Entry::Vacant(entry) = self.variables.entry(variable) {
                changed |= entry.insert(Contents::default()).join(theirs);
            }
        }
        changed
    }
}
