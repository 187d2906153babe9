//! What a host program needs to know about a unit: its kernels, layouts and constants.

mod collect;
mod kernels;
pub(crate) mod shape;

use serde::ser::{Error, SerializeStruct};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::{Omission, Value};
pub use collect::describe;
use shape::{Passing, Scalar, Shape};

/// A unit's interface. It covers the user's own files, and what they use from system headers.
#[derive(Clone, Debug)]
pub struct Description {
    pub kernels: Vec<Kernel>,
    pub records: Vec<Record>,
    pub enums: Vec<Enum>,
    pub constants: Vec<Constant>,
    pub details: Details,
}

/// What only the bindings need of a unit.
#[derive(Clone, Debug, Default)]
pub struct Details {
    /// The path of the main file.
    pub path: String,
    /// For OpenCL C, the text and the options for `clBuildProgram`.
    pub program: Option<(String, String)>,
    pub omissions: Vec<Omission>,
    /// The typedef names of records and enumerations.
    pub(crate) aliases: Vec<(String, Shape)>,
    pub(crate) is_big_endian: bool,
}

/// An OpenCL kernel.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Kernel {
    /// The name for `clCreateKernel`.
    pub name: String,
    /// The parameters, in order.
    pub parameters: Vec<Parameter>,
    /// The arguments of its `reqd_work_group_size` attribute.
    pub reqd_work_group_size: Option<[u32; 3]>,
    /// The summed sizes of its `local` variables and those of the kernels that it calls, directly
    /// or not. A variable that nothing names takes no room.
    pub local_memory_bytes: u64,
}

/// A parameter of a kernel.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Parameter {
    /// Its name; empty if it has none.
    pub name: String,
    /// Its type as written: `global const float4 *`.
    #[serde(rename = "type")]
    pub ty: String,
    /// `global`, `local` or `constant` for what a pointer points to, `global` for an image or a
    /// pipe, and `private` for a value.
    pub address_space: &'static str,
    /// `read_only`, `write_only` or `read_write` for an image or a pipe, and otherwise `none`.
    pub access: &'static str,
    /// Its size on the device; for a pointer, the pointer's own.
    pub size: u64,
    /// Its alignment on the device.
    pub align: u32,
    #[serde(skip)]
    pub(crate) passing: Passing,
}

/// A `struct` or `union`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Record {
    /// Its tag, or else its typedef's name, or else `Outer_field` after the field that holds it.
    pub name: String,
    /// Whether it is a `union`.
    pub is_union: bool,
    /// Its size.
    pub size: u64,
    /// Its alignment.
    pub align: u32,
    /// Its members, in order.
    pub fields: Vec<Field>,
    /// Greater than that of every record inside it.
    #[serde(skip)]
    pub(crate) rank: usize,
}

/// A member of a record.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Field {
    /// Its name; empty for an anonymous `struct` or `union`.
    pub name: String,
    /// Its type as written.
    #[serde(rename = "type")]
    pub ty: String,
    /// Its distance from the start of the record; for a bit-field, that of its first byte.
    pub offset: u64,
    /// Its size; for a bit-field, how many bytes it touches.
    pub size: u64,
    /// For a bit-field, its distance from the start of the record in bits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bit_offset: Option<u64>,
    /// For a bit-field, its width in bits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bit_width: Option<u32>,
    #[serde(skip)]
    pub(crate) shape: Shape,
}

/// An enumeration.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Enum {
    /// Its tag, or else its typedef's name; empty if it has neither.
    pub name: String,
    /// The integer type that holds it.
    #[serde(rename = "type")]
    pub ty: String,
    /// Its size.
    pub size: u64,
    /// Its constants, in order.
    pub enumerators: Vec<Constant>,
    #[serde(skip)]
    pub(crate) scalar: Scalar,
}

/// A macro or an enumerator, with its value.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Constant {
    /// Its name.
    pub name: String,
    /// The type of its value.
    pub ty: String,
    /// Its value.
    pub value: Value,
    pub(crate) scalar: Option<Scalar>,
    /// The value in decimal, where `value` only comes near it or wraps.
    pub(crate) digits: Option<String>,
}

impl Constant {
    /// Whether it is a number too large or too small for an `f64`.
    pub(crate) fn is_beyond_f64(&self) -> bool {
        self.digits.is_some() && matches!(self.value, Value::Float(near) if !near.is_normal())
    }
}

/// Many readers of JSON refuse a number beyond the range of an `f64`, so that becomes a string.
impl Serialize for Constant {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Constant", 3)?;
        object.serialize_field("name", &self.name)?;
        object.serialize_field("type", &self.ty)?;
        match (&self.digits, &self.value) {
            (None, value) => object.serialize_field("value", value)?,
            (Some(_), Value::Integer(value)) => {
                object.serialize_field("value", &value.cast_unsigned())?;
            }
            (Some(digits), _) if self.is_beyond_f64() => object.serialize_field("value", digits)?,
            (Some(digits), _) => {
                let number = RawValue::from_string(digits.clone()).map_err(S::Error::custom)?;
                object.serialize_field("value", &number)?;
            }
        }
        object.end()
    }
}
