//! The flags of clang, GCC and their kin that change nothing that a front end for C sees.

use super::{Flag, alone, inert, inert_with_value, valued};

const DRIVER: &str = "
    -g* -pipe -p -pg -v -r -H -C -CC -### --verbose --help -shared -shared-* -static -static-*
    -rdynamic -pie -no-pie -nopie -nostdlib -nostdlib++ -nostdinc++ -nostartfiles -nodefaultlibs
    -nolibc -nogpulib -nogpuinc -save-temps -save-temps= --save-temps --coverage -coverage -emit-llvm
    -Qunused-arguments -Qn -Qy -R* -Xclang -Xpreprocessor --driver-mode= -canonical-prefixes -no-canonical-prefixes
    -integrated-as -no-integrated-as -specs= --specs= -stdlib= -rtlib= --rtlib= -unwindlib=
    --unwindlib= --gcc-toolchain= --gcc-install-dir= --ld-path= --rocm-path= --cuda-path=
    --no-sysroot-suffix --no-default-config --start-no-unused-arguments --end-no-unused-arguments
    --system-header-prefix= --no-system-header-prefix= -pass-exit-codes -dynamiclib -bundle
    -ipo -no-ipo -ip -ax* -qopt-* -qno-opt-* -qmkl -qmkl= -qopenmp-simd -diag-* -traceback
    --prefix= --oslib= --crt0= --printf= --scanf= -nodevicelib -nodevicespecs -multi-lib-config=
    -dA -dp -dP -time --analyze --compile --debug --pipe -no-cpp-precomp -nocudainc -nocudalib
    --offload-arch= --warning-suppression-mappings= -Xarch_host -disable-O0-optnone
    -disable-llvm-passes -disable-llvm-verifier -disable-free -no-opaque-pointers
    -enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang";

/// Those whose value is the next argument, or is joined to them.
const WITH_A_VALUE: &str = "
    -L -l -B -F -G -T -z -MJ -Xlinker -Xassembler -Xanalyzer -mllvm --param= --param -framework
    -iframework -imultilib -imultiarch -index-store-path --serialize-diagnostics -dumpbase-ext
    -dumpbase -dumpdir -aux-info -resource-dir -mthread-model
    -fp-model -specs --specs";

/// Those whose value is always the next argument. Several start like a flag with a joined value.
const BEFORE_A_VALUE: &str = "
    -e -u -load -add-plugin -plugin-arg-* -rpath -install_name -filelist -gcc-toolchain -cxx-isystem
    -stdlib++-isystem -iframeworkwithsysroot -ivfsoverlay -ivfsstatcache -index-unit-output-path
    -darwin-target-variant -fdebug-compilation-dir -ftrapv-handler -module-dependency-dir -mmlir
    -Xcuda-* -Xoffload-linker -Xopenmp-target -Xopenmp-target= -Xarch_device -Xarch_gfx* -Xarch_sm_*
    -igc_opts";

const OPTIMIZATION: &str = "
    aggressive-loop-optimizations align-functions align-functions= align-jumps align-jumps=
    align-labels align-labels= align-loops align-loops= allocation-dce allow-store-data-races
    auto-inc-dec auto-profile auto-profile= branch-count-reg branch-probabilities caller-saves
    code-hoisting combine-stack-adjustments compare-elim conserve-stack cprop-registers crossjumping
    cse-follow-jumps cse-skip-blocks dce defer-pop delayed-branch delete-dead-exceptions
    delete-null-pointer-checks devirtualize devirtualize-speculatively dse early-inlining
    expensive-optimizations experimental-isel experimental-new-pass-manager fat-lto-objects
    fine-grained-bitfield-accesses finite-loops forward-propagate function-cse gcse gcse-after-reload
    gcse-las gcse-lm gcse-sm global-isel graphite graphite-identity guess-branch-probability
    hoist-adjacent-loads if-conversion if-conversion2 indirect-inlining inline-atomics
    inline-functions-called-once inline-limit= inline-limit-* inline-max-stacksize=
    inline-small-functions inline-stringops ipa-* ira-* isolate-erroneous-paths-* ivopts jump-tables
    legacy-pass-manager lifetime-dse lifetime-dse= live-patching live-patching= live-range-shrinkage
    loop-* lra-remat lto lto= lto-* merge-all-constants merge-constants modulo-sched
    modulo-sched-allow-regmoves move-loop-invariants move-loop-stores omit-frame-pointer
    optimize-sibling-calls optimize-strlen partial-inlining peel-loops peephole peephole2
    pointer-tbaa predictive-commoning prefetch-loop-arrays printf-return-value ree rename-registers
    reorder-blocks reorder-blocks-algorithm= reorder-blocks-and-partition reorder-functions
    rerun-cse-after-loop reroll-loops sched-* sched2-* schedule-fusion schedule-insns schedule-insns2
    section-anchors sel-sched-* selective-scheduling selective-scheduling2 shrink-wrap
    shrink-wrap-separate simd-cost-model= slp-vectorize split-ivs-in-unroller split-loops
    split-lto-unit split-machine-functions split-paths split-wide-types ssa-backprop ssa-phiopt
    stack-reuse= stdarg-opt store-merging strength-reduce strict-aliasing strict-enums
    strict-float-cast-overflow strict-return strict-volatile-bitfields
    struct-path-tbaa thinlto-index= thread-jumps toplevel-reorder tracer tree-* unified-lto
    unit-at-a-time unroll-all-loops unroll-loops unsafe-loop-optimizations unswitch-loops
    use-linker-plugin variable-expansion-in-unroller veclib= vect-cost-model vect-cost-model=
    vectorize version-loops-for-strides virtual-function-elimination vpt web whole-program
    whole-program-vtables wrapv trapv trapv-handler= builtin-*
    bit-tests branch-target-load-optimize branch-target-load-optimize2 btr-bb-exclusive
    codegen-data-generate codegen-data-use convergent-functions devirtualize-at-ltrans force-addr
    limit-function-alignment optimize-register-move regmove rerun-loop-opt
    reschedule-modulo-scheduled-loops split-wide-types-early unconstrained-commons
    unroll-completely-grow-size auto-profile-accurate sample-profile-use-profi
    argument-alias argument-noalias argument-noalias-* assumptions avoid-store-forwarding
    escaping-block-tail-calls experimental-loop-fusion ext-dce fold-mem-offsets
    late-combine-instructions malloc-dce malloc-dce= optimize-crc see zee codegen-data-generate=
    codegen-data-use= thin-link-bitcode= thinlto-distributor= strict-bool";

