//! The values of `-march=` on x86.

use crate::features::{Processor, processor};

const CORE: &str = "__corei7 __corei7__ __tune_corei7__";
const NOCONA: &str = "__nocona __nocona__ __tune_nocona__";

#[rustfmt::skip]
pub(super) const PROCESSORS: &[Processor] = &[
    processor("x86-64", "", "64bit cx8 mmx fxsr sse2", "__k8 __k8__ __tune_k8__"),
    processor("x86-64-v2", "", "64bit cx16 mmx fxsr sahf sse4.2", ""),
    processor("x86-64-v3", "x86-64-v2", "avx2 bmi bmi2 f16c fma lzcnt movbe", ""),
    processor("x86-64-v4", "x86-64-v3", "avx512bw avx512cd avx512dq avx512vl", ""),

    processor("i386", "", "", "__tune_i386__"),
    processor("i486", "", "", "__i486 __i486__ __tune_i486__"),
    processor("winchip-c6", "i486", "cx8 mmx", ""),
    processor("winchip2 c3", "winchip-c6", "prfchw", ""),
    processor("i586 pentium lakemont", "", "cx8", "__i586 __i586__ __tune_i586__ __pentium __pentium__ __tune_pentium__"),
    processor("pentium-mmx", "i586", "mmx", "__i586 __i586__ __tune_i586__ __pentium __pentium__ __tune_pentium__ __pentium_mmx__ __tune_pentium_mmx__"),
    processor("i686 pentiumpro", "", "cx8", "__i686 __i686__ __tune_i686__ __pentiumpro __pentiumpro__ __tune_pentiumpro__"),
    processor("pentium2", "i686", "mmx fxsr", ""),
    processor("pentium3 pentium3m c3-2", "pentium2", "sse", ""),
    processor("pentium-m", "pentium3", "sse2", ""),
    processor("pentium4 pentium4m", "pentium-m", "", "__pentium4 __pentium4__ __tune_pentium4__"),
    processor("prescott yonah", "pentium4", "sse3", NOCONA),
    processor("nocona", "x86-64", "sse3 cx16", NOCONA),
    processor("core2", "nocona", "ssse3 sahf", "__core2 __core2__ __tune_core2__"),
    processor("penryn", "core2", "sse4.1", ""),

    processor("bonnell atom", "core2", "movbe", "__atom __atom__ __tune_atom__"),
    processor("silvermont slm", "bonnell", "sse4.2 pclmul prfchw rdrnd", "__slm __slm__ __tune_slm__"),
    processor("goldmont", "silvermont", "aes clflushopt fsgsbase rdseed sha xsavec xsaveopt xsaves", "__goldmont __goldmont__ __tune_goldmont__"),
    processor("goldmont-plus", "goldmont", "ptwrite rdpid sgx", "__goldmont_plus __goldmont_plus__ __tune_goldmont_plus__"),
    processor("tremont", "goldmont-plus", "clwb gfni", "__tremont __tremont__ __tune_tremont__"),

    processor("nehalem corei7", "x86-64-v2", "", CORE),
    processor("westmere", "nehalem", "pclmul", ""),
    processor("sandybridge corei7-avx", "westmere", "avx xsaveopt", ""),
    processor("ivybridge core-avx-i", "sandybridge", "f16c fsgsbase rdrnd", ""),
    processor("haswell core-avx2", "ivybridge", "avx2 bmi bmi2 fma invpcid lzcnt movbe", ""),
    processor("broadwell", "haswell", "adx prfchw rdseed", ""),
    processor("knl", "broadwell", "aes avx512cd", "__knl __knl__ __tune_knl__"),
    processor("knm", "knl", "avx512vpopcntdq", ""),
    processor("skylake", "broadwell", "aes clflushopt sgx xsavec xsaves", ""),
    processor("skylake-avx512 skx", "skylake", "avx512bw avx512cd avx512dq avx512vl clwb pku -sgx", ""),
    processor("cascadelake", "skx", "avx512vnni", ""),
    processor("cooperlake", "cascadelake", "avx512bf16", ""),
    processor("cannonlake", "skx", "avx512ifma avx512vbmi sgx sha -clwb", ""),
    processor("icelake-client", "cannonlake", "avx512bitalg avx512vbmi2 avx512vnni avx512vpopcntdq gfni rdpid vaes vpclmulqdq", ""),
    processor("rocketlake", "icelake-client", "-sgx", ""),
    processor("tigerlake", "icelake-client", "avx512vp2intersect clwb movdir64b movdiri shstk widekl", ""),
    processor("icelake-server", "icelake-client", "clwb pconfig wbnoinvd", ""),
    processor(
        "sapphirerapids emeraldrapids",
        "icelake-server",
        "amx-bf16 amx-int8 avx512bf16 avx512fp16 avxvnni cldemote enqcmd movdir64b movdiri ptwrite
        serialize shstk tsxldtrk uintr waitpkg",
        "",
    ),
    processor("graniterapids", "sapphirerapids", "amx-fp16 prefetchi", ""),
    processor("graniterapids-d", "graniterapids", "amx-complex", ""),
    processor(
        "diamondrapids",
        "graniterapids-d",
        "amx-avx512 amx-fp8 amx-movrs amx-tf32 apxf avxifma avxneconvert avxvnniint16 avxvnniint8
        cmpccxadd movrs sha512 sm3 sm4",
        "",
    ),
    processor(
        "alderlake raptorlake meteorlake gracemont",
        "skylake",
        "avxvnni clwb gfni hreset movdir64b movdiri pconfig pku ptwrite rdpid serialize sha shstk vaes
        vpclmulqdq waitpkg widekl",
        "",
    ),
    processor("arrowlake", "alderlake", "avxifma avxneconvert avxvnniint8 cmpccxadd enqcmd uintr", ""),
    processor("sierraforest grandridge", "arrowlake", "cldemote", ""),
    processor("arrowlake-s lunarlake", "arrowlake", "avxvnniint16 sha512 sm3 sm4", ""),
    processor("pantherlake wildcatlake", "lunarlake", "-kl", ""),
    processor("clearwaterforest", "pantherlake", "cldemote prefetchi usermsr", ""),
    processor("novalake", "pantherlake", "apxf avx10.2 movrs prefetchi", ""),

    processor("k6", "", "cx8 mmx", "__k6 __k6__ __tune_k6__"),
    processor("k6-2", "k6", "prfchw", "__k6 __k6__ __tune_k6__ __k6_2__ __tune_k6_2__"),
    processor("k6-3", "k6-2", "", "__k6 __k6__ __tune_k6__ __k6_3__ __tune_k6_3__"),
    processor("geode", "k6-2", "", "__geode __geode__ __tune_geode__"),
    processor("athlon athlon-tbird", "k6-2", "", "__athlon __athlon__ __tune_athlon__"),
    processor("athlon-xp athlon-mp athlon-4", "athlon", "fxsr sse", "__athlon __athlon__ __tune_athlon__ __athlon_sse__ __tune_athlon_sse__"),
    processor("k8 opteron athlon64 athlon-fx", "x86-64", "prfchw", ""),
    processor("k8-sse3 opteron-sse3 athlon64-sse3", "k8", "sse3", ""),
    processor("amdfam10 barcelona", "k8-sse3", "cx16 lzcnt popcnt sahf sse4a", "__amdfam10 __amdfam10__ __tune_amdfam10__"),
    processor("btver1", "amdfam10", "ssse3", "__btver1 __btver1__ __tune_btver1__"),
    processor("btver2", "btver1", "aes bmi f16c movbe pclmul xsaveopt", "__btver2 __btver2__ __tune_btver2__"),
    processor("bdver1", "btver1", "aes lwp pclmul xop", "__bdver1 __bdver1__ __tune_bdver1__"),
    processor("bdver2", "bdver1", "bmi f16c fma tbm", "__bdver2 __bdver2__ __tune_bdver2__"),
    processor("bdver3", "bdver2", "fsgsbase xsaveopt", "__bdver3 __bdver3__ __tune_bdver3__"),
    processor("bdver4", "bdver3", "avx2 bmi2 movbe mwaitx rdrnd", "__bdver4 __bdver4__ __tune_bdver4__"),
    processor(
        "znver1",
        "x86-64-v3",
        "adx aes clflushopt clzero fsgsbase mwaitx pclmul prfchw rdrnd rdseed sha sse4a xsavec xsaveopt xsaves",
        "__znver1 __znver1__ __tune_znver1__",
    ),
    processor("znver2", "znver1", "clwb rdpid rdpru wbnoinvd", "__znver2 __znver2__ __tune_znver2__"),
    processor("znver3", "znver2", "invpcid pku vaes vpclmulqdq", "__znver3 __znver3__ __tune_znver3__"),
    processor(
        "znver4",
        "znver3",
        "avx512bf16 avx512bitalg avx512cd avx512dq avx512ifma avx512vbmi avx512vbmi2 avx512vl avx512vnni
        avx512vpopcntdq gfni shstk",
        "__znver4 __znver4__ __tune_znver4__",
    ),
    processor("znver5", "znver4", "avx512vp2intersect avxvnni movdir64b movdiri prefetchi", "__znver5 __znver5__ __tune_znver5__"),
];

/// The processor that this machine comes nearest to, for `-march=native`.
pub(super) fn native() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    {
        let is_amd = is_x86_feature_detected!("sse4a");
        for (is_reached, processor) in [
            (is_amd && is_x86_feature_detected!("avx512vl"), "znver4"),
            (is_amd && is_x86_feature_detected!("vaes"), "znver3"),
            (is_amd && is_x86_feature_detected!("sha"), "znver1"),
            (is_x86_feature_detected!("avx512fp16"), "sapphirerapids"),
            (is_x86_feature_detected!("avx512vbmi2"), "icelake-server"),
            (is_x86_feature_detected!("avx512vnni"), "cascadelake"),
            (is_x86_feature_detected!("avx512vl"), "skylake-avx512"),
            (is_x86_feature_detected!("avxvnni"), "alderlake"),
            (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("adx"), "skylake"),
            (is_x86_feature_detected!("avx2"), "haswell"),
            (is_x86_feature_detected!("avx"), "sandybridge"),
            (is_x86_feature_detected!("sse4.2"), "nehalem"),
        ] {
            if is_reached {
                return processor;
            }
        }
    }
    "x86-64"
}
