//! What a run on paper finds, with its witness.

use rcfe_ast::{AddressSpace, DeclId};
use rcfe_base::Span;

/// What an access does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Read,
    Write,
    Atomic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WorkItem {
    /// `None` for the work-group as a whole, which is what makes an asynchronous copy.
    pub local_id: Option<[u32; 3]>,
    pub group_id: [u64; 3],
}

/// One use of memory by one work-item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub span: Span,
    /// The call in the kernel that leads there, if it is in another function.
    pub call: Option<Span>,
    pub usage: Use,
    pub item: WorkItem,
    /// Whether it happens only for some data.
    pub depends_on_data: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hazard {
    /// Nothing orders the access after this one.
    Race(Access),
    /// Only a barrier whose flags leave out this memory orders the access after `earlier`.
    MissingFence { earlier: Access, barrier: Span },
    /// The access lies outside its object.
    Outside,
    /// The access has this index in an array of this length, which is a part of its object.
    OutsidePart { index: i64, length: i64 },
    /// No store can have reached what the access reads.
    Unset,
    /// The access meets the memory of this copy, which has not been waited for.
    DuringCopy(Access),
    /// The access is a copy that nothing waits for.
    NeverAwaited,
    /// The access needs an alignment that its object lacks, or else its offset does.
    Misaligned { needed: u32, object_alignment: u32, cast: Option<Span> },
}

impl Hazard {
    pub(super) fn is_race(self) -> bool {
        matches!(self, Self::Race(_) | Self::MissingFence { .. })
    }
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub hazard: Hazard,
    pub access: Access,
    /// The variable or the kernel's parameter, if the object has a name.
    pub object: Option<DeclId>,
    /// In bytes; `None` for a buffer.
    pub object_size: Option<u32>,
    pub space: AddressSpace,
    /// The element as the user would write it: `tile[3][0].x`. `None` where data decides which.
    pub element: Option<String>,
    /// Where the access starts in its object, in bytes.
    pub offset: i64,
    pub size: u32,
    pub scenario: Scenario,
}

/// Why a work-group has the size that it has in a witness.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SizeSource {
    /// An attribute or the user states it.
    Stated,
    /// It is a length of this array.
    Array(DeclId),
    /// The kernel asks for no id.
    Immaterial,
    Guessed,
}

/// The launch in which a finding shows.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub local_size: [u32; 3],
    pub group_count: [u64; 3],
    pub source: SizeSource,
    /// What the host passes, as far as the kernel's paths and addresses depend on it.
    pub inputs: Vec<(String, i64)>,
}

/// Why a kernel is analysed only in part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// The work passed its bound.
    Steps,
    /// A loop goes round too often, and its rounds follow no pattern.
    Loop,
    /// A call of a function that the unit doesn't define, that has an error, or that recurses.
    Call,
    /// A statement or an expression that isn't followed, or that nests too deeply.
    Construct,
    /// No launch was found that meets the kernel's `__builtin_assume`s.
    Assumptions,
}

/// The outcome for one kernel.
#[derive(Debug, Default)]
pub struct Examination {
    pub findings: Vec<Finding>,
    /// What cut the analysis short, and where if it has a place.
    pub gap: Option<(Gap, Span)>,
}
