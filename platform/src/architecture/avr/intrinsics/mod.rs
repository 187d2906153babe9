//! The builtins that avr-libc calls.

use crate::intrinsics::Table;

pub(crate) static TABLES: &[&Table] = &[&Table {
    text: "
[]
- - void {nop,sei,cli,sleep,wdr}()
- - u8 swap(u8)
- - u16 fmul(u8, u8)
- - int fmuls(signed char, signed char)
- - int fmulsu(signed char, u8)
- - void delay_cycles(u32)
- - void nops(u16=..)
- - u8 insert_bits(u32=.., u8, u8)
- - signed char flash_segment(const void*)
",
    frame: ("__builtin_avr_", ""),
    prefixes: &["builtin_", "avr_"],
    ..Table::BUILTINS
}];
