//! The instruction set extensions of x86, as `-march=` and `-mNAME` select them.

use rcfe_platform::Target;
use rcfe_platform::target::{Architecture, System};

use super::entries;

/// Each feature by the name in its macro, and after `=` the features that it needs.
const FEATURES: &str = "
    MMX= SSE= SSE2=SSE SSE3=SSE2 SSSE3=SSE3 SSE4_1=SSSE3 SSE4_2=SSE4_1,POPCNT,CRC32 SSE4A=SSE3
    AVX=SSE4_2,XSAVE AVX2=AVX FMA=AVX F16C=AVX FMA4=AVX,SSE4A XOP=FMA4 AVXVNNI=AVX2 AVXIFMA=AVX2
    AVX512F=AVX2,FMA,F16C AVX512BW=AVX512F AVX512CD=AVX512F AVX512DQ=AVX512F AVX512VL=AVX512F
    AVX512IFMA=AVX512F AVX512VNNI=AVX512F AVX512VPOPCNTDQ=AVX512F AVX512VP2INTERSECT=AVX512F
    AVX512VBMI=AVX512BW AVX512VBMI2=AVX512BW AVX512BITALG=AVX512BW AVX512BF16=AVX512BW
    AVX512FP16=AVX512BW AES=SSE2 PCLMUL=SSE2 SHA=SSE2 GFNI=SSE2 VAES=AES,AVX2 VPCLMULQDQ=PCLMUL,AVX
    XSAVE= XSAVEOPT=XSAVE XSAVEC=XSAVE XSAVES=XSAVE FXSR= POPCNT= CRC32= LZCNT= BMI= BMI2= TBM= ADX=
    MOVBE= RDRND= RDSEED= RDPID= RDPRU= FSGSBASE= INVPCID= PRFCHW= CLFLUSHOPT= CLWB= CLZERO= MWAITX=
    PKU= SGX= RTM= SHSTK= PCONFIG= WBNOINVD= MOVDIRI= MOVDIR64B= WAITPKG= SERIALIZE= PTWRITE=
    LAHF_SAHF= cx16=";

const K8: &str = "__k8 __k8__ __tune_k8__";
const CORE: &str = "__corei7 __corei7__ __tune_corei7__";

/// A processor's names, the processor that it extends, its further features, and its own macros.
const PROCESSORS: &[(&str, &str, &str, &str)] = &[
    ("i386 i486 i586 pentium", "", "", ""),
    ("i686 pentiumpro", "", "LAHF_SAHF", "__i686 __i686__ __pentiumpro __pentiumpro__ __tune_i686__ __tune_pentiumpro__"),
    ("pentium4", "i686", "MMX FXSR SSE2", "__pentium4 __pentium4__ __tune_pentium4__"),
    ("x86-64 k8 opteron athlon64", "", "MMX FXSR SSE2", K8),
    ("prescott yonah", "pentium4", "SSE3", "__nocona __nocona__ __tune_nocona__"),
    ("nocona", "x86-64", "SSE3 cx16", "__nocona __nocona__ __tune_nocona__"),
    ("core2", "nocona", "SSSE3 LAHF_SAHF", "__core2 __core2__ __tune_core2__"),
    ("penryn", "core2", "SSE4_1", "__core2 __core2__ __tune_core2__"),
    ("x86-64-v2", "core2", "SSE4_2", ""),
    ("x86-64-v3", "x86-64-v2", "AVX2 BMI BMI2 F16C FMA LZCNT MOVBE", ""),
    ("x86-64-v4", "x86-64-v3", "AVX512BW AVX512CD AVX512DQ AVX512VL", ""),
    ("nehalem corei7", "x86-64-v2", "", CORE),
    ("westmere", "nehalem", "PCLMUL", CORE),
    ("sandybridge corei7-avx", "westmere", "AVX XSAVEOPT", CORE),
    ("ivybridge core-avx-i", "sandybridge", "F16C FSGSBASE RDRND", CORE),
    ("haswell core-avx2", "ivybridge", "AVX2 BMI BMI2 FMA INVPCID LZCNT MOVBE", CORE),
    ("broadwell", "haswell", "ADX PRFCHW RDSEED", CORE),
    ("skylake", "broadwell", "AES CLFLUSHOPT XSAVEC XSAVES", CORE),
    ("skylake-avx512 skx", "skylake", "AVX512BW AVX512CD AVX512DQ AVX512VL CLWB PKU", CORE),
    ("cascadelake", "skylake-avx512", "AVX512VNNI", CORE),
    (
        "icelake-client icelake-server tigerlake rocketlake",
        "cascadelake",
        "AVX512BITALG AVX512IFMA AVX512VBMI AVX512VBMI2 AVX512VPOPCNTDQ GFNI RDPID SHA VAES VPCLMULQDQ",
        CORE,
    ),
    ("sapphirerapids emeraldrapids graniterapids", "icelake-server", "AVX512BF16 AVX512FP16 AVXVNNI", CORE),
    ("alderlake raptorlake meteorlake", "skylake", "AVXVNNI CLWB GFNI PKU RDPID SHA VAES VPCLMULQDQ", CORE),
    (
        "znver1",
        "x86-64-v3",
        "ADX AES CLFLUSHOPT CLZERO FSGSBASE MWAITX PCLMUL PRFCHW RDRND RDSEED SHA SSE4A XSAVEC XSAVEOPT XSAVES",
        "__znver1 __znver1__ __tune_znver1__",
    ),
    ("znver2", "znver1", "CLWB RDPID RDPRU WBNOINVD", "__znver2 __znver2__ __tune_znver2__"),
    ("znver3", "znver2", "INVPCID PKU VAES VPCLMULQDQ", "__znver3 __znver3__ __tune_znver3__"),
    (
        "znver4 znver5",
        "znver3",
        "AVX512BF16 AVX512BITALG AVX512CD AVX512DQ AVX512IFMA AVX512VBMI AVX512VBMI2 AVX512VL AVX512VNNI
        AVX512VPOPCNTDQ GFNI SHSTK",
        "__znver4 __znver4__ __tune_znver4__",
    ),
];

