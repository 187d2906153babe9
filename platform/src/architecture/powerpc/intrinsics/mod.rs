//! AltiVec and VSX, whose functions have only overloaded names.
//!
//! A `vector bool` is the unsigned vector here, so a row with one is also for that. In the names of
//! single instructions, `<E>` is the letter of the element's size, and `<K>` has its sign before that.

use crate::intrinsics::operand::{Kind, Shape};
use crate::intrinsics::{BUILT_IN, Definition, Form, Table};

pub(crate) static TABLES: &[&Table] = &[&ALTIVEC, &BUILTINS];

static ALTIVEC: Table = Table {
    text: concat!(include_str!("altivec.txt"), include_str!("instructions.txt")),
    headers: &["altivec.h"],
    frame: ("vec_", "[]"),
    prefixes: &["vec_", "v"],
    // Either operand may be the result of a comparison.
    variants: &[Form::PLAIN, Form('b', "", "uV, V"), Form('b', "", "V, uV")],
    spell: |operand, target| {
        let sign = if operand.element.kind == Kind::Signed { "signed " } else { "" };
        match operand.element.bits {
            128 => {
                let sign = if sign.is_empty() { "unsigned " } else { "" };
                let lanes = if operand.shape == Shape::Scalar { "" } else { " x1" };
                Some(format!("{sign}__int128{lanes}"))
            }
            8 => Some(format!("{sign}{}", Table::spell_in_keywords(operand, target)?)),
            _ => Table::spell_in_keywords(operand, target),
        }
    },
    suffix: |operand| match (operand.shape, operand.element.size_letter()) {
        (Shape::Vector, _) => operand.element.to_string(),
        (Shape::Scalar, letter) => letter.into(),
        (Shape::Mask, letter) if operand.element.kind == Kind::Signed => format!("s{letter}"),
        (Shape::Mask, letter) => format!("u{letter}"),
    },
    needs: |usage| usage.is_overload.then(|| usage.features.join("+")),
    ..Table::BUILTINS
};

static BUILTINS: Table = Table {
    text: "
[]
- - u64 ppc_get_timebase()
- - unsigned long ppc_mftb()
- - void ppc_{sync,lwsync,isync,eieio}()
- - double {readflm,ppc_mffs}()
- - double {setrnd,ppc_set_fpscr_rn}(int)
- - s64 {darn,darn_raw}()
- - int darn_32()
- - s64 bpermd(s64, s64)
- - void dcbf(const void*)
[crypto]
u64 - V crypto_v{cipher,ncipher}{,last}(V, V)
u64 - V crypto_vsbox(V)
u8 - V crypto_vpmsumb(V, V)
u16 - V crypto_vpmsumh(V, V)
u32 - V crypto_vpmsumw(V, V)
u64 - V crypto_vpmsumd(V, V)
u32 - V crypto_vshasigmaw(V, 0..1, 0..15)
u64 - V crypto_vshasigmad(V, 0..1, 0..15)
[power8-vector]
s32 - wV altivec_vmul{e,o}sw(V, V)
u32 - wV altivec_vmul{e,o}uw(V, V)
u64 - V altivec_crypto_vpmsumd(V, V)
",
    types: Some(|name, _| {
        (name == "__pixel").then(|| (BUILT_IN, Definition::Alias("unsigned short".into())))
    }),
    ..Table::BUILTINS
};
