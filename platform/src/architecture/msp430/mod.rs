//! Texas Instruments' MSP430.

use super::{Attributes, Description};
use crate::assembly::Assembly;
use crate::target::{IntegerType, MachineFlags, Target, VaList};

pub(super) static DESCRIPTION: Description = Description {
    name: "msp430",
    identify: |name| (name == "msp430").then_some((16, false)),
    configure,
    define_macros: |macros| macros.add("__MSP430__ MSP430"),
    options: "mcu cpu",
    assembly: Assembly { registers: "r0..15 pc sp sr cg", ..Assembly::ANY },
    attributes: &[Attributes::Msp430],
    ..Description::PLAIN
};

fn configure(target: &mut Target, flags: &MachineFlags) -> Result<(), String> {
    target.use_16_bits(2);
    (target.char_is_signed, target.va_list) = (false, VaList::CharPointer);
    target.sig_atomic_type = Some(IntegerType::Long);
    flags.choice("cpu", "msp430 msp430x msp430xv2")?;
    // A device changes nothing but the macro by which `msp430.h` finds its header.
    if let Some(device) = flags.value("mcu") {
        if !["msp430", "cc430", "rf430"].iter().any(|family| device.starts_with(family)) {
            return Err(format!("unknown processor `{device}`; use a name such as `msp430g2553`"));
        }
        target.define(format!("__{}__", device.to_ascii_uppercase().replace("430I", "430i")), 1);
    }
    Ok(())
}
