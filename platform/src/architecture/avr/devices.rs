//! The values of `-mmcu=`: each family, and then its devices.

use crate::features::{Processor, processor};

pub(super) const DEVICES: &[Processor] = &[
    processor(
        "avr2 at90s2313 at90s2323 at90s2333 at90s2343 at90s4414 at90s4433 at90s4434 at90s8515 at90s8535
        at90c8534 attiny22 attiny26",
        "",
        "lpm",
        "__AVR_ARCH__=2",
    ),
    processor(
        "avr25 ata5272 ata6616c attiny13 attiny13a attiny24 attiny24a attiny25 attiny43u attiny44
        attiny44a attiny45 attiny48 attiny84 attiny84a attiny85 attiny87 attiny88 attiny261 attiny261a
        attiny441 attiny461 attiny461a attiny828 attiny841 attiny861 attiny861a attiny2313 attiny2313a
        attiny4313",
        "",
        "movw",
        "__AVR_ARCH__=25",
    ),
    processor("avr3 at43usb355 at76c711", "", "jmpcall", "__AVR_ARCH__=3"),
    processor("avr31 at43usb320 atmega103", "", "elpm", "__AVR_ARCH__=31"),
    processor(
        "avr35 at90usb82 at90usb162 ata5505 ata6617c atmega8u2 atmega16u2 atmega32u2 attiny167 attiny1634",
        "",
        "movw jmpcall",
        "__AVR_ARCH__=35",
    ),
    processor(
        "avr4 at90pwm1 at90pwm2 at90pwm2b at90pwm3 at90pwm3b at90pwm81 ata6285 ata6286 ata6289 atmega8
        atmega8a atmega8hva atmega48 atmega48a atmega48p atmega48pa atmega48pb atmega88 atmega88a
        atmega88p atmega88pa atmega88pb atmega8515 atmega8535",
        "",
        "mul",
        "__AVR_ARCH__=4",
    ),
    processor(
        "avr5 at90can32 at90can64 at90pwm161 at90pwm216 at90pwm316 at90usb646 at90usb647 atmega16
        atmega16a atmega16hva atmega16hvb atmega16m1 atmega16u4 atmega32 atmega32a atmega32c1
        atmega32hvb atmega32m1 atmega32u4 atmega32u6 atmega64 atmega64a atmega64c1 atmega64m1
        atmega64rfr2 atmega161 atmega162 atmega163 atmega164a atmega164p atmega164pa atmega165
        atmega165a atmega165p atmega165pa atmega168 atmega168a atmega168p atmega168pa atmega168pb
        atmega169 atmega169a atmega169p atmega169pa atmega323 atmega324a atmega324p atmega324pa
        atmega324pb atmega325 atmega325a atmega325p atmega325pa atmega328 atmega328p atmega328pb
        atmega329 atmega329a atmega329p atmega329pa atmega406 atmega640 atmega644 atmega644a
        atmega644p atmega644pa atmega644rfr2 atmega645 atmega645a atmega645p atmega649 atmega649a
        atmega649p atmega3250 atmega3250a atmega3250p atmega3250pa atmega3290 atmega3290a atmega3290p
        atmega3290pa atmega6450 atmega6450a atmega6450p atmega6490 atmega6490a atmega6490p",
        "",
        "mul jmpcall",
        "__AVR_ARCH__=5",
    ),
    processor(
        "avr51 at90can128 at90usb1286 at90usb1287 atmega128 atmega128a atmega128rfa1 atmega128rfr2
        atmega1280 atmega1281 atmega1284 atmega1284p atmega1284rfr2",
        "avr5",
        "elpmx",
        "__AVR_ARCH__=51",
    ),
    processor("avr6 atmega256rfr2 atmega2560 atmega2561 atmega2564rfr2", "avr5", "eijmpcall", "__AVR_ARCH__=6"),
    processor(
        "avrtiny attiny4 attiny5 attiny9 attiny10 attiny20 attiny40 attiny102 attiny104",
        "",
        "",
        "__AVR_ARCH__=100 __AVR_TINY__",
    ),
    processor(
        "avrxmega2 atxmega8e5 atxmega16a4 atxmega16a4u atxmega16c4 atxmega16d4 atxmega16e5 atxmega32a4
        atxmega32a4u atxmega32c3 atxmega32c4 atxmega32d3 atxmega32d4 atxmega32e5 avr64da28 avr64da32
        avr64da48 avr64da64 avr64db28 avr64db32 avr64db48 avr64db64 avr64dd14 avr64dd20 avr64dd28
        avr64dd32 avr64du28 avr64du32 avr64ea28 avr64ea32 avr64ea48",
        "avr51",
        "",
        "__AVR_ARCH__=102",
    ),
    processor(
        "avrxmega3 atmega808 atmega809 atmega1608 atmega1609 atmega3208 atmega3209 atmega4808 atmega4809
        attiny202 attiny204 attiny212 attiny214 attiny402 attiny404 attiny406 attiny412 attiny414
        attiny416 attiny417 attiny424 attiny426 attiny427 attiny804 attiny806 attiny807 attiny814
        attiny816 attiny817 attiny824 attiny826 attiny827 attiny1604 attiny1606 attiny1607 attiny1614
        attiny1616 attiny1617 attiny1624 attiny1626 attiny1627 attiny3216 attiny3217 attiny3224
        attiny3226 attiny3227 avr16dd14 avr16dd20 avr16dd28 avr16dd32 avr32da28 avr32da32 avr32da48
        avr32db28 avr32db32 avr32db48 avr32dd14 avr32dd20 avr32dd28 avr32dd32",
        "avr5",
        "",
        "__AVR_ARCH__=103",
    ),
    processor(
        "avrxmega4 atxmega64a3 atxmega64a3u atxmega64a4u atxmega64b1 atxmega64b3 atxmega64c3 atxmega64d3
        atxmega64d4 avr128da28 avr128da32 avr128da48 avr128da64 avr128db28 avr128db32 avr128db48
        avr128db64",
        "avr51",
        "",
        "__AVR_ARCH__=104",
    ),
    processor("avrxmega5 atxmega64a1 atxmega64a1u", "avr51", "", "__AVR_ARCH__=105"),
    processor(
        "avrxmega6 atxmega128a3 atxmega128a3u atxmega128b1 atxmega128b3 atxmega128c3 atxmega128d3
        atxmega128d4 atxmega192a3 atxmega192a3u atxmega192c3 atxmega192d3 atxmega256a3 atxmega256a3b
        atxmega256a3bu atxmega256a3u atxmega256c3 atxmega256d3 atxmega384c3 atxmega384d3",
        "avr6",
        "",
        "__AVR_ARCH__=106",
    ),
    processor("avrxmega7 atxmega128a1 atxmega128a1u atxmega128a4u", "avr51", "", "__AVR_ARCH__=107"),
];

/// The device as its macro spells it: `ATmega328P`. A family has no macro.
pub(super) fn macro_name(device: &str) -> Option<String> {
    let is_family = DEVICES.iter().any(|row| row.names.split(' ').next() == Some(device));
    let series = ["mega", "tiny", "xmega"]
        .into_iter()
        .find_map(|series| Some((series, device.strip_prefix("at")?.strip_prefix(series)?)));
    match series {
        Some((series, rest)) => Some(format!("AT{series}{}", rest.to_ascii_uppercase())),
        None => (!is_family && !device.is_empty()).then(|| device.to_ascii_uppercase()),
    }
}

/// How many banks of 64 KiB the program memory has. A large device has its size in its name.
pub(super) fn flash_banks(device: &str) -> u8 {
    let sizes = [("384 avrxmega6", 6), ("256 avr6", 4), ("192", 3), ("128 avr51 avrxmega7", 2)];
    let is_named =
        |part: &str| if part.starts_with("avr") { device == part } else { device.contains(part) };
    sizes.into_iter().find(|(parts, _)| parts.split(' ').any(is_named)).map_or(1, |row| row.1)
}
