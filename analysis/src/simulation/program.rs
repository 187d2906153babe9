//! The form in which kernels run on paper: flat code over registers, with numbered objects and
//! accesses. It has no types but integers' widths, and keeps the order of the source.

use std::cell::OnceCell;

use rcfe_ast::{AddressSpace, DeclId, Type};
use rcfe_base::Span;
use rustc_hash::FxHashMap;

use super::counters::Changes;
use super::finding::{Gap, Use};

/// How much of a kernel's arithmetic is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Detail {
    /// Only the integers that decide addresses and paths. It is quick, and takes a doubt for a
    /// fault, so it can only tell that a kernel is clean.
    Addresses,
    /// Also where every stored value comes from.
    Values,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Register(pub u32);

impl Register {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ObjectId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct SiteId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FunctionId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operand {
    Register(Register),
    /// An integer, or an address as [`super::address`] writes it.
    Number(i64),
    /// A constant that is no integer, by a hash of it.
    Token(u64),
    /// A value that this level of detail leaves out.
    Omitted,
}

/// An integer type. A value of it is held in an `i64`, extended by its signedness.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Integer {
    pub bits: u8,
    pub is_signed: bool,
}

impl Integer {
    pub const INT: Self = Self { bits: 32, is_signed: true };
    pub const UINT: Self = Self { bits: 32, is_signed: false };
    pub const LONG: Self = Self { bits: 64, is_signed: true };

    #[inline]
    pub fn wrap(self, number: i64) -> i64 {
        let spare = 64 - u32::from(self.bits);
        match self.is_signed {
            true => number << spare >> spare,
            false => ((number as u64) << spare >> spare) as i64,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Xor,
    Minimum,
    Maximum,
    Less,
    LessEqual,
    Equal,
    NotEqual,
}

impl Operator {
    pub fn is_comparison(self) -> bool {
        matches!(self, Self::Less | Self::LessEqual | Self::Equal | Self::NotEqual)
    }
}

/// What a work-item function asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Query {
    GlobalId,
    LocalId,
    GroupId,
    GlobalSize,
    LocalSize,
    GroupCount,
}

/// What an instruction does with its two operands, here `a` and `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operation {
    /// Gives `a`.
    Copy,
    /// Gives the value of a variable that has just been declared.
    Unset,
    Binary(Operator, Integer),
    Convert(Integer),
    /// Gives an unknown function of `a` and `b`; equal tags are one function.
    Mix(u32),
    /// Gives a value of which nothing is known, such as a work-item's place in a sub-group.
    Unknown,
    /// Gives the address `a`, moved by `b` elements of this size.
    Offset(u32),
    /// Gives a component of the vector `a`.
    Extract(u8),
    /// Gives the vector `a`, which has `count` components, with one of them replaced by `b`.
    Insert {
        component: u8,
        count: u8,
    },
    /// Gives the answer for the dimension `a`.
    Query(Query),

    /// Starts the life of a private object, all zero or all unset.
    Declare {
        object: ObjectId,
        is_zeroed: bool,
    },
    /// Accesses the address `a`. A store writes `b`, and the others give what they read.
    Access(SiteId),
    /// Gives the value of the record of this size at `a`, which has been read.
    Content(u32),
    /// Takes what is known of this many bytes at `b` to the private memory at `a`.
    Transfer(u32),
    /// Checks the index `a` against the length `b` of an array inside another object. Its
    /// argument is the element's address.
    Bound(SiteId),
    /// Notes that the address `a` is cast to a pointer to a vector.
    Retype(SiteId),
    /// Something that can't be followed may store anywhere in the object at `a`.
    Clobber,
    /// Waits for the work-group, with the fence flags `a`.
    Barrier(SiteId),
    /// Starts a copy. Its arguments are the target, the source, the count, the stride, the event.
    StartCopy(SiteId),
    /// Waits for the copies of the event `a`.
    Wait,
    /// States that a comparison of `a` with `b` holds. If `names_value`, one of them is a variable.
    Assume {
        operator: Operator,
        ty: Integer,
        names_value: bool,
    },

