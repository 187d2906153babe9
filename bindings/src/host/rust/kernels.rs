//! Writes each kernel as a structure of its arguments, so that one that is missing, misplaced or of
//! the wrong width doesn't compile.

use super::{Generator, Site, claim, is_own_type};
use crate::host::program::File;
use crate::names::Namespace;
use crate::reflection::Kernel;
use crate::reflection::shape::{Passing, Shape};
use crate::rust::{indented, is_unescapable};

impl Generator<'_> {
    /// A file's module of kernels, from inside which `path` leads to the types.
    pub(super) fn kernels(&mut self, file: &File<'_>, path: &'static str) -> String {
        let (mut names, mut text) = (Namespace::new(is_own_type), String::new());
        for kernel in file.interface.kernels {
            let parameters = file.parameters(kernel).into_iter();
            let typed = parameters.map(|(name, it)| (name, self.argument_type(&it, path)));
            write_kernel(&mut text, kernel, &claim(&mut names, &kernel.name), typed.collect());
        }
        if text.is_empty() {
            return text;
        }
        let text = indented(&format!("use super::cl;\n\n{text}"));
        format!("/// The arguments of each kernel.\npub mod kernels {{\n{text}}}\n\n")
    }

    fn argument_type(&mut self, passing: &Passing, path: &'static str) -> String {
        let mut name = |shape: Option<&Shape>| match shape {
            Some(shape) => self.rust_type(shape, Site::Module(path)).name,
            None => "u8".into(),
        };
        match passing {
            Passing::Value(shape) => name(Some(shape)),
            Passing::Buffer(element) => format!("cl::Buffer<{}>", name(element.as_ref())),
            Passing::Local(element) => format!("cl::Local<{}>", name(element.as_ref())),
            Passing::Handle(handle) => format!("cl::{handle}"),
        }
    }
}

/// `fields` has the name and the type of each parameter.
fn write_kernel(text: &mut String, kernel: &Kernel, name: &str, fields: Vec<(String, String)>) {
    let (mut names, mut arguments) = (Namespace::new(is_unescapable), String::new());
    emit!(text, "#[derive(Clone, Copy, Debug)]\npub struct {name} {{");
    for (index, (field, ty)) in fields.iter().enumerate() {
        let field = claim(&mut names, field);
        emit!(text, "    pub {field}: {ty},");
        let argument = match kernel.parameters[index].passing {
            Passing::Local(_) => format!("local({index}, self.{field})"),
            _ => format!("of({index}, &self.{field})"),
        };
        emit!(&mut arguments, "            cl::Argument::{argument},");
    }
    let Kernel { name: c_name, reqd_work_group_size: size, local_memory_bytes, .. } = kernel;
    emit!(text, "}}\n\nimpl {name} {{\n    pub const NAME: &'static str = {c_name:?};");
    emit!(
        text,
        "    pub const REQD_WORK_GROUP_SIZE: ::core::option::Option<[usize; 3]> = {size:?};"
    );
    emit!(text, "    pub const LOCAL_MEMORY_BYTES: u64 = {local_memory_bytes};\n");
    emit!(text, "    pub fn arguments(&self) -> [cl::Argument<'_>; {}] {{", fields.len());
    emit!(text, "        [\n{arguments}        ]\n    }}\n}}\n");
}
