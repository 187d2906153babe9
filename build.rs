//! Tells the library whether its stack frames are optimized, and chooses how the command is linked.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let setting = |name| std::env::var(name).unwrap_or_default();
    // `debug_assertions` doesn't tell: a release build leaves its build scripts unoptimized.
    println!("cargo::rustc-check-cfg=cfg(unoptimized, fuzzing)");
    if setting("OPT_LEVEL") == "0" {
        println!("cargo::rustc-cfg=unoptimized");
    }
    let is_dynamic = !setting("CARGO_CFG_TARGET_FEATURE").contains("crt-static");
    if setting("TARGET") != "x86_64-unknown-linux-gnu" || !is_dynamic {
        return;
    }
    // Relocating the command's tables at each start takes longer than checking a small kernel.
    println!("cargo::rustc-link-arg-bins=-no-pie");
    // Some linkers that users choose read no scripts.
    let flags = setting("CARGO_ENCODED_RUSTFLAGS");
    let has_own_linker = flags.contains("link") || !setting("RUSTC_LINKER").is_empty();
    if setting("PROFILE") == "release" && setting("CARGO_FEATURE_CLI") == "1" && !has_own_linker {
        let script = format!("{}/order.ld", setting("OUT_DIR"));
        std::fs::write(&script, order_script()).expect("the build folder can be written");
        println!("cargo::rustc-link-arg-bins=-T{script}");
        // With an unwinder of its own, as under `gcc -static-libgcc`, it loads one library less.
        println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,-lgcc_eh,--no-whole-archive");
    }
}

/// Puts the functions that a check runs side by side. Spread over the whole command, they would
/// make the system map nearly all of it. A name that no longer exists does no harm.
///
/// The hash that ends a name tells a generic function's instances apart, but changes with the
/// compiler. So all of a name's other instances follow, further off.
fn order_script() -> String {
    let exact = include_str!("src/bin/rcfe/hot_functions.txt").lines();
    let stems = exact.clone().filter_map(|name| Some(&name[..name.rfind("17h")? + 3]));
    let mut names: Vec<_> = exact.chain(stems).collect();
    names.dedup();
    let gather = |kind: &str| {
        let sections = |name| format!("*(.{kind}.{name}* .{kind}.unlikely.{name}*)\n");
        let list: String = names.iter().map(sections).collect();
        format!("SECTIONS {{ .{kind}.check : {{\n{list}}} }} INSERT BEFORE .{kind};\n")
    };
    // Their jump tables are read-only data.
    gather("text") + &gather("rodata")
}
