//! Tells the library whether its stack frames are optimized, and chooses how the command is linked.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let setting = |name| std::env::var(name).unwrap_or_default();
    // `debug_assertions` doesn't tell: a release build leaves its build scripts unoptimized.
    println!("cargo::rustc-check-cfg=cfg(unoptimized, fuzzing)");
    if setting("OPT_LEVEL") == "0" {
        println!("cargo::rustc-cfg=unoptimized");
    }
    // Relocating the command's tables at each start takes longer than checking a small kernel.
    let is_dynamic = !setting("CARGO_CFG_TARGET_FEATURE").contains("crt-static");
    if setting("TARGET") == "x86_64-unknown-linux-gnu" && is_dynamic {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