const ARITHMETIC: &str = "
    complex-arithmetic= cx-fortran-rules cx-limited-range denormal-fp-math= denormal-fp-math-f32=
    excess-precision= float-store fp-contract= fp-exception-behavior= fp-int-builtin-inexact
    protect-parens rounding-math signaling-math signaling-nans cx-method=
    experimental-strict-floating-point limited-precision= permitted-flt-eval-methods=";

const OBJECT_CODE: &str = "
    addrsig asynchronous-unwind-tables auto-import autolink basic-block-address-map
    basic-block-sections= binutils-version= call-saved-* call-used-* common data-sections
    direct-access-external-data embed-bitcode embed-bitcode= embed-bitcode-marker emit-all-decls
    emulated-tls fixed-* function-sections gnu-unique ident integrated-as integrated-cc1
    integrated-objemitter keep-inline-dllexport keep-inline-functions keep-persistent-storage-variables
    keep-static-consts keep-static-functions max-type-align= non-call-exceptions pcc-struct-return plt
    reg-struct-return register-global-dtors-with-atexit semantic-interposition separate-named-sections
    split-stack tls-model= trampolines trampoline-impl= trap-function= unique-basic-block-section-names
    unique-internal-linkage-names unique-section-names unwind-tables use-cxa-atexit use-init-array
    use-ld= verbose-asm visibility= visibility-* zero-initialized-in-bss zero-init-padding-bits=
    signed-bitfields unsigned-bitfields strict-flex-arrays strict-flex-arrays= stack-protector-explicit
    rtlib-add-rpath application-extension apple-link-rtlib
    ms-hotpatch ms-omit-default-lib canon-prefix-map aapcs-bitfield-load aapcs-bitfield-width
    async-exceptions atomic-* dwarf-exceptions emit-compact-unwind-non-canonical emit-dwarf-unwind=
    ignore-exceptions inhibit-size-directive max-type-align ms-tls-guards ms-volatile
    partition-static-data-sections preserve-as-comments rtlib-defaultlib sync-libcalls
    unique-source-file-names unique-source-file-identifier= aarch64-jump-table-hardening
    android-pad-segment building-libgcc disable-block-signature-string embed-offload-object=
    experimental-call-graph-section extend-arguments= ms-secure-hotpatch-* symbol-partition=
    use-lipo= winx64-eh-unwindv2= writable-strings ptrauth-auth-traps ptrauth-elf-got";

