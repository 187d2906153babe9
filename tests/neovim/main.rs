//! The server under a real client. It needs Neovim, so only `cargo test --test neovim` runs it.

use std::fs;
use std::process::{Command, Stdio};

#[test]
fn neovim_shows_a_fault_mends_it_and_renames() {
    let kernel = "#include \"item.h\"\nkernel void f(global item *all) {\n    \
                  /* \u{1f600} */ all[0].age = all[1].agee;\n}\n";
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join("a.cl"), kernel).unwrap();
    fs::write(root.path().join("item.h"), "typedef struct { int age; } item;\n").unwrap();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/neovim/drive.lua");
    let mut neovim = Command::new("nvim");
    neovim.args(["--headless", "--clean", "-n", "a.cl", "-S", script]).current_dir(root.path());
    for variable in ["XDG_CACHE_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME"] {
        neovim.env(variable, root.path().join(".neovim"));
    }
    let output = neovim.env("RCFE", env!("CARGO_BIN_EXE_rcfe")).stdin(Stdio::null()).output();
    let output = output.expect("`nvim` is installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let read = |name| fs::read_to_string(root.path().join(name)).unwrap();
    assert_eq!(read("a.cl"), kernel.replace("agee", "age").replace("age", "years"));
    assert_eq!(read("item.h"), "typedef struct { int years; } item;\n");
}
