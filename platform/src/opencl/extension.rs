//! OpenCL extensions and optional features.

use crate::{OpenClVersion, Target};

/// Whether a device that nothing describes has an extension.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Presence {
    On,
    Off,
    /// On, and a part of OpenCL C 2.0 that no device of that version lacks.
    Core20,
}

macro_rules! extensions {
    ($($variant:ident $name:literal $since:ident $presence:ident,)*) => {
        /// An OpenCL extension, or an optional feature of OpenCL C 3.0.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Extension { $($variant,)* }

        impl Extension {
            pub const ALL: &[Extension] = &[$(Self::$variant,)*];

            /// The name of the macro, which is also the name in `-cl-ext=` and in pragmas.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub fn from_name(name: &str) -> Option<Self> {
                match name { $($name => Some(Self::$variant),)* _ => None }
            }

            /// The first version that has its macro.
            pub const fn since(self) -> OpenClVersion {
                match self { $(Self::$variant => OpenClVersion::$since,)* }
            }

            const fn presence(self) -> Presence {
                match self { $(Self::$variant => Presence::$presence,)* }
            }
        }
    };
}

extensions! {
    Fp16 "cl_khr_fp16" V1_0 On,
    Fp64 "cl_khr_fp64" V1_0 On,
    ImageWrites3d "cl_khr_3d_image_writes" V1_0 On,
    ByteAddressableStore "cl_khr_byte_addressable_store" V1_0 On,
    GlobalInt32BaseAtomics "cl_khr_global_int32_base_atomics" V1_0 On,
    GlobalInt32ExtendedAtomics "cl_khr_global_int32_extended_atomics" V1_0 On,
    LocalInt32BaseAtomics "cl_khr_local_int32_base_atomics" V1_0 On,
    LocalInt32ExtendedAtomics "cl_khr_local_int32_extended_atomics" V1_0 On,
    Int64BaseAtomics "cl_khr_int64_base_atomics" V1_0 On,
    Int64ExtendedAtomics "cl_khr_int64_extended_atomics" V1_0 On,
    MsaaSharing "cl_khr_gl_msaa_sharing" V1_0 On,
    EmbeddedInt64 "cles_khr_int64" V1_1 On,
    DepthImages "cl_khr_depth_images" V1_2 On,
    MipmapImage "cl_khr_mipmap_image" V2_0 On,
    MipmapImageWrites "cl_khr_mipmap_image_writes" V2_0 On,
    SrgbImageWrites "cl_khr_srgb_image_writes" V2_0 On,
    ExtendedBitOperations "cl_khr_extended_bit_ops" V2_0 On,
    IntegerDotProduct "cl_khr_integer_dot_product" V2_0 On,
    KernelClock "cl_khr_kernel_clock" V2_0 On,
    Subgroups "cl_khr_subgroups" V2_0 On,
    SubgroupBallot "cl_khr_subgroup_ballot" V2_0 On,
    SubgroupClusteredReduce "cl_khr_subgroup_clustered_reduce" V2_0 On,
    SubgroupExtendedTypes "cl_khr_subgroup_extended_types" V2_0 On,
    SubgroupNamedBarrier "cl_khr_subgroup_named_barrier" V2_0 On,
    SubgroupNonUniformArithmetic "cl_khr_subgroup_non_uniform_arithmetic" V2_0 On,
    SubgroupNonUniformVote "cl_khr_subgroup_non_uniform_vote" V2_0 On,
    SubgroupRotate "cl_khr_subgroup_rotate" V2_0 On,
    SubgroupShuffle "cl_khr_subgroup_shuffle" V2_0 On,
    SubgroupShuffleRelative "cl_khr_subgroup_shuffle_relative" V2_0 On,
    FloatAtomics "cl_ext_float_atomics" V2_0 On,
    AsyncCopyFence "cl_khr_async_work_group_copy_fence" V1_0 Off,
    ExtendedAsyncCopies "cl_khr_extended_async_copies" V1_0 Off,
    WorkGroupUniformArithmetic "cl_khr_work_group_uniform_arithmetic" V2_0 Off,

    AmdMediaOperations "cl_amd_media_ops" V1_0 On,
    AmdMediaOperations2 "cl_amd_media_ops2" V1_0 On,
    AmdPopcount "cl_amd_popcnt" V1_0 Off,
    AmdPrintf "cl_amd_printf" V1_0 Off,
    ArmPrintf "cl_arm_printf" V1_0 Off,
    ArmCoreId "cl_arm_core_id" V1_2 Off,
    ArmDotProduct "cl_arm_integer_dot_product_int8" V1_2 Off,
    ArmDotProductAccumulate8 "cl_arm_integer_dot_product_accumulate_int8" V1_2 Off,
    ArmDotProductAccumulate16 "cl_arm_integer_dot_product_accumulate_int16" V1_2 Off,
    ArmDotProductSaturate8 "cl_arm_integer_dot_product_accumulate_saturate_int8" V1_2 Off,
    IntelBfloat16Conversions "cl_intel_bfloat16_conversions" V1_0 On,
    IntelMatrixMultiply "cl_intel_subgroup_matrix_multiply_accumulate" V1_2 Off,
    IntelMatrixMultiplyTf32 "cl_intel_subgroup_matrix_multiply_accumulate_tf32" V1_2 Off,
    IntelSplitMatrixMultiply "cl_intel_subgroup_split_matrix_multiply_accumulate" V1_2 Off,
    IntelBlockIo2d "cl_intel_subgroup_2d_block_io" V1_2 Off,
    IntelMediaBlockIo "cl_intel_media_block_io" V1_2 Off,
    IntelMotionEstimation "cl_intel_device_side_avc_motion_estimation" V1_2 On,
    IntelRequiredSubgroupSize "cl_intel_required_subgroup_size" V2_0 On,
    IntelSplitBarrier "cl_intel_split_work_group_barrier" V1_2 Off,
    IntelSubgroups "cl_intel_subgroups" V1_2 On,
    IntelSubgroupsChar "cl_intel_subgroups_char" V1_2 On,
    IntelSubgroupsShort "cl_intel_subgroups_short" V1_2 On,
    IntelSubgroupsLong "cl_intel_subgroups_long" V1_2 On,
    IntelSubgroupBufferPrefetch "cl_intel_subgroup_buffer_prefetch" V1_2 On,
    IntelSubgroupLocalBlockIo "cl_intel_subgroup_local_block_io" V1_2 On,
    QualcommDotProduct "cl_qcom_dot_product8" V1_2 Off,
    QualcommRequiredSubgroupSize "cl_qcom_reqd_sub_group_size" V1_2 Off,
    QualcommSubgroupShuffle "cl_qcom_subgroup_shuffle" V1_2 Off,

    StorageClassSpecifiers "cl_clang_storage_class_specifiers" V1_0 On,
    FunctionPointers "__cl_clang_function_pointers" V1_0 On,
    VariadicFunctions "__cl_clang_variadic_functions" V1_0 On,
    NonPortableKernelParameters "__cl_clang_non_portable_kernel_param_types" V1_0 On,
    BitFields "__cl_clang_bitfields" V1_0 On,

    GenericAddressSpace "__opencl_c_generic_address_space" V2_0 Core20,
    ProgramScopeGlobalVariables "__opencl_c_program_scope_global_variables" V2_0 Core20,
    Images "__opencl_c_images" V2_0 On,
    ReadWriteImages "__opencl_c_read_write_images" V2_0 Core20,
    Pipes "__opencl_c_pipes" V2_0 Core20,
    DeviceEnqueue "__opencl_c_device_enqueue" V2_0 Core20,
    AtomicOrderAcquireRelease "__opencl_c_atomic_order_acq_rel" V2_0 Core20,
    AtomicOrderSequential "__opencl_c_atomic_order_seq_cst" V2_0 Core20,
    AtomicScopeDevice "__opencl_c_atomic_scope_device" V2_0 Core20,
    AtomicScopeAllDevices "__opencl_c_atomic_scope_all_devices" V2_0 Core20,
    WorkGroupCollectives "__opencl_c_work_group_collective_functions" V2_0 Core20,
    Fp64Feature "__opencl_c_fp64" V3_0 On,
    ImageWrites3dFeature "__opencl_c_3d_image_writes" V3_0 On,
    SubgroupsFeature "__opencl_c_subgroups" V3_0 On,
    DotProduct4x8 "__opencl_c_integer_dot_product_input_4x8bit" V2_0 On,
    DotProduct4x8Packed "__opencl_c_integer_dot_product_input_4x8bit_packed" V2_0 On,
    KernelClockDevice "__opencl_c_kernel_clock_scope_device" V2_0 On,
    KernelClockWorkGroup "__opencl_c_kernel_clock_scope_work_group" V2_0 On,
    KernelClockSubgroup "__opencl_c_kernel_clock_scope_sub_group" V2_0 On,
    Fp16GlobalAtomicAdd "__opencl_c_ext_fp16_global_atomic_add" V2_0 On,
    Fp16GlobalAtomicLoadStore "__opencl_c_ext_fp16_global_atomic_load_store" V2_0 On,
    Fp16GlobalAtomicMinMax "__opencl_c_ext_fp16_global_atomic_min_max" V2_0 On,
    Fp16LocalAtomicAdd "__opencl_c_ext_fp16_local_atomic_add" V2_0 On,
    Fp16LocalAtomicLoadStore "__opencl_c_ext_fp16_local_atomic_load_store" V2_0 On,
    Fp16LocalAtomicMinMax "__opencl_c_ext_fp16_local_atomic_min_max" V2_0 On,
    Fp32GlobalAtomicAdd "__opencl_c_ext_fp32_global_atomic_add" V2_0 On,
    Fp32GlobalAtomicMinMax "__opencl_c_ext_fp32_global_atomic_min_max" V2_0 On,
    Fp32LocalAtomicAdd "__opencl_c_ext_fp32_local_atomic_add" V2_0 On,
    Fp32LocalAtomicMinMax "__opencl_c_ext_fp32_local_atomic_min_max" V2_0 On,
    Fp64GlobalAtomicAdd "__opencl_c_ext_fp64_global_atomic_add" V2_0 On,
    Fp64GlobalAtomicMinMax "__opencl_c_ext_fp64_global_atomic_min_max" V2_0 On,
    Fp64LocalAtomicAdd "__opencl_c_ext_fp64_local_atomic_add" V2_0 On,
    Fp64LocalAtomicMinMax "__opencl_c_ext_fp64_local_atomic_min_max" V2_0 On,
    ImageRaw "__opencl_c_ext_image_raw10_raw12" V2_0 On,
    ImageUnorm2101010 "__opencl_c_ext_image_unorm_int_2_101010" V2_0 On,
    ImagePaddedUnsigned "__opencl_c_ext_image_unsigned_10x6_12x4_14x2" V2_0 On,
}

