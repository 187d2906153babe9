//! Reads any bytes as an `rcfe.toml`, and checks a kernel with the options that it gives.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use rcfe::project::{FILE_NAME, Projects};
use tempfile::TempDir;

const KERNEL: &str = "kernel void blur(global int *out) { out[get_global_id(0)] = 1; }\n";

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = TempDir::new().expect("a folder can be made");
    fs::write(folder.path().join("a.cl"), KERNEL).expect("the folder is ours");
    folder
});

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    // Without a separator, no path leads to a file outside the folder.
    if text.iter().any(|byte| b"/\\".contains(byte)) {
        return;
    }
    let file = FOLDER.path().join("a.cl");
    fs::write(FOLDER.path().join(FILE_NAME), text).expect("the folder is ours");
    match Projects::new().extend(&file, rcfe_fuzz::options(&[])) {
        Ok(options) => _ = std::hint::black_box(rcfe::check_source("a.cl", KERNEL, &options)),
        Err(error) => assert!(!error.to_string().contains('\x1b'), "the file's text stays text"),
    }
});
