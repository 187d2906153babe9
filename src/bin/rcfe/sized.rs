//! Finds each `kernels.NAME` of a project that names no kernel, and so states a size in vain.

use std::collections::BTreeMap;

use rcfe::project::FILE_NAME;
use rcfe::{Options, Report};

use crate::arguments::Invocation;

/// By name, whether a file that the sizes apply to may define the kernel.
#[derive(Default)]
pub struct SizedKernels<'o>(BTreeMap<&'o str, bool>);

impl<'o> SizedKernels<'o> {
    pub fn add(&mut self, options: &'o Options, report: &Report) {
        let is_incomplete = report.has_errors() || !report.unchecked().is_empty();
        for name in options.sized_kernels() {
            *self.0.entry(name).or_default() |= is_incomplete || report.defines_kernel(name);
        }
    }

    pub fn warn_about_missing(&self, invocation: &Invocation) {
        for (name, _) in self.0.iter().filter(|(_, may_be_defined)| !**may_be_defined) {
            let text = format!("`kernels.{name}` in `{FILE_NAME}` names no kernel of its files");
            invocation.warn(text, &[]);
        }
    }
}
