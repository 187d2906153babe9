//! The macros that name the architecture and the operating system.

use rcfe_platform::target::{Architecture, System};

use super::Predefined;

const X86: &str = "
    __BITINT_MAXWIDTH__=8388608 __code_model_small__ __GCC_ASM_FLAG_OUTPUTS__ __NO_MATH_INLINES
    __REGISTER_PREFIX__= __SEG_FS __SEG_GS __seg_fs=__attribute__((address_space(257)))
    __seg_gs=__attribute__((address_space(256)))";

const ARM: &str = "
    __ARM_FP16_ARGS __ARM_FP16_FORMAT_IEEE __ARM_SIZEOF_MINIMAL_ENUM=4 __ARM_SIZEOF_WCHAR_T=4";

const AARCH64: &str = "
    __aarch64__ __AARCH64_CMODEL_SMALL__ __ARM_64BIT_STATE __ARM_ACLE=202420 __ARM_ARCH=8
    __ARM_ARCH_ISA_A64 __ARM_ARCH_PROFILE='A' __ARM_ALIGN_MAX_STACK_PWR=4 __ARM_PCS_AAPCS64
    __ARM_FEATURE_CLZ __ARM_FEATURE_DIRECTED_ROUNDING __ARM_FEATURE_DIV __ARM_FEATURE_FMA
    __ARM_FEATURE_IDIV __ARM_FEATURE_LDREX=0xF __ARM_FEATURE_NUMERIC_MAXMIN __ARM_FEATURE_UNALIGNED
    __ARM_FP=0xE __ARM_NEON __ARM_NEON_FP=0xE __FP_FAST_FMA __FP_FAST_FMAF
    __GCC_ASM_FLAG_OUTPUTS__ __GCC_DESTRUCTIVE_SIZE=256";

/// What a `+name` in `-march=armv8-a+name` adds. Apple's processors have them all.
const AARCH64_EXTENSIONS: [(&str, &str); 7] = [
    ("+crc", "__ARM_FEATURE_CRC32"),
    ("+crypto", "__ARM_FEATURE_CRYPTO __ARM_FEATURE_AES __ARM_FEATURE_SHA2"),
    ("+aes", "__ARM_FEATURE_AES"),
    ("+sha3", "__ARM_FEATURE_SHA2 __ARM_FEATURE_SHA3 __ARM_FEATURE_SHA512"),
    ("+lse", "__ARM_FEATURE_ATOMICS"),
    ("+dotprod", "__ARM_FEATURE_DOTPROD"),
    ("+fp16", "__ARM_FEATURE_FP16_SCALAR_ARITHMETIC __ARM_FEATURE_FP16_VECTOR_ARITHMETIC"),
];

const RISC_V: &str = "
    __riscv __riscv_arch_test __riscv_cmodel_medlow __riscv_misaligned_avoid __riscv_i=2001000
    __riscv_m=2000000 __riscv_mul __riscv_div __riscv_muldiv __riscv_zmmul=1000000
    __riscv_a=2001000 __riscv_atomic __riscv_zaamo=1000000 __riscv_zalrsc=1000000
    __riscv_c=2000000 __riscv_compressed __riscv_zca=1000000";

const RISC_V_FLOATING: &str = "
    __riscv_f=2002000 __riscv_d=2002000 __riscv_flen=64 __riscv_fdiv __riscv_fsqrt
    __riscv_float_abi_double __riscv_zcd=1000000 __riscv_zicsr=2000000";

const WASM: &str = "
    __wasm __wasm__ __wasm32 __wasm32__ __FLOAT128__ __NO_MATH_ERRNO__ __wasm_bulk_memory__
    __wasm_bulk_memory_opt__ __wasm_multivalue__ __wasm_mutable_globals__
    __wasm_nontrapping_fptoint__ __wasm_reference_types__ __wasm_sign_ext__";