const INSTRUMENTATION: &str = "
    analyzer analyzer-* bounds-check callgraph-info callgraph-info= condition-coverage coverage-*
    debug-* dwarf-directory-asm dwarf2-cfi-asm
    eliminate-unused-debug-symbols eliminate-unused-debug-types emit-struct-debug-* file-compilation-dir=
    file-prefix-map= file-reproducible force-dwarf-frame harden-* instrument-function-entry-bare
    instrument-functions instrument-functions-* jmc limit-debug-info macro-prefix-map= memory-profile
    memory-profile= merge-debug-strings min-function-alignment= patchable-function-entry= profile
    profile-* pseudo-probe-for-profiling random-seed= record-command-line record-gcc-switches
    sanitize-* asan-shadow-offset= split-dwarf-inlining stack-check stack-check= stack-clash-protection
    stack-limit stack-limit-* stack-size-section stack-usage standalone-debug test-coverage
    trivial-auto-var-init= trivial-auto-var-init-* var-tracking var-tracking-* xray-* zero-call-used-regs=
    extend-variable-liveness extend-variable-liveness= discard-value-names
    alloc-token-max= allow-runtime-check-skip-hot-cutoff= create-profile cyclomatic-complexity
    eliminate-dwarf2-dups experimental-sanitize-metadata* hardcfr-* memory-profile-use= random-seed
    strub= temporal-profile vtable-verify= warn-stack-size=";

const REPORTING: &str = "
    ansi-escape-codes caret-diagnostics caret-diagnostics-max-lines= color-diagnostics
    comment-block-commands= compare-debug constexpr-backtrace-limit= constexpr-depth= constexpr-steps=
    crash-diagnostics crash-diagnostics= crash-diagnostics-dir= deps-* diagnostics-* dump-*
    macro-backtrace-limit= mem-report message-length= opt-info opt-info-* optimization-record-*
    parse-all-comments pch-* proc-stat-report retain-comments-from-system-headers
    save-optimization-record save-optimization-record= show-* spell-checking spell-checking-limit=
    tabstop= time-report time-report= time-trace time-trace= time-trace-* track-macro-expansion
    track-macro-expansion= working-directory canonical-system-headers extended-identifiers
    directives-only
    use-line-directives depfile-entry= build-session-* double-square-bracket-attributes
    gnu-inline-asm openmp-simd openmp-extensions openmp-use-tls openmp-assume-* openmp-targets=
    allow-editor-placeholders apinotes apinotes-modules checking checking= large-source-files
    plugin= plugin-arg-* pass-plugin= report-bug safe-buffer-usage-suggestions temp-file
    time-report-* verify-intermediate-code compare-debug-second dbg-cnt= dbg-cnt-list driver-only
    disable-ipa-* disable-rtl-* disable-tree-* enable-ipa-* enable-rtl-* enable-tree-*
    experimental-new-constant-interpreter mem-report-wpa minimize-whitespace
    post-ipa-mem-report pre-ipa-mem-report preprocessed proc-stat-report=
    validate-ast-input-files-content openmp-cuda-* openmp-enable-irbuilder openmp-force-usm
    openmp-new-driver openmp-offload-mandatory openmp-target-* offload-*";

/// For C++ and Objective-C; builds pass them to every compiler alike.
const OTHER_LANGUAGES: &str = "
    abi-version= access-control aligned-allocation aligned-new char8_t check-new clang-abi-compat=
    concepts coroutines cxx-exceptions cxx-modules delayed-template-parsing elide-constructors
    enforce-eh-specs implicit-module-maps implicit-modules implicit-templates module-map-file=
    module-name= modules-* objc-* operator-names permissive rtti rtti-data sized-deallocation
    strict-vtable-pointers template-backtrace-limit= template-depth= template-depth-* threadsafe-statics
    weak constant-cfstrings modules assume-* c++-static-destructors complete-member-pointers
    cuda-* gpu-* hip-* elide-type experimental-library for-scope force-emit-vtables gnu-runtime
    next-runtime prebuilt-implicit-modules prebuilt-module-path= new-infallible c++-abi=
    c++-static-destructors= constant-string-class= coro-aligned-allocation fold-simple-inlines
    module-file= module-file-deps module-output module-output= new-alignment= nothrow-opt
    operator-arrow-depth= strict-modules-decluse system-module";