/// The level of x86-64 that this machine reaches, for `-march=native`.
fn native_processor() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    for (is_reached, processor) in [
        (is_x86_feature_detected!("avx512vbmi2"), "icelake-server"),
        (is_x86_feature_detected!("avx512vl"), "skylake-avx512"),
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("adx"), "skylake"),
        (is_x86_feature_detected!("avx2"), "haswell"),
        (is_x86_feature_detected!("sse4.2"), "nehalem"),
    ] {
        if is_reached {
            return processor;
        }
    }
    "x86-64"
}

#[derive(Default)]
pub(super) struct Features {
    enabled: Vec<&'static str>,
    pub(super) processor_macros: &'static str,
}

fn needs(feature: &str) -> impl Iterator<Item = &'static str> {
    let row = entries(FEATURES).find(|&(name, _)| name == feature);
    row.into_iter().flat_map(|(_, needs)| needs.split_terminator(','))
}

/// The feature that `-mNAME` turns on.
fn flag_feature(flag: &str) -> Option<&'static str> {
    let name = match flag {
        "sse4" => "sse4_2".into(),
        "sahf" => "lahf_sahf".into(),
        _ => flag.replace('.', "_"),
    };
    entries(FEATURES)
        .map(|(feature, _)| feature)
        .find(|feature| feature.eq_ignore_ascii_case(&name))
}

impl Features {
    pub(super) fn new(target: &Target, flags: &[String]) -> Self {
        let mut features = Self::default();
        let default = match (target.architecture, target.system) {
            (Architecture::X86_64, System::Darwin) => "core2",
            (Architecture::X86, System::Darwin) => "yonah",
            (Architecture::X86_64, _) => "x86-64",
            (Architecture::X86, _) => "i686",
            _ => return features,
        };
        let named = flags.iter().rev().find_map(|flag| flag.strip_prefix("-march="));
        let named = named.map(|name| if name == "native" { native_processor() } else { name });
        let macros = named.and_then(|name| features.add_processor(name));
        features.processor_macros =
            macros.or_else(|| features.add_processor(default)).unwrap_or("");
        for name in flags.iter().filter_map(|flag| flag.strip_prefix("-m")) {
            match name.strip_prefix("no-") {
                Some(name) => {
                    flag_feature(name).into_iter().for_each(|feature| features.disable(feature))
                }
                None => flag_feature(name).into_iter().for_each(|feature| features.enable(feature)),
            }
        }
        features
    }

    /// Enables a processor's features, and returns its macros.
    fn add_processor(&mut self, name: &str) -> Option<&'static str> {
        let is_named = |names: &str| names.split(' ').any(|known| known == name);
        let &(_, base, features, macros) = PROCESSORS.iter().find(|row| is_named(row.0))?;
        self.add_processor(base);
        features.split_ascii_whitespace().for_each(|feature| self.enable(feature));
        Some(macros)
    }

    fn enable(&mut self, feature: &'static str) {
        if !self.has(feature) {
            self.enabled.push(feature);
            needs(feature).for_each(|needed| self.enable(needed));
        }
    }

    fn disable(&mut self, feature: &str) {
        self.enabled.retain(|&enabled| enabled != feature);
        // These come with SSE4.2 and AVX by default, which work without them.
        if !matches!(feature, "POPCNT" | "CRC32" | "XSAVE") {
            while let Some(&user) =
                self.enabled.iter().find(|user| needs(user).any(|n| n == feature))
            {
                self.disable(user);
            }
        }
    }

    pub(super) fn has(&self, feature: &str) -> bool {
        self.enabled.contains(&feature)
    }
}