const MIPS: &str = r#"
    __mips=32 __mips__ _mips __mips_isa_rev=2 __mips_o32 __mips_abicalls __mips_hard_float __mips_fpr=0
    _ABIO32 _MIPS_SIM=_ABIO32 _MIPS_ISA=_MIPS_ISA_MIPS32 _MIPS_ARCH="mips32r2" _MIPS_ARCH_MIPS32R2
    _MIPS_FPSET=16 _MIPS_SPFPSET=16 _MIPS_SZINT=32 _MIPS_SZLONG=32 _MIPS_SZPTR=32
    __REGISTER_PREFIX__= __PIC__ __pic__ __PIE__ __pie__"#;

const BPF: &str = "
    __bpf__ __BPF__ __BPF_CPU_VERSION__=3 __BPF_FEATURE_ADDR_SPACE_CAST __BPF_FEATURE_ALU32
    __BPF_FEATURE_ATOMIC_MEM_ORDERING __BPF_FEATURE_JMP32 __BPF_FEATURE_JMP_EXT __BPF_FEATURE_MAY_GOTO";

const LINUX: &str = "
    __linux __linux__ __gnu_linux__ __unix __unix__ __ELF__ __PIC__=2 __pic__=2 __PIE__=2 __pie__=2";

const DARWIN: &str = "
    __APPLE__ __APPLE_CC__=6000 __MACH__ __DYNAMIC__ __PIC__=2 __pic__=2 __NO_MATH_ERRNO__
    __STDC_NO_THREADS__ __USER_LABEL_PREFIX__=_ __REGISTER_PREFIX__=
    __ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__=110000 __ENVIRONMENT_OS_VERSION_MIN_REQUIRED__=110000
    __nonnull=_Nonnull __nullable=_Nullable __null_unspecified=_Null_unspecified
    __strong= __unsafe_unretained= __weak=__attribute__((objc_gc(weak)))
    TARGET_OS_MAC TARGET_OS_OSX TARGET_OS_IPHONE=0 TARGET_OS_IOS=0 TARGET_OS_TV=0 TARGET_OS_WATCH=0
    TARGET_OS_VISION=0 TARGET_OS_DRIVERKIT=0 TARGET_OS_MACCATALYST=0 TARGET_OS_UIKITFORMAC=0
    TARGET_OS_SIMULATOR=0 TARGET_IPHONE_SIMULATOR=0 TARGET_OS_EMBEDDED=0 TARGET_OS_NANO=0
    TARGET_OS_LINUX=0 TARGET_OS_UNIX=0 TARGET_OS_UEFI=0 TARGET_OS_WIN32=0 TARGET_OS_WINDOWS=0";

const WINDOWS: &str = "
    _WIN32 _MSC_VER=1933 _MSC_FULL_VER=193300000 _MSC_BUILD _MSC_EXTENSIONS _INTEGRAL_MAX_BITS=64
    _MSVC_EXECUTION_CHARACTER_SET=65001 _M_FP_CONTRACT _M_FP_PRECISE _CRT_USE_BUILTIN_OFFSETOF
    __STDC_NO_THREADS__";

