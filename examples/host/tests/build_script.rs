//! Runs `cargo build` on a crate whose kernel is sound, and then on the same with a broken header.

use std::fs;
use std::path::Path;
use std::process::Command;

#[test]
fn a_broken_kernel_fails_the_build() {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let root = scratch.join("copy");
    for directory in ["src", "kernels"] {
        fs::create_dir_all(root.join(directory)).unwrap();
    }
    let write = |name: &str, text: &str| fs::write(root.join(name), text).unwrap();
    let read = |name: &str| fs::read_to_string(here.join(name)).unwrap();
    // With the same dependencies and target directory, only the copy itself is compiled.
    let manifest = read("Cargo.toml").replace(r#""../..""#, &format!("{:?}", here.join("../..")));
    write("Cargo.toml", &manifest.replace(r#""host""#, r#""copy""#));
    write("Cargo.lock", &read("Cargo.lock"));
    for name in ["src/main.rs", "kernels/particle.h", "kernels/survey.cl"] {
        write(name, &read(name));
    }
    let options = r#".options(rcfe::Options::from_args(["@flags.txt"]).unwrap()).run()"#;
    write("build.rs", &read("build.rs").replace(".run()", options));
    write("flags.txt", "");
    let kernel = format!("#include \"extra.h\"\n{}", read("kernels/particles.cl"));
    write("kernels/particles.cl", &kernel);
    let build = || {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--offline", "--target-dir"]).arg(scratch.parent().unwrap());
        let output = cargo.current_dir(&root).output().unwrap();
        (output.status.success(), String::from_utf8(output.stderr).unwrap())
    };

    write("kernels/extra.h", "#warning look here\n");
    let (is_built, messages) = build();
    assert!(is_built && messages.contains("look here"), "{messages}");

    // The script runs again when only a response file changes.
    write("flags.txt", "-Werror");
    assert!(!build().0);
    write("flags.txt", "");

    write("kernels/extra.h", "float half_of(float value) { return vaule / 2; }\n");
    let (is_built, messages) = build();
    assert!(!is_built && messages.contains("kernels/extra.h:1:37"), "{messages}");
    assert!(messages.contains("`vaule`"), "{messages}");

    // A kernel that has drifted from its host code is valid, but the host no longer compiles.
    write("kernels/extra.h", "");
    write("kernels/particles.cl", &kernel.replace("uint count", "ulong count"));
    let (is_built, messages) = build();
    assert!(!is_built && messages.contains("expected `u64`, found `u32`"), "{messages}");

    write("kernels/particles.cl", &kernel);
    write(
        "kernels/survey.cl",
        &read("kernels/survey.cl").replace("global float *", "global int *"),
    );
    let (is_built, messages) = build();
    assert!(!is_built && messages.contains("Buffer<i32>: From<&"), "{messages}");
}
