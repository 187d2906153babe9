//! The target, its processor and its layout rules. Each architecture lists its own `-m` flags.

use rcfe_platform::target::{IntegerType, Width};
use rcfe_platform::{Language, Target};

use super::{Effect, Flag, alone, switch, unsupported, valued};
use crate::OptionsError;
use crate::options::dialect::Change;

pub(super) const FLAGS: &[Flag] = &[
    valued("--target= --target -target -triple", |reader, triple| {
        reader.dialect().set_target(triple)
    }),
    valued("-arch", |reader, name| reader.dialect().set_apple_architecture(name)),
    // Code for a 16-bit mode has the 32-bit data model.
    alone("-m32 -m16", |reader| reader.dialect().machine.width = Some(Width::Bits32)),
    alone("-m64", |reader| reader.dialect().machine.width = Some(Width::Bits64)),
    alone("-mx32", |reader| reader.dialect().machine.width = Some(Width::X32)),
    alone("-mbig-endian -mbig -EB", |reader| reader.dialect().machine.is_big_endian = Some(true)),
    alone("-mlittle-endian -mlittle -EL", |reader| {
        reader.dialect().machine.is_big_endian = Some(false)
    }),
    switch("-fshort-enums", |language, _, on| language.short_enums = on),
    switch("-fshort-wchar", |_, target, on| {
        if on {
            target.wchar_type = IntegerType::UnsignedShort;
        }
    }),
    switch("-fsigned-char", |_, target, on| target.char_is_signed = on),
    switch("-funsigned-char", |_, target, on| target.char_is_signed = !on),
    switch("-fforce-enable-int128", |_, target, on| target.has_int128 |= on),
    switch("-mms-bitfields", |_, target, on| target.has_microsoft_bit_fields = on),
    switch("-fpack-struct", |_, target, on| target.default_packing = on.then_some(1)),
    valued("-fpack-struct=", |reader, value| {
        let bytes = value.parse().ok().filter(|it| matches!(it, 1 | 2 | 4 | 8 | 16));
        let bad =
            || OptionsError(format!("`-fpack-struct=` takes 1, 2, 4, 8 or 16, not `{value}`"));
        let apply = |_: &mut Language, target: &mut Target, bytes| {
            target.default_packing = Some(bytes as u8)
        };
        reader.change(Change::Number(apply, bytes.ok_or_else(bad)?));
        Ok(())
    }),
    alone("-municode", |reader| reader.read_next(["-DUNICODE"])),
    alone("-mthreads", |reader| reader.read_next(["-D_MT"])),
    unsupported("-mint8 -miamcu -mlarge -m31", "selects a data model that it lacks"),
    unsupported(
        "-mstructure-size-boundary=32 -fsso-struct= -frandomize-layout-seed=
        -frandomize-layout-seed-file= -fapple-pragma-pack -fxl-pragma-pack",
        "changes how records are laid out",
    ),
    unsupported("-mfp16-format=alternative", "gives `__fp16` another range"),
    unsupported("-fleading-underscore", "changes every symbol's name"),
    unsupported(
        "-mtargetos= -mwatchos-version-min= -mwatchos-simulator-version-min=",
        "changes the system; name that with `--target=`",
    ),
    unsupported("-mrtd", "changes the calling convention in every function's type"),
    unsupported("-mzvector -fzvector -faltivec", "adds IBM's `vector` keyword"),
    Flag { prefix: "-m", spellings: "", effect: Effect::Machine },
];
