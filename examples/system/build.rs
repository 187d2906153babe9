use std::env;
use std::error::Error;
use std::path::Path;

use rcfe::bindings as bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rustc-link-lib=sqlite3");
    println!("cargo::rustc-link-lib=z");
    let bindings = bindgen::Builder::default()
        .header("wrapper.h")
        .allowlist_file(".*/(sqlite3|zlib)[.]h")
        // A function pointer that is only a number can't be a Rust constant.
        .blocklist_var("SQLITE_TRANSIENT")
        .default_macro_constant_type(bindgen::MacroTypeVariation::Signed)
        .parse_callbacks(Box::new(bindgen::CargoCallbacks::new()))
        .generate()?;
    Ok(bindings.write_to_file(Path::new(&env::var("OUT_DIR")?).join("bindings.rs"))?)
}
