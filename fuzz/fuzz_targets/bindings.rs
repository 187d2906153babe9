//! Writes every kind of bindings for any bytes, read as a C header and as OpenCL C.

#![no_main]

use std::hint::black_box;

use rcfe::bindings::{Builder, EnumVariation};
use rcfe::reflect::HostBindings;

const TARGETS: &[&[&str]] = &[
    &["-std=gnu23", "--target=x86_64-linux-gnu"],
    &["-std=gnu17", "--target=i386-linux-gnu"],
    &["-std=c11", "--target=x86_64-windows-msvc"],
];

const STYLES: [&str; 5] = ["consts", "moduleconsts", "bitfield", "newtype_global", "rust"];

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    let style: EnumVariation = STYLES[source.len() % STYLES.len()].parse().expect("it is a style");
    let builder = Builder::default()
        .header_contents("input.h", source)
        .options(rcfe_fuzz::options(rcfe_fuzz::pick(TARGETS, source)))
        .default_enum_style(style)
        .derive_default(true)
        .opaque_type("o.*")
        .blocklist_type("b.*");
    if let Ok(bindings) = builder.generate() {
        // A comment can't hold these as they are, and nothing else needs them.
        let text = bindings.to_string();
        assert!(!text.contains(['\r', '\0', '\u{202e}']), "the header's text stays text");
    }
    let options = rcfe_fuzz::options(&["--profile=cl20", "--profile=cl30-full"]);
    if let Ok(reflection) = rcfe::reflect("input.cl", source, &options) {
        black_box(reflection.to_json());
        if let Ok(bindings) = HostBindings::new([&reflection, &reflection]) {
            black_box([bindings.to_rust(), bindings.to_c(), bindings.to_python()]);
        }
    }
});
