//! Types: small handles into a table that interns them and keeps their typedef sugar.

mod builtin;
mod handle;
mod kind;
mod layout;
mod query;
mod table;
mod tag;

pub use builtin::BuiltinType;
pub use handle::{AddressSpace, Qualifiers, Type};
pub use kind::*;
pub use layout::Layout;
pub use table::Types;
pub use tag::{EnumId, Enumeration, Record, RecordId, TagKind};
