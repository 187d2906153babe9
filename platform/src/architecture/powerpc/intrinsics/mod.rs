//! AltiVec and VSX, whose functions have only overloaded names.
//!
//! A `vector bool` is the unsigned vector here, so a row with one is also for that.

use crate::intrinsics::operand::Kind;
use crate::intrinsics::{BUILT_IN, Definition, Form, Table};

pub(crate) static TABLES: &[&Table] = &[&ALTIVEC, &BUILTINS];

static ALTIVEC: Table = Table {
    text: include_str!("altivec.txt"),
    headers: &["altivec.h"],
    frame: ("vec_", "[]"),
    prefixes: &["vec_"],
    // Either operand may be the result of a comparison.
    variants: &[Form::PLAIN, Form('b', "", "uV, V"), Form('b', "", "V, uV")],
    spell: |operand, target| {
        let sign = if operand.element.kind == Kind::Signed { "signed " } else { "" };
        match operand.element.bits {
            128 if sign.is_empty() => Some("unsigned __int128 x1".into()),
            128 => Some("__int128 x1".into()),
            8 => Some(format!("{sign}{}", Table::spell_in_keywords(operand, target)?)),
            _ => Table::spell_in_keywords(operand, target),
        }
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
