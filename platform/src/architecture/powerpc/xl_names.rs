//! The names that IBM's XL compiler has for builtins. Each is a macro.

use crate::macros::Macros;

/// The prefix of the macros, the prefix of their values, and the stems.
const FAMILIES: [(&str, &str, &str); 4] = [
    (
        "__",
        "__builtin_ppc_",
        "eieio iospace_eieio isync lwsync iospace_lwsync sync iospace_sync fence
        dcbfl dcbflp dcbst dcbt dcbtt dcbtst dcbtstt dcbz icbt alignx
        compare_and_swap compare_and_swaplp fetch_and_add fetch_and_addlp fetch_and_and fetch_and_andlp
        fetch_and_or fetch_and_orlp fetch_and_swap fetch_and_swaplp
        lbarx lharx lwarx ldarx stbcx sthcx stwcx stdcx stfiw load2r load4r load8r store2r store4r store8r
        addex addg6s cbcdtd cdtbcd cmpb cmpeqb cmprb setb maddhd maddhdu maddld mulhd mulhdu mulhw mulhwu
        popcntb poppar4 poppar8 rdlam rldimi rlwimi rlwnm
        fcfid fcfud fctid fctidz fctiw fctiwz fctudz fctuwz fmsub fmsubs fnabs fnabss fnmadd fnmadds
        fnmsub fnmsubs fre fres fric frim frims frin frins frip frips friz frizs frsqrte frsqrtes fsel
        fsels fsqrt fsqrts swdiv swdivs swdiv_nochk swdivs_nochk
        compare_exp_eq compare_exp_gt compare_exp_lt compare_exp_uo extract_exp extract_sig insert_exp
        test_data_class mfmsr mtmsr mfspr mtspr mftbu mtfsb0 mtfsb1 mtfsf mtfsfi tdw tw trap trapd",
    ),
    (
        "__builtin_",
        "__builtin_ppc_",
        "maxfe maxfl maxfs minfe minfl minfs mffs mffsl mtfsf set_fpscr_rn bcdcopysign bcdsetsign
        national2packed packed2national packed2zoned zoned2packed",
    ),
    (
        "__",
        "__builtin_",
        "abs labs llabs alloca bpermd darn darn_32 darn_raw dcbf divde divdeu divwe divweu readflm
        setflm setrnd",
    ),
    (
        "__",
        "__builtin_altivec_crypto_",
        "vcipher vcipherlast vncipher vncipherlast vpermxor vpmsumb vpmsumh vpmsumw vpmsumd",
    ),
];

const RENAMED: &str = "
    __bcopy=bcopy __cmplx=__builtin_complex __cmplxf=__builtin_complex __cmplxl=__builtin_complex
    __cntlz4=__builtin_clz __cntlz8=__builtin_clzll __cnttz4=__builtin_ctz __cnttz8=__builtin_ctzll
    __popcnt4=__builtin_popcount __popcnt8=__builtin_popcountll __fmadd=__builtin_fma
    __fmadds=__builtin_fmaf __rotatel4=__builtin_rotateleft32 __rotatel8=__builtin_rotateleft64";

pub(super) fn define(macros: &mut Macros<'_>) {
    macros.add(RENAMED);
    for (prefix, builtin, stems) in FAMILIES {
        for stem in stems.split_ascii_whitespace() {
            macros.define(format!("{prefix}{stem}"), format_args!("{builtin}{stem}"));
        }
    }
}