const INSTRUCTION_CHOICE: &str = "
    tune= asm= 80387 fp-ret-in-387 fancy-math-387 x87 ieee-fp fpmath= red-zone stackrealign
    stack-alignment= preferred-stack-boundary= incoming-stack-boundary= accumulate-outgoing-args
    push-args omit-leaf-frame-pointer prefer-vector-width= prefer-avx128 vzeroupper sse2avx recip
    recip= daz-ftz align-branch= align-branch-boundary= branches-within-32B-boundaries
    pad-max-prefix-size= align-data= align-stringops inline-all-stringops inline-stringops-dynamically
    stringop-strategy= avx256-split-unaligned-load avx256-split-unaligned-store evex512 gather scatter
    3dnow 3dnowa cld skip-rax-setup large-data-threshold= direct-extern-access
    retpoline retpoline-external-thunk indirect-branch= indirect-branch-register
    indirect-branch-cs-prefix function-return= harden-sls= lvi-cfi lvi-hardening seses
    speculative-load-hardening fentry nop-mcount record-mcount profile-kernel stack-arg-probe
    stack-probe-size= stack-protector-guard= stack-protector-guard-* tls-dialect= tls-direct-seg-refs
    tls-size= tp= long-calls longcall relax relax-all relax-pic-calls incremental-linker-compatible
    global-merge implicit-float outline outline-atomics fix-* mark-bti-property thumb-interwork apcs
    apcs-frame sched-prolog implicit-it= restrict-it frame-chain= execute-only pure-code
    slow-flash-data word-relocations pic-data-is-text-relative single-pic-base pic-register= movt
    neg-immediates fp16-format=ieee low-precision-* pc-relative-literal-loads save-restore
    small-data-limit= small-data-threshold= explicit-relocs riscv-attribute isa-spec= div fdiv plt
    shorten-memrefs call-prologues short-calls tiny-stack strict-X interrupts accumulate-args
    branch-cost= hwmult= gpopt local-sdata extern-sdata embedded-data xgot check-zero-division
    branch-likely compact-branches= ldc1-sdc1 shared backchain packed-stack secure-plt isel toc
    minimal-toc multiple string update regnames traceback= code-object-version= amdgpu-ieee tgsplit
    8bit-idiv android bionic bti-at-return-twice call-ms2sysv-xlogues cet-switch default-build-attributes
    fentry-name= fentry-section= fmv force-drap force-indirect-call fused-madd instrument-return=
    manual-endbr memcpy-strategy= memset-strategy= mitigate-rop move-max= store-max= needed pc32 pc64
    pc80 record-return relax-cmpxchg-loop reserve-frame-pointer-reg tune-ctrl= veclibabi=
    structure-size-boundary=8 constant-cfstrings
    console windows dll glibc uclibc musl linker-version= constructor-aliases exec-model=
    eabi= guard= crtdll= win32 nop-fun-dllimport oslib= printf-kind= libarch= sim ieee
    default-visibility-export-mapping= enable-experimental-extensions verbose-cost-dump";

/// The same, for one architecture each: x86, Arm, RISC-V, PowerPC, IBM Z, MIPS and LoongArch, AVR,
/// BPF and AMD's, and last Xtensa, for whose builds another target can stand in.
const ONE_ARCHITECTURE: &str = "
    align-functions= align-jumps= align-loops= amx-transpose apx-features= apx-inline-asm-use-gpr32
    dispatch-scheduler ibt intel-syntax lam= mpx noreturn-no-callee-saved-registers
    partial-vector-fp-math pcommit sseregparm stv unroll-only-small-loops use-unaligned-vector-move
    vect8-ret-in-mem

    apcs-stack-check asm-syntax-unified auto-it be32 be8 early-ra= fdpic fp16-format=none
    lr-for-calls-only override= poke-function-name sve-streaming-vector-bits= track-speculation
    vectorize-with-neon-double vectorize-with-neon-quad

    cf-branch-label-scheme= cm-popret cm-push-reverse csr-check disable-hardware-atomics inline-atomics
    inline-strcmp inline-strlen inline-strncmp rvv-max-lmul=

    bss-plt call-aixdesc call-sysv cmpb crbits float128-hardware fprnd invariant-function-descriptors
    mfcrf mfocrf paired-vector-memops pointers-to-nested-functions popcntb power8-fusion powerpc64
    privileged quad-memory-atomic readonly-in-sdata relocatable sched-epilog sdata sdata=
    aix-struct-return svr4-struct-return vrsave

    hotpatch= indirect-branch-table stack-guard= stack-size= unaligned-symbols warn-dynamicstack

    abs= annotate-tablejump eva fix4300 ginv indirect-jump= interlink-compressed interlink-mips16 llsc
    load-store-pairs loongson-mmi madd4 sym32 synci xpa

    absdata fract-convert-truncate gas-isr-prologues main-is-OS_task n-flash= rmw skip-bug sp8

    alu32 co-re xbpf amdgpu-precise-memory-op

    auto-litpools longcalls target-align text-section-literals";

pub(super) const FLAGS: &[Flag] = &[
    inert_with_value(BEFORE_A_VALUE),
    inert("", DRIVER),
    inert("-f", OPTIMIZATION),
    inert("-f", OBJECT_CODE),
    inert("-f", ARITHMETIC),
    inert("-f", INSTRUMENTATION),
    inert("-f", REPORTING),
    inert("-f", OTHER_LANGUAGES),
    inert("-m", INSTRUCTION_CHOICE),
    inert("-m", ONE_ARCHITECTURE),
    // GCC's takes no value.
    alone("-meabi", |reader| {
        reader.optional_value(|next| matches!(next, "default" | "gnu" | "4" | "5"));
    }),
    inert("", "-mno-eabi"),
    valued(WITH_A_VALUE, |_, _| Ok(())),
];
