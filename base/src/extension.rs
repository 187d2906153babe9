//! OpenCL extensions and optional features.

macro_rules! extensions {
    ($($variant:ident $name:literal,)*) => {
        /// An OpenCL extension, or an optional feature of OpenCL C 3.0.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Extension { $($variant,)* }

        impl Extension {
            pub const ALL: &[Extension] = &[$(Self::$variant,)*];

            /// The name of the macro, which is also the name in `-cl-ext=` and in pragmas.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }
    };
}

extensions! {
    Fp16 "cl_khr_fp16",
    Fp64 "cl_khr_fp64",
    ImageWrites3d "cl_khr_3d_image_writes",
    StorageClassSpecifiers "cl_clang_storage_class_specifiers",
    FunctionPointers "__cl_clang_function_pointers",
    VariadicFunctions "__cl_clang_variadic_functions",
    NonPortableKernelParameters "__cl_clang_non_portable_kernel_param_types",
    BitFields "__cl_clang_bitfields",
    GenericAddressSpace "__opencl_c_generic_address_space",
    ProgramScopeGlobalVariables "__opencl_c_program_scope_global_variables",
    Images "__opencl_c_images",
    ReadWriteImages "__opencl_c_read_write_images",
    Pipes "__opencl_c_pipes",
    DeviceEnqueue "__opencl_c_device_enqueue",
}

impl Extension {
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|extension| extension.name() == name)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ExtensionSet(u128);

impl ExtensionSet {
    /// The target's defaults, changed by the items of `-cl-ext=` (`+name`, `-name`, `-all`) in order.
    /// The error is a message about an item that is malformed or that contradicts another.
    pub fn configure(
        version: crate::OpenClVersion,
        target: &crate::Target,
        items: &[String],
    ) -> Result<Self, String> {
        todo!()
    }

    pub const fn contains(self, extension: Extension) -> bool {
        self.0 & 1 << extension as u32 != 0
    }

    pub const fn with(self, extension: Extension) -> Self {
        Self(self.0 | 1 << extension as u32)
    }

    pub const fn without(self, extension: Extension) -> Self {
        Self(self.0 & !(1 << extension as u32))
    }

    pub fn iter(self) -> impl Iterator<Item = Extension> {
        Extension::ALL.iter().copied().filter(move |&extension| self.contains(extension))
    }
}
