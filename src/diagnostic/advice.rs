//! Help for the names that a kernel's author brings from the host program or from CUDA.

use super::Diagnostic;

/// CUDA's spellings, each with OpenCL's.
const CUDA: &[(&str, &str)] = &[
    ("__global__", "`kernel`"),
    ("__device__ __host__ __forceinline__", "a plain or a `static inline` function"),
    ("__shared__", "`local`"),
    ("__constant__", "`constant`"),
    ("__launch_bounds__", "`__attribute__((reqd_work_group_size(X, Y, Z)))`"),
    ("threadIdx", "`get_local_id(0)` for `.x`, 1 for `.y` and 2 for `.z`"),
    ("blockIdx", "`get_group_id(0)` for `.x`, 1 for `.y` and 2 for `.z`"),
    ("blockDim", "`get_local_size(0)` for `.x`, 1 for `.y` and 2 for `.z`"),
    ("gridDim", "`get_num_groups(0)` for `.x`, 1 for `.y` and 2 for `.z`"),
    ("warpSize", "`get_sub_group_size()`"),
    ("dim3", "`uint3`"),
    ("__syncthreads", "`barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)`"),
    ("__syncwarp", "`sub_group_barrier(CLK_LOCAL_MEM_FENCE)`"),
    ("__threadfence __threadfence_block", "`mem_fence(CLK_GLOBAL_MEM_FENCE)`"),
    ("__shfl __shfl_sync", "`sub_group_shuffle`"),
    ("__shfl_down __shfl_down_sync", "`sub_group_shuffle_down`"),
    ("__shfl_up __shfl_up_sync", "`sub_group_shuffle_up`"),
    ("__shfl_xor __shfl_xor_sync", "`sub_group_shuffle_xor`"),
    ("__ballot __ballot_sync", "`sub_group_ballot`"),
    ("atomicAdd", "`atomic_add`"),
    ("atomicSub", "`atomic_sub`"),
    ("atomicMin", "`atomic_min`"),
    ("atomicMax", "`atomic_max`"),
    ("atomicAnd", "`atomic_and`"),
    ("atomicOr", "`atomic_or`"),
    ("atomicXor", "`atomic_xor`"),
    ("atomicInc", "`atomic_inc`, which takes no bound"),
    ("atomicDec", "`atomic_dec`, which takes no bound"),
    ("atomicExch", "`atomic_xchg`"),
    ("atomicCAS", "`atomic_cmpxchg`"),
    ("__popc __popcll", "`popcount`"),
    ("__clz __clzll", "`clz`"),
    ("__mul24 __umul24", "`mul24`"),
    ("__mulhi __umulhi", "`mul_hi`"),
    ("__float_as_int", "`as_int`"),
    ("__float_as_uint", "`as_uint`"),
    ("__int_as_float __uint_as_float", "`as_float`"),
    ("__fdividef", "`native_divide`"),
    ("__expf", "`native_exp`"),
    ("__logf", "`native_log`"),
    ("__sinf", "`native_sin`"),
    ("__cosf", "`native_cos`"),
    ("__powf", "`native_powr`"),
    ("rsqrtf", "`rsqrt`"),
    ("tex2D tex3D", "`read_imagef`"),
];

fn opencl_spelling(name: &str) -> Option<String> {
    let has_it = |names: &str| names.len() >= name.len() && names.split(' ').any(|it| it == name);
    if let Some((_, own)) = CUDA.iter().find(|(names, _)| has_it(names)) {
        return Some((*own).into());
    }
    let vector = name.strip_prefix("make_")?;
    let element = vector.strip_suffix(['2', '3', '4'])?.trim_start_matches('u');
    matches!(element, "char" | "short" | "int" | "long" | "float" | "double")
        .then(|| format!("`({vector})(…)`"))
}

impl Diagnostic {
    /// Adds to an error in OpenCL C whose token is `name`.
    pub(super) fn advise_on(&mut self, name: &str) {
        let is_unknown = matches!(&*self.code(), "semantic/undeclared" | "semantic/unknown-type");
        if (is_unknown || name.ends_with("__"))
            && let Some(own) = opencl_spelling(name)
        {
            self.help = Some(format!("`{name}` is CUDA's; in OpenCL C, write {own}"));
            self.edits.clear();
        } else if is_unknown
            && name.contains(char::is_uppercase)
            && !name.contains(char::is_lowercase)
        {
            let advice = format!(
                "hosts usually pass such names with `-D`: give rcfe the same `-D{name}=…`, as a flag or in `rcfe.toml`"
            );
            match self.help {
                Some(_) => self.notes.push(advice),
                None => self.help = Some(advice),
            }
        }
    }
}
