//! OpenCL C's predeclared types, constants and functions, and overload resolution.

use std::io::{self, Write};
use std::marker::PhantomData;

use rcfe_ast::{DeclId, Expr};
use rcfe_base::{Language, Symbol, Target};

use crate::Sema;

#[derive(Default)]
pub(crate) struct State<'a>(PhantomData<&'a ()>);

impl<'a> Sema<'_, 'a> {
    /// Whether `name` is a predeclared typedef name (`uint`, `float4`, `sampler_t`) here.
    pub(crate) fn is_opencl_type(&self, name: Symbol) -> bool {
        todo!()
    }
    /// Declares, at file scope, the typedef or enumerator that an unbound `name` denotes.
    pub(crate) fn declare_opencl_name(&mut self, name: Symbol) -> Option<DeclId> {
        todo!()
    }
    /// Whether `name` is a builtin function here.
    pub(crate) fn is_opencl_function(&mut self, name: Symbol) -> bool {
        todo!()
    }
    /// For a name that is undeclared here: what version or extension would declare it.
    pub(crate) fn opencl_requirement(&self, name: Symbol) -> Option<String> {
        todo!()
    }
    /// The predeclared function and type names, for suggestions.
    pub(crate) fn opencl_names(&self) -> Vec<String> {
        todo!()
    }
    /// Resolves and types a call. `expr` is the call: its arguments are typed but not converted,
    /// and its callee is still the name. The candidates are `declared`, the user's `overloadable`
    /// functions, and in OpenCL C the builtins of that name.
    pub(crate) fn overloaded_call(
        &mut self,
        name: Symbol,
        declared: &[DeclId],
        expr: &mut Expr<'a>,
    ) {
        todo!()
    }
}

/// Writes a declaration of every builtin function that `language` has.
pub fn write_header(language: &Language, target: &Target, out: &mut dyn Write) -> io::Result<()> {
    todo!()
}
/// Writes a program that calls every overload that `language` has, a call a line.
pub fn write_tests(language: &Language, target: &Target, out: &mut dyn Write) -> io::Result<()> {
    todo!()
}
/// Writes the signatures of `name`. The inner error is a message: no builtin has that name.
pub fn write_signatures(
    language: &Language,
    target: &Target,
    name: &str,
    out: &mut dyn Write,
) -> io::Result<Result<(), String>> {
    todo!()
}