const _: () = assert!(Extension::ALL.len() <= u128::BITS as usize);

/// What no device of OpenCL C 3.1 lacks.
const CORE_IN_3_1: [Extension; 8] = {
    use Extension::*;
    [
        ExtendedBitOperations,
        IntegerDotProduct,
        DotProduct4x8Packed,
        SubgroupsFeature,
        SubgroupExtendedTypes,
        SubgroupRotate,
        SubgroupShuffle,
        SubgroupShuffleRelative,
    ]
};

impl Extension {
    /// Whether it is one of the language's own optional features, rather than an extension or a
    /// part of one.
    pub(super) fn is_feature_of_3_0(self) -> bool {
        self == Self::Images
            || self.presence() == Presence::Core20
            || self.since() >= OpenClVersion::V3_0
    }
}

/// In OpenCL C 3.0 a device has the first of a pair only with the second (OpenCL C 6.2.1). A pair
/// that is listed both ways round is two names for one thing.
const PREREQUISITES: &[(Extension, Extension)] = {
    use Extension::*;
    &[
        (Fp64, Fp64Feature),
        (Fp64Feature, Fp64),
        (ImageWrites3d, ImageWrites3dFeature),
        (ImageWrites3dFeature, ImageWrites3d),
        (ImageWrites3d, Images),
        (ImageWrites3dFeature, Images),
        (ReadWriteImages, Images),
        (Pipes, GenericAddressSpace),
        (DeviceEnqueue, GenericAddressSpace),
        (DeviceEnqueue, ProgramScopeGlobalVariables),
    ]
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ExtensionSet(u128);

impl ExtensionSet {
    pub const EMPTY: Self = Self(0);

    /// The target's defaults, changed by the items of `-cl-ext=` (`+name`, `-name`, `-all`) in order.
    /// The error is a message about an item that is malformed or that contradicts another.
    pub fn configure(
        version: OpenClVersion,
        target: &Target,
        items: &[String],
    ) -> Result<Self, String> {
        let defaults = Self::matching(|it| it.presence() != Presence::Off && it.since() <= version);
        let mut set = Self::matching(|it| {
            target.has_extension(it.name(), defaults.contains(it)) && it.since() <= version
        });
        // Before 3.0 images are taken for granted, unless an item names them.
        let floor = match version {
            OpenClVersion::V3_0 | OpenClVersion::V3_1 => Self::EMPTY,
            _ => Self::EMPTY.with(Extension::Images),
        };
        set = set.union(floor);
        let mut named = Self::EMPTY;
        for item in items.iter().flat_map(|item| item.split(',')) {
            let name = item.strip_prefix(['+', '-']).unwrap_or(item);
            let is_on = !item.starts_with('-');
            if name.is_empty() || !name.bytes().all(|it| it == b'_' || it.is_ascii_alphanumeric()) {
                return Err(format!("`{item}` in `-cl-ext=` is not `+name`, `-name` or `-all`"));
            } else if name == "all" {
                (set, named) = (floor.union(if is_on { defaults } else { floor }), Self::EMPTY);
            } else if let Some(extension) = Extension::from_name(name) {
                // Devices list many extensions that add nothing to the language; those are passed over.
                named = named.with(extension);
                if !is_on {
                    set = set.without(extension);
                } else if extension.since() <= version || floor.contains(extension) {
                    set = set.with(extension);
                }
            }
        }
        match version {
            OpenClVersion::V2_0 => {
                Ok(set.union(Self::matching(|it| it.presence() == Presence::Core20)))
            }
            OpenClVersion::V3_0 => set.reconciled(named),
            OpenClVersion::V3_1 => {
                Ok(CORE_IN_3_1.into_iter().fold(set.reconciled(named)?, Self::with))
            }
            _ => Ok(set),
        }
    }

    /// Lets what no item `named` follow what one did, so that every prerequisite holds.
    fn reconciled(mut self, mut named: Self) -> Result<Self, String> {
        let is_broken =
            |set: Self, (dependent, needed)| set.contains(dependent) && !set.contains(needed);
        while let Some(&(dependent, needed)) =
            PREREQUISITES.iter().find(|&&pair| is_broken(self, pair))
        {
            (self, named) = match (named.contains(dependent), named.contains(needed)) {
                (false, _) => (self.without(dependent), named.with(dependent)),
                (true, false) => (self.with(needed), named.with(needed)),
                (true, true) => {
                    let (dependent, needed) = (dependent.name(), needed.name());
                    return Err(format!(
                        "`{dependent}` needs `{needed}`, which `-cl-ext=` turns off"
                    ));
                }
            };
        }
        Ok(self)
    }

    fn matching(test: impl Fn(Extension) -> bool) -> Self {
        Extension::ALL.iter().copied().filter(|&it| test(it)).fold(Self::EMPTY, Self::with)
    }

    pub const fn contains(self, extension: Extension) -> bool {
        self.0 & 1 << extension as u32 != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn with(self, extension: Extension) -> Self {
        Self(self.0 | 1 << extension as u32)
    }

    pub const fn without(self, extension: Extension) -> Self {
        Self(self.0 & !(1 << extension as u32))
    }

    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn difference(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Extension> {
        Extension::ALL.iter().copied().filter(move |&extension| self.contains(extension))
    }
}

#[cfg(test)]
mod tests {
    use super::Extension::*;
    use super::OpenClVersion::*;
    use super::*;

    fn configure(version: OpenClVersion, items: &str) -> Result<ExtensionSet, String> {
        ExtensionSet::configure(
            version,
            &Target::from_triple("spir64").unwrap(),
            &[items.to_owned()],
        )
    }

    #[test]
    fn a_version_keeps_what_it_makes_mandatory() {
        assert_eq!(configure(V1_2, "-all,+__opencl_c_pipes"), Ok(ExtensionSet::EMPTY.with(Images)));
        assert!(configure(V2_0, "-all").unwrap().contains(GenericAddressSpace));
        assert_eq!(configure(V3_0, "-all"), Ok(ExtensionSet::EMPTY));
    }

    #[test]
    fn features_follow_their_prerequisites() {
        let set = configure(V3_0, "-cl_khr_fp64,-__opencl_c_images").unwrap();
        assert!(![Fp64Feature, ReadWriteImages, ImageWrites3d].iter().any(|&it| set.contains(it)));
        assert!(configure(V3_0, "-all,+__opencl_c_pipes").unwrap().contains(GenericAddressSpace));
        assert!(configure(V3_0, "+cl_khr_fp64,-__opencl_c_fp64").is_err());
    }

    #[test]
    fn a_malformed_item_is_refused() {
        assert!(configure(V1_2, "+cl_khr_fp16 -cl_khr_fp64").is_err());
    }
}
