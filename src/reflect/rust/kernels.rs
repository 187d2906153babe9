//! Writes each kernel as a structure of its arguments, so that one that is missing, misplaced or of
//! the wrong width doesn't compile.

use super::names::{Namespace, OWN_TYPES};
use super::{Generator, Site, indented, unrepresentable};
use crate::reflect::shape::{Passing, Shape};
use crate::reflect::{BindingsError, Kernel};

impl Generator<'_> {
    pub(super) fn write_kernels(&mut self) -> Result<(), BindingsError> {
        let (mut names, mut text) = (Namespace::new(OWN_TYPES), String::new());
        for kernel in &self.reflection.kernels {
            self.write_kernel(&mut text, kernel, &names.claim(&kernel.name))?;
        }
        if !text.is_empty() {
            emit!(self.text, "/// The arguments of each kernel.");
            emit!(self.text, "pub mod kernels {{\n    use super::cl;\n\n{}}}\n", indented(&text));
        }
        Ok(())
    }

    fn write_kernel(
        &mut self,
        text: &mut String,
        kernel: &Kernel,
        name: &str,
    ) -> Result<(), BindingsError> {
        let (mut names, mut arguments) = (Namespace::new(""), String::new());
        emit!(text, "#[derive(Clone, Copy, Debug)]\npub struct {name} {{");
        for (index, parameter) in kernel.parameters.iter().enumerate() {
            let ty = self.argument_type(&parameter.passing).ok_or_else(|| {
                let place = format!("the parameter `{}` of `{}`", parameter.name, kernel.name);
                unrepresentable(&place, &parameter.ty)
            })?;
            let field = match parameter.name.as_str() {
                "" => names.claim(&format!("argument{index}")),
                name => names.claim(name),
            };
            emit!(text, "    pub {field}: {ty},");
            let argument = match parameter.passing {
                Passing::Local(_) => format!("local({index}, self.{field})"),
                _ => format!("of({index}, &self.{field})"),
            };
            emit!(arguments, "            cl::Argument::{argument},");
        }
        let Kernel { name: c_name, reqd_work_group_size: size, local_memory_bytes, .. } = kernel;
        emit!(text, "}}\n\nimpl {name} {{\n    pub const NAME: &'static str = {c_name:?};");
        emit!(
            text,
            "    pub const REQD_WORK_GROUP_SIZE: ::core::option::Option<[usize; 3]> = {size:?};"
        );
        emit!(text, "    pub const LOCAL_MEMORY_BYTES: u64 = {local_memory_bytes};\n");
        emit!(
            text,
            "    pub fn arguments(&self) -> [cl::Argument<'_>; {}] {{",
            kernel.parameters.len()
        );
        emit!(text, "        [\n{arguments}        ]\n    }}\n}}\n");
        Ok(())
    }

    fn argument_type(&mut self, passing: &Passing) -> Option<String> {
        let mut name = |shape: Option<&Shape>| match shape {
            Some(shape) => Some(self.rust_type(shape, Site::Kernel)?.name),
            None => Some("u8".into()),
        };
        Some(match passing {
            Passing::Value(shape) => name(Some(shape))?,
            Passing::Buffer(element) => format!("cl::Buffer<{}>", name(element.as_ref())?),
            Passing::Local(element) => format!("cl::Local<{}>", name(element.as_ref())?),
            Passing::Handle(handle) => format!("cl::{handle}"),
        })
    }
}
