//! The server under a real client.

use std::fs;
use std::process::{Command, Stdio};

#[test]
#[ignore = "needs Neovim, which `.ci/run` installs"]
fn neovim_shows_a_fault_mends_it_and_renames() {
    let kernel = "#include \"item.h\"\nkernel void f(global item *all) {\n    \
                  /* \u{1f600} */ all[0].age = all[1].agee;\n}\n";
    let root =
        crate::folder(&[("a.cl", kernel), ("item.h", "typedef struct { int age; } item;\n")]);
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/ide/neovim.lua");
    let mut neovim = Command::new("nvim");
    neovim.args(["--headless", "--clean", "-n", "a.cl", "-S", script]).current_dir(root.path());
    for variable in ["XDG_CACHE_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME"] {
        neovim.env(variable, root.path().join(".neovim"));
    }
    let output = neovim.env("RCFE", crate::client::binary()).stdin(Stdio::null()).output();
    let output = output.expect("`nvim` is installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let read = |name| fs::read_to_string(root.path().join(name)).unwrap();
    assert_eq!(read("a.cl"), kernel.replace("agee", "age").replace("age", "years"));
    assert_eq!(read("item.h"), "typedef struct { int years; } item;\n");
}