    /// Passes `a` to the next call or copy, at this position.
    Argument(u32),
    Call(FunctionId, SiteId),
    /// Goes forward to an instruction.
    Jump(u32),
    /// Goes forward to `target` if the truth of `a` is `when`.
    Branch {
        target: u32,
        when: bool,
    },
    /// Goes forward by the value of `a`, through this entry of [`Function::switches`].
    Switch(u32),
    /// Starts a round of this entry of [`Function::loops`].
    Loop(u32),
    /// Ends one.
    Repeat(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Instruction {
    pub operation: Operation,
    pub result: Option<Register>,
    pub operands: [Operand; 2],
}

impl Instruction {
    pub fn registers_read(&self) -> impl Iterator<Item = Register> + use<> {
        let register = |operand| match operand {
            Operand::Register(register) => Some(register),
            _ => None,
        };
        register(self.operands[0]).into_iter().chain(register(self.operands[1]))
    }
}

/// Its code is `Loop`, the test, the body from `body` on, and `Repeat` at `end`.
#[derive(Debug)]
pub(super) struct Loop {
    pub head: u32,
    pub body: u32,
    pub end: u32,
    pub span: Span,
    pub changes: OnceCell<Changes>,
}

#[derive(Debug, Default)]
pub(super) struct Switch {
    /// The first value, the last value and the target of each case.
    pub cases: Vec<(i64, i64, u32)>,
    pub otherwise: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Parameter {
    /// `None` if nothing that is kept depends on it.
    pub register: Option<Register>,
    /// Whether the function may store through it.
    pub is_written: bool,
}

/// The dimensions for which each id is asked, a bit each.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Asked {
    pub global: u8,
    pub local: u8,
    pub group: u8,
}

impl Asked {
    pub fn any(self) -> bool {
        self.global | self.local | self.group != 0
    }
}

/// What a function does, with all that it calls.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Summary {
    /// It does more than compute its result.
    pub has_effects: bool,
    /// It has a barrier, a copy or a wait.
    pub synchronizes: bool,
    pub uses_local_memory: bool,
    /// It has a store that may go to `local` or `global` memory.
    pub stores_shared: bool,
    pub asked: Asked,
    /// The first thing in it that can't be followed.
    pub gap: Option<(Gap, Span)>,
}

#[derive(Debug, Default)]
pub(super) struct Function {
    pub code: Vec<Instruction>,
    pub loops: Vec<Loop>,
    pub switches: Vec<Switch>,
    pub parameters: Vec<Parameter>,
    pub result: Option<Register>,
    pub register_count: u32,
    /// The registers below this one live across jumps, so each path has its own.
    pub carried_count: u32,
    /// The variables in `local` memory that it declares.
    pub local_objects: Vec<ObjectId>,
    pub summary: Summary,
}

/// A variable in memory, or what a kernel's parameter holds or points to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Object {
    /// `None` for a temporary or a literal.
    pub decl: Option<DeclId>,
    /// For a buffer, the type of its elements.
    pub ty: Type,
    pub space: AddressSpace,
    /// `None` for a buffer, whose size only the host knows.
    pub size: Option<u32>,
    pub alignment: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Atomic {
    Load,
    Store,
    Update,
    /// It fails if an earlier plain read of its address was stale.
    CompareExchange,
}

/// A place in the source that uses memory, calls or synchronizes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub span: Span,
    pub usage: Use,
    pub size: u32,
    /// The alignment that a vector needs; 1 for anything else.
    pub alignment: u32,
    pub space: AddressSpace,
    /// The type of what is read, if that is a scalar integer or a pointer.
    pub integer: Option<Integer>,
    /// Its offset from the pointer, if that is written in the source, as in `settings->count`.
    pub fixed_offset: Option<i32>,
    pub is_pointer: bool,
    /// `array-bounds` judges its index.
    pub has_constant_index: bool,
    /// It copies or takes a whole record, of which a part may well be unset.
    pub is_whole_record: bool,
    pub is_volatile: bool,
    /// It stores what `++` or `--` has made.
    pub is_count: bool,
    pub atomic: Option<Atomic>,
    /// What it reads may tell that another work-item has finished with some memory.
    pub is_signal: bool,
}

impl Site {
    pub fn stores(&self) -> bool {
        self.usage != Use::Read && self.atomic != Some(Atomic::Load)
    }

    /// Whether its outcome depends on what the memory held.
    pub fn reads(&self) -> bool {
        self.usage != Use::Write && self.atomic != Some(Atomic::Store)
    }
}

/// The lowered functions of a unit, at one level of detail.
pub(super) struct Program {
    pub detail: Detail,
    pub functions: Vec<Function>,
    /// By definition; `None` for one that can't be followed.
    pub function_ids: FxHashMap<DeclId, Option<FunctionId>>,
    pub objects: Vec<Object>,
    pub object_ids: FxHashMap<DeclId, ObjectId>,
    pub sites: Vec<Site>,
}

impl Program {
    pub fn new(detail: Detail) -> Self {
        Self {
            detail,
            functions: Vec::new(),
            function_ids: FxHashMap::default(),
            objects: Vec::new(),
            object_ids: FxHashMap::default(),
            sites: Vec::new(),
        }
    }

    pub fn function(&self, id: FunctionId) -> &Function {
        &self.functions[id.0 as usize]
    }

    pub fn object(&self, id: ObjectId) -> &Object {
        &self.objects[id.0 as usize]
    }

    pub fn site(&self, id: SiteId) -> &Site {
        &self.sites[id.0 as usize]
    }

    /// The object that an address lies in, and the offset in it.
    #[inline]
    pub fn locate(&self, address: i64) -> Option<(ObjectId, i64)> {
        super::address::split(address).filter(|(id, _)| (id.0 as usize) < self.objects.len())
    }
}
