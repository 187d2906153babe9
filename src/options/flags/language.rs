//! The language and its dialect.

use rcfe_platform::Language;

use super::{Flag, alone, switch, valued};

fn set_freestanding(language: &mut Language, is_on: bool) {
    language.freestanding = is_on;
    language.library_builtins = !is_on && !language.is_opencl();
}

pub(super) const FLAGS: &[Flag] = &[
    valued("-x --language= --language", |reader, name| reader.set_language(name)),
    valued("-std= --std= --std", |reader, name| reader.dialect().set_standard(name)),
    alone("-ansi --ansi", |reader| reader.read_next(["-std=c89"])),
    switch("-fblocks", |language, _, on| language.blocks = on),
    switch("-fbuiltin", |language, _, on| language.library_builtins = on && !language.is_opencl()),
    switch("-fdeclspec", |language, _, on| language.declspec = on),
    switch("-fdollars-in-identifiers", |language, _, on| language.dollars_in_identifiers = on),
    switch("-fenable-matrix", |language, _, on| language.matrix = on),
    switch("-ffixed-point", |language, _, on| language.fixed_point = on),
    switch("-ffreestanding", |language, _, on| set_freestanding(language, on)),
    switch("-fhosted", |language, _, on| set_freestanding(language, !on)),
    switch("-fgnu89-inline", |language, _, on| language.gnu89_inline = on),
    switch("-fms-extensions", |language, _, on| (language.microsoft, language.declspec) = (on, on)),
    switch("-fopenmp -fopenmp= -qopenmp -fiopenmp", |language, _, on| language.openmp = on),
    switch("-ftrigraphs -trigraphs", |language, _, on| language.trigraphs = on),
];
