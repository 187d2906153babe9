//! The target, its processor and its layout rules.

use rcfe_platform::target::IntegerType;

use super::{Flag, alone, switch, valued};

pub(super) const FLAGS: &[Flag] = &[
    valued("--target= --target -target -triple", |reader, triple| {
        reader.dialect().set_target(triple)
    }),
    alone("-m32", |reader| reader.dialect().pointer_size = Some(4)),
    alone("-m64", |reader| reader.dialect().pointer_size = Some(8)),
    switch("-fshort-enums", |language, _, on| language.short_enums = on),
    switch("-fshort-wchar", |_, target, on| {
        if on {
            target.wchar_type = IntegerType::UnsignedShort;
        }
    }),
    switch("-fsigned-char", |_, target, on| target.char_is_signed = on),
    switch("-funsigned-char", |_, target, on| target.char_is_signed = !on),
];
