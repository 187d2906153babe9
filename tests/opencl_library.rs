//! The builtin table as a whole, and the advice that a failed call gets.

use rcfe::{Diagnostic, Options, builtins, check_source};

fn options(flags: &str) -> Options {
    Options::from_args(flags.split_whitespace()).unwrap()
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut output = Vec::new();
    write(&mut output).unwrap();
    String::from_utf8(output).unwrap()
}

fn kernel(body: &str) -> String {
    format!("void f(float x, float4 v, int4 lanes, uint u, global long *wide) {{ {body}; }}")
}

fn first_error(body: &str, flags: &str) -> Diagnostic {
    check_source("unit.cl", kernel(body), &options(flags)).errors().next().expect(body).clone()
}

#[test]
fn every_overload_can_be_called() {
    let rare = "+cl_khr_async_work_group_copy_fence,+cl_khr_extended_async_copies,+cl_amd_popcnt,\
                +cl_khr_work_group_uniform_arithmetic,+cl_arm_core_id,+cl_arm_integer_dot_product_int8,\
                +cl_arm_integer_dot_product_accumulate_int16,+cl_intel_split_work_group_barrier";
    for flags in [
        "-cl-std=CL1.2 --target=spir",
        &format!("-cl-std=CL3.0 -cl-ext={rare}"),
        "--profile=cl30-minimal",
    ] {
        let options = options(flags).define("BEYOND_CLANG", 1);
        let program = written(|output| builtins::write_tests(&options, output));
        assert!(program.lines().count() > 5000, "{flags}");
        let report = check_source("tests.cl", &program, &options);
        assert_eq!(report.diagnostics().first(), None, "{flags}");
    }
}

#[test]
fn the_header_follows_the_flags() {
    let header = |flags| written(|output| builtins::write_header(&options(flags), output));
    let (old, new) = (header("-cl-std=CL1.2 -cl-ext=-cl_khr_fp64"), header("-cl-std=CL2.0"));
    assert!(old.contains(" fract(float2, local float2 *);") && !old.contains("double"));
    assert!(
        new.contains(" fract(double2, generic double2 *);") && !new.contains(" fract(float, local")
    );
}

#[test]
fn signatures_say_what_they_need() {
    let shown = |name| written(|output| builtins::write_signatures(name, &options(""), output));
    assert!(shown("ctz").contains("needs OpenCL C 2.0; not available"));
    assert!(shown("vstore_half4_rtz").starts_with("void vstore_half4_rtz(<Precise>4, size_t, "));
    assert!(
        shown("intel_sub_group_avc_ref_set_ac_only_haar")
            .starts_with("intel_sub_group_avc_ref_payload_t ")
    );
}

#[test]
fn suggested_edits_mend_the_call() {
    for (call, mended) in [
        ("x = pow(x, 2.0)", "x = pow(x, 2.0f)"),
        ("x = select(x * 0.5, x, x > 1)", "x = select(x * 0.5f, x, x > 1)"),
        ("u = max(u, 1)", "u = max(u, (uint)(1))"),
        ("u = max((char)u, 1)", "u = max((int)((char)u), 1)"),
        ("v = fmax(v, (short4)1)", "v = fmax(v, convert_float4((short4)1))"),
    ] {
        let mut source = kernel(call);
        for edit in first_error(call, "").edits.iter().rev() {
            source.replace_range(
                edit.start.offset as usize..edit.end.offset as usize,
                &edit.replacement,
            );
        }
        assert_eq!(source, kernel(mended));
        assert!(!check_source("unit.cl", source, &options("")).has_errors());
    }
}

#[test]
fn no_edit_loses_a_value() {
    for call in ["v = fmax(v, lanes)", "x = pow(x, 0.1)", "u = max(u, lanes.x)"] {
        let error = first_error(call, "");
        assert!(error.edits.is_empty() && error.help.is_some(), "{call}");
    }
}

#[test]
fn what_is_lacking_is_named_with_its_flag() {
    for (body, flags, advice) in [
        ("ctz(u)", "", "-cl-std=CL2.0"),
        ("arm_dot((char4)0, (char4)0)", "", "-cl-ext=+cl_arm_integer_dot_product_int8"),
        (
            "atom_inc(wide)",
            "-cl-ext=-cl_khr_int64_base_atomics",
            "-cl-ext=+cl_khr_int64_base_atomics",
        ),
        ("queue_t queue", "-cl-std=CL3.0 -cl-ext=-all", "-cl-ext=+__opencl_c_device_enqueue"),
    ] {
        let help = first_error(body, flags).help.unwrap_or_default();
        assert!(help.contains(advice), "{body}: {help}");
    }
}
