//! Microchip's 8-bit AVR.

mod devices;
mod intrinsics;

use super::{Attributes, Description};
use crate::assembly::Assembly;
use crate::features::feature;
use crate::macros::Macros;
use crate::target::{FloatFormat, IntegerType, MachineFlags, Target};

pub(super) static DESCRIPTION: Description = Description {
    name: "avr",
    identify: |name| (name == "avr").then_some((16, false)),
    configure,
    define_macros,
    features: &[
        feature("lpm", "", "__flash=__attribute__((__address_space__(1)))"),
        feature("movw", "lpm", "__AVR_HAVE_MOVW__ __AVR_HAVE_LPMX__"),
        feature("mul", "movw", "__AVR_HAVE_MUL__"),
        feature("jmpcall", "lpm", "__AVR_HAVE_JMP_CALL__"),
        feature("elpm", "jmpcall", "__AVR_HAVE_ELPM__"),
        feature("elpmx", "elpm", "__AVR_HAVE_ELPMX__"),
        feature("eijmpcall", "elpmx", "__AVR_HAVE_EIJMP_EICALL__"),
    ],
    processors: devices::DEVICES,
    options: "mcu double long-double",
    assembly: Assembly {
        letters: Some(["abdelqtwxyzYZ", "Q", "GIJKLMNOPR", "C"]),
        registers: "r0..31 X Y Z SP SPL SPH __SP_L__ __SP_H__",
        ..Assembly::ANY
    },
    attributes: &[Attributes::Avr],
    bare_directories: "include avr/include usr/lib/avr/include",
    intrinsics: intrinsics::TABLES,
    ..Description::PLAIN
};

fn configure(target: &mut Target, flags: &MachineFlags) -> Result<(), String> {
    target.use_16_bits(1);
    (target.biggest_alignment, target.int16_type, target.sig_atomic_type) =
        (1, IntegerType::Int, None);
    if flags.choice("double", "32 64")? != Some("64") {
        target.double = target.float;
    }
    if flags.choice("long-double", "32 64")?.map_or(target.double.size == 4, |bits| bits == "32") {
        target.set_long_double(FloatFormat::Single, target.float);
    }
    flags.value("mcu").map_or(Ok(()), |device| target.select(device))
}

fn define_macros(macros: &mut Macros<'_>) {
    let device = &macros.target.processor;
    macros.add("__AVR __AVR__ AVR __GCC_CONSTRUCTIVE_SIZE=32 __GCC_DESTRUCTIVE_SIZE=32");
    macros.add_if(device.is_empty(), "__AVR_ARCH__=");
    macros.add_either(macros.has("eijmpcall"), "__AVR_3_BYTE_PC__", "__AVR_2_BYTE_PC__");
    if let Some(name) = devices::macro_name(device) {
        macros.define(format!("__AVR_{name}__"), 1);
    }
    for bank in (1..devices::flash_banks(device)).filter(|_| macros.target.has_feature("elpm")) {
        let attribute = format!("__attribute__((__address_space__({})))", bank + 1);
        macros.define(format!("__flash{bank}"), attribute);
    }
}
