//! Bindings for the host of one or more kernel files.

use std::fmt;

use rcfe_bindings::host::{self, Interface, Program};

use super::Reflection;

/// The bindings of one file, or of several that share their types.
///
/// ```
/// use rcfe::reflect::HostBindings;
///
/// let options = rcfe::Options::new().header("body.h", "typedef struct { float3 place; } Body;");
/// let push = "#include \"body.h\"\nkernel void push(global Body *bodies) {}";
/// let draw = "#include \"body.h\"\nkernel void draw(global const Body *bodies) {}";
/// let files = [rcfe::reflect("push.cl", push, &options)?, rcfe::reflect("draw.cl", draw, &options)?];
/// let rust = HostBindings::new(&files)?.to_rust();
/// assert_eq!(rust.matches("pub struct Body").count(), 1);
/// assert!(rust.contains("pub mod push") && rust.contains("pub mod draw"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct HostBindings<'r> {
    program: Program<'r>,
    pub(crate) has_modules: bool,
    uses_opencl3: bool,
}

impl<'r> HostBindings<'r> {
    /// Fails if one of the files has a [`Reflection::conflict`].
    pub fn new(files: impl IntoIterator<Item = &'r Reflection>) -> Result<Self, BindingsError> {
        let interface = |file: &'r Reflection| {
            let Reflection { kernels, records, enums, constants, details, conflict, .. } = file;
            conflict
                .clone()
                .map_or(Ok(Interface { kernels, records, enums, constants, details }), Err)
        };
        let interfaces: Vec<_> = files.into_iter().map(interface).collect::<Result<_, _>>()?;
        let has_modules = interfaces.len() > 1;
        Ok(Self { program: Program::new(interfaces), has_modules, uses_opencl3: false })
    }

    /// Whether Rust's `cl::Buffer<T>` converts from the `opencl3` crate's `&Buffer<T>`.
    #[must_use]
    pub fn opencl3(self, is_used: bool) -> Self {
        Self { uses_opencl3: is_used, ..self }
    }

    /// Rust source. Of several files, each has a module that is named after it.
    pub fn to_rust(&self) -> String {
        host::write_rust(&self.program, self.has_modules, self.uses_opencl3)
    }

    /// A header for C and C++, with a function for each kernel that sets its arguments.
    pub fn to_c(&self) -> String {
        host::write_c(&self.program)
    }

    /// A Python module of NumPy dtypes. Of several files, each has a class that is named after it.
    pub fn to_python(&self) -> String {
        host::write_python(&self.program)
    }
}

impl fmt::Debug for HostBindings<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("HostBindings").finish_non_exhaustive()
    }
}

/// A layout that differs between the devices or variants of a unit. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BindingsError(pub(super) String);

impl fmt::Display for BindingsError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for BindingsError {}