impl Predefined<'_> {
    pub(super) fn add_platform(&mut self, flags: &[String]) {
        let target = self.target;
        self.add(match target.is_big_endian {
            true => "__BIG_ENDIAN__ __BYTE_ORDER__=__ORDER_BIG_ENDIAN__",
            false => "__LITTLE_ENDIAN__ __BYTE_ORDER__=__ORDER_LITTLE_ENDIAN__",
        });
        self.add(match (target.int.size, target.long.size, target.pointer.size) {
            (4, 8, 8) => "_LP64 __LP64__",
            (4, 4, 4) => "_ILP32 __ILP32__",
            _ => "",
        });
        self.add(match target.integer(target.wchar_type).size {
            2 => r#"__clang_wide_literal_encoding__="UTF-16""#,
            _ => r#"__clang_wide_literal_encoding__="UTF-32""#,
        });
        self.add_if(!target.char_is_signed, "__CHAR_UNSIGNED__");
        self.add_system();
        self.add_architecture(flags);
    }

    fn add_system(&mut self) {
        use Architecture::{AArch64, RiscV64, Wasm32, X86, X86_64};
        let architecture = self.target.architecture;
        match self.target.system {
            System::Linux => {
                self.add(LINUX);
                self.add_if(self.language.gnu, "linux unix");
                self.add_if(
                    matches!(architecture, X86 | X86_64 | AArch64 | RiscV64),
                    "__GCC_HAVE_DWARF2_CFI_ASM",
                );
            }
            System::Darwin => self.add(DARWIN),
            System::WindowsMsvc => {
                self.add(WINDOWS);
                self.add(match architecture {
                    X86_64 => "_WIN64 _M_X64=100 _M_AMD64=100 __PIC__=2 __pic__=2",
                    AArch64 => "_WIN64 _M_ARM64 __PIC__=2 __pic__=2",
                    X86 => "_M_IX86=600 _M_IX86_FP=0 __USER_LABEL_PREFIX__=_",
                    _ => "",
                });
            }
            System::None => self.add_if(architecture != Wasm32, "__ELF__"),
        }
    }

    fn add_architecture(&mut self, flags: &[String]) {
        let (target, is_gnu) = (self.target, self.language.gnu);
        // The list, and the names outside the reserved ones that GNU dialects add.
        let (list, gnu_list) = match target.architecture {
            Architecture::X86_64 => ("__x86_64 __x86_64__ __amd64 __amd64__", ""),
            Architecture::X86 => ("__i386 __i386__", "i386"),
            Architecture::AArch64 => (AARCH64, ""),
            Architecture::Arm => {
                ("__arm __arm__ __ARM_32BIT_STATE __ARM_ACLE=200 __ARM_EABI__", "")
            }
            Architecture::RiscV32 | Architecture::RiscV64 => (RISC_V, ""),
            Architecture::Wasm32 => (WASM, ""),
            Architecture::Spir => ("__SPIR __SPIR__ __SPIR32 __SPIR32__", "SPIR SPIR32"),
            Architecture::Spir64 => ("__SPIR __SPIR__ __SPIR64 __SPIR64__", "SPIR SPIR64"),
            Architecture::Avr => ("__AVR __AVR__ __AVR_2_BYTE_PC__ __AVR_ARCH__=", "AVR"),
            Architecture::Bpf => (BPF, ""),
            Architecture::Mips => (MIPS, "mips"),
            Architecture::Msp430 => ("__MSP430__ MSP430", ""),
        };
        self.add(list);
        self.add_if(is_gnu, gnu_list);
        match target.architecture {
            Architecture::X86 | Architecture::X86_64 => {
                self.add(X86);
                self.add(self.x86.processor_macros);
                self.add_if(target.has_float128, "__FLOAT128__ __SIZEOF_FLOAT128__=16");
                self.add_if(self.x86.has("SSE"), "__SSE_MATH__");
                self.add_if(self.x86.has("SSE2"), "__SSE2_MATH__");
            }
            Architecture::AArch64 => self.add_aarch64(flags),
            Architecture::Arm => self.add_arm(flags),
            Architecture::RiscV32 | Architecture::RiscV64 => {
                self.add(if target.pointer.size == 8 {
                    "__riscv_xlen=64"
                } else {
                    "__riscv_xlen=32"
                });
                self.add(if target.system == System::Linux {
                    RISC_V_FLOATING
                } else {
                    "__riscv_float_abi_soft"
                });
            }
            Architecture::Mips if target.is_big_endian => self.add("__MIPSEB __MIPSEB__ _MIPSEB"),
            Architecture::Mips => self.add("__MIPSEL __MIPSEL__ _MIPSEL"),
            _ => {}
        }
    }

    fn add_aarch64(&mut self, flags: &[String]) {
        let is_apple = self.target.system == System::Darwin;
        self.add(ARM);
        self.add(if self.target.is_big_endian {
            "__AARCH64EB__ __ARM_BIG_ENDIAN"
        } else {
            "__AARCH64EL__"
        });
        self.add_if(is_apple, "__arm64 __arm64__ __ARM64_ARCH_8__ __ARM_NEON__ __AARCH64_SIMD__");
        for (extension, list) in AARCH64_EXTENSIONS {
            self.add_if(is_apple || flags.iter().any(|flag| flag.contains(extension)), list);
        }
    }

    fn add_arm(&mut self, flags: &[String]) {
        let (target, version) = (self.target, self.target.arm_version);
        let is_microcontroller = version.contains('m');
        let has_flag = |prefix: &str| flags.iter().any(|flag| flag.starts_with(prefix));
        self.add(ARM);
        self.add("__APCS_32__ __ARM_PCS __VFP_FP__ __REGISTER_PREFIX__=");
        self.add(if target.is_big_endian { "__ARMEB__ __ARM_BIG_ENDIAN" } else { "__ARMEL__" });
        self.add(match version {
            "4" | "4t" => "__ARM_ARCH=4 __ARM_ARCH_4T__",
            "5" | "5t" | "5te" => "__ARM_ARCH=5 __ARM_ARCH_5TE__",
            "6m" => "__ARM_ARCH=6 __ARM_ARCH_6M__",
            "6" | "6k" | "6kz" => "__ARM_ARCH=6 __ARM_ARCH_6__",
            "7m" => "__ARM_ARCH=7 __ARM_ARCH_7M__",
            "7em" => "__ARM_ARCH=7 __ARM_ARCH_7EM__ __ARM_FEATURE_DSP __ARM_FEATURE_SIMD32",
            "7r" => "__ARM_ARCH=7 __ARM_ARCH_7R__ __ARM_ARCH_PROFILE='R'",
            "8r" => "__ARM_ARCH=8 __ARM_ARCH_8R__ __ARM_ARCH_PROFILE='R'",
            "8m.base" => "__ARM_ARCH=8 __ARM_ARCH_8M_BASE__ __ARM_FEATURE_CMSE",
            "8m.main" => "__ARM_ARCH=8 __ARM_ARCH_8M_MAIN__ __ARM_FEATURE_CMSE",
            "8.1m.main" => "__ARM_ARCH=8 __ARM_ARCH_8_1M_MAIN__ __ARM_FEATURE_CMSE",
            "8" | "8a" | "8l" => "__ARM_ARCH=8 __ARM_ARCH_8A__ __ARM_ARCH_PROFILE='A'",
            _ => "__ARM_ARCH=7 __ARM_ARCH_7A__ __ARM_ARCH_PROFILE='A'",
        });
        let has_thumb2 = version >= "7" && version != "8m.base";
        if has_thumb2 {
            self.add(
                "__ARM_ARCH_ISA_THUMB=2 __THUMB_INTERWORK__ __ARM_FEATURE_CLZ __ARM_FEATURE_QBIT",
            );
            self.add("__ARM_FEATURE_SAT __ARM_FEATURE_UNALIGNED __ARM_FEATURE_COPROC=0xf");
            self.add(match is_microcontroller {
                true => "__ARM_FEATURE_LDREX=0x7 __ARM_FEATURE_IDIV __ARM_ARCH_EXT_IDIV__",
                false => "__ARM_FEATURE_LDREX=0xf __ARM_FEATURE_DSP __ARM_FEATURE_SIMD32",
            });
        }
        self.add(if is_microcontroller { "__ARM_ARCH_PROFILE='M'" } else { "__ARM_ARCH_ISA_ARM" });
        if is_microcontroller || has_flag("-mthumb") {
            self.add(if has_thumb2 {
                "__thumb__ __THUMBEL__ __thumb2__"
            } else {
                "__thumb__ __THUMBEL__"
            });
        }
        self.add(match target.is_hard_float || has_flag("-mfloat-abi=hard") {
            true => "__ARM_PCS_VFP __ARM_FP=0xc __ARM_VFPV2__ __ARM_VFPV3__",
            false => "__SOFTFP__",
        });
        self.add_if(has_flag("-mfpu=neon"), "__ARM_NEON __ARM_NEON__ __ARM_NEON_FP=0x4");
    }
}
