//! A uniform view of payloads, for printers and walkers.

use smallvec::SmallVec;

use super::Version;
use crate::{DeclId, Expr, Type};

/// The names and values of a payload's fields, in order.
pub type Fields<'a> = Vec<(&'static str, FieldValue<'a>)>;

/// The value of one field of an attribute's payload.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum FieldValue<'a> {
    /// An optional argument that isn't written.
    Absent,
    /// A flag.
    Bool(bool),
    /// A number.
    Integer(i64),
    /// A string or an identifier.
    Text(&'a str),
    /// One of a fixed set of words, as it is written.
    Choice(&'static str),
    /// A version number.
    Version(Version),
    /// An expression.
    Expr(&'a Expr<'a>),
    /// A type.
    Type(Type),
    /// A declaration.
    Decl(DeclId),
    /// Any number of values.
    List(Vec<FieldValue<'a>>),
}

pub(super) type Children<'a> = SmallVec<[&'a Expr<'a>; 2]>;

/// What a field of a payload can be.
pub(super) trait Field<'a>: Copy {
    fn value(self) -> FieldValue<'a>;

    fn add_children(self, _children: &mut Children<'a>) {}
}

/// A whole payload: a lone field, or a structure of them.
pub(super) trait Payload<'a>: Copy {
    fn fields(self, name: &'static str) -> Fields<'a>;

    fn children(self) -> Children<'a>;
}

impl<'a, T: Field<'a>> Payload<'a> for T {
    fn fields(self, name: &'static str) -> Fields<'a> {
        vec![(name, self.value())]
    }

    fn children(self) -> Children<'a> {
        let mut children = Children::new();
        self.add_children(&mut children);
        children
    }
}

macro_rules! plain_fields {
    ($($type:ty => $variant:ident,)*) => {$(
        impl<'a> Field<'a> for $type {
            fn value(self) -> FieldValue<'a> {
                FieldValue::$variant(self.into())
            }
        }
    )*};
}

plain_fields! {
    bool => Bool,
    u32 => Integer,
    i32 => Integer,
    &'a str => Text,
    Version => Version,
    Type => Type,
    DeclId => Decl,
}

impl<'a> Field<'a> for &'a Expr<'a> {
    fn value(self) -> FieldValue<'a> {
        FieldValue::Expr(self)
    }

    fn add_children(self, children: &mut Children<'a>) {
        children.push(self);
    }
}

impl<'a, T: Field<'a>> Field<'a> for Option<T> {
    fn value(self) -> FieldValue<'a> {
        self.map_or(FieldValue::Absent, T::value)
    }

    fn add_children(self, children: &mut Children<'a>) {
        self.into_iter().for_each(|field| field.add_children(children));
    }
}

impl<'a, T: Field<'a>> Field<'a> for &'a [T] {
    fn value(self) -> FieldValue<'a> {
        FieldValue::List(self.iter().map(|field| field.value()).collect())
    }

    fn add_children(self, children: &mut Children<'a>) {
        self.iter().for_each(|field| field.add_children(children));
    }
}
