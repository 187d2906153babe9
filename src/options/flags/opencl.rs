//! The options of `clBuildProgram`, and the devices to check for.

use rcfe_platform::Extension;

use super::{Flag, alone, inert, switch, valued};
use crate::Profile;
use crate::options::launch::{global_launch, local_launch, read_sizes};

pub(super) const FLAGS: &[Flag] = &[
    valued("-cl-std=", |reader, name| reader.dialect().set_opencl_version(name)),
    valued("-cl-ext=", |reader, list| {
        for item in list.split(',') {
            let name = item.trim_start_matches(['+', '-']);
            // 64-bit integers are there unless a device lacks them.
            let is_known = name == "all" || item == "+__opencl_c_int64";
            if !is_known && Extension::from_name(name).is_none() {
                let known = Extension::ALL.iter().map(|extension| extension.name());
                let advice = rcfe_base::closest(name, known)
                    .map_or(String::new(), |known| format!("; did you mean `{known}`?"));
                reader.warn(format!("unknown extension `{name}` in `-cl-ext=`{advice}"));
            }
            reader.dialect().extensions.push(item.into());
        }
        Ok(())
    }),
    switch("-cl-no-stdinc", |language, _, _| language.opencl_library = false),
    switch("-cl-single-precision-constant", |language, _, _| {
        language.single_precision_constants = true;
    }),
    valued("--profile= --profile", |reader, name| {
        reader.dialect().add_profile(name.parse()?);
        Ok(())
    }),
    valued("--device= --device", |reader, file| {
        for profile in Profile::read_clinfo(&reader.path(file))? {
            reader.dialect().add_profile(profile);
        }
        Ok(())
    }),
    valued("--local-size= --local-size", |reader, list| {
        reader.options().launches.state(None, local_launch(&read_sizes(list)?)?);
        Ok(())
    }),
    valued("--global-size= --global-size", |reader, list| {
        reader.options().launches.state(None, global_launch(&read_sizes(list)?)?);
        Ok(())
    }),
    alone("--embedded", |reader| reader.options().has_embedded_kernels = true),
    alone("--portable", |reader| {
        Profile::all().for_each(|profile| reader.dialect().add_profile(profile));
    }),
    inert(
        "-cl-",
        "denorms-are-zero fp32-correctly-rounded-divide-sqrt kernel-arg-info mad-enable
        no-signed-zeros no-subgroup-ifp strict-aliasing uniform-work-group-size
        unsafe-math-optimizations nv-* intel-* arm-* qcom-* no-signed-zeroes auto-vectorize-*
        fp64-gen-emu poison-unsupported-fp64-kernels take-global-address",
    ),
    // Those of `clLinkProgram`, and of AMD's, Arm's, Intel's and Qualcomm's drivers.
    inert(
        "-",
        "create-library enable-link-options frontend= auto-prefetch-level= profiling qcom-*",
    ),
    inert("-f", "bin-* kernel-unroller kernel-vectorizer sc-* uniform-block"),
    inert("", "-spir-std= -finclude-default-header -fdeclare-opencl-builtins"),
];
