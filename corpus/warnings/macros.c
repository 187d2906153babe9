// args: -Wunused-macros
#define USED 1
#define UNUSED 1 // expect: warning unused-macros
#define TESTED
#define ASKED
#define INNER 1 // expect: warning unused-macros
#define OUTER INNER // expect: warning unused-macros
#define NAMED(x) x // expect: warning unused-macros
#define DROPPED 1 // expect: warning unused-macros
#undef DROPPED
#define TWICE 1 // expect: warning unused-macros
#define TWICE 1
#define ONLY_SKIPPED 1 // expect: warning unused-macros
#define HAS_IT defined(IT)
#define HAS(x) defined(IT)
#define STRING(x) #x // expect: warning unused-macros
#ifdef TESTED
#endif
#if defined ASKED && HAS_IT // expect: warning expansion-to-defined
#endif
#if HAS(1)
int skipped = ONLY_SKIPPED;
#elsif 1 // expect: warning unknown-directives
#frobnicate
#endif
int NAMED = USED + TWICE;
