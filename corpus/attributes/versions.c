// args: --target=x86_64-linux-gnu -Wall
#define TARGET(list) __attribute__((target(list)))
#define SPECIFIC(name) __attribute__((cpu_specific(name)))
TARGET("default") static int speed(void) { return 0; }
TARGET("avx") static int speed(void) { return 1; }
TARGET("sse4.2") static int speed(void) { return 2; }
int use(void) { return speed(); }

TARGET("default") int twice(void) { return 0; }
TARGET("avx") int twice(void) { return 1; }
TARGET("default") int twice(void) { return 2; } // expect: error
TARGET("avx") int twice(void) { return 3; } // expect: error
TARGET("sse4.2") long twice(void) { return 4; } // expect: error
int twice(void); // expect: error

TARGET("avx") int lacking(void);
TARGET("avx2") int lacking(void);
int call(void) { return lacking(); } // expect: error

TARGET("avx") int single(void);
int single(void) { return 0; }
int late(void);
TARGET("avx") int late(void) { return 0; }
TARGET("default") int late(void) { return single(); }

__attribute__((target_clones("avx", "default"))) int cloned(void) { return 0; }
int cloned(void);
TARGET("sse2") int cloned(void) { return 0; } // expect: error
SPECIFIC(atom) int tuned(void) { return 0; }
SPECIFIC(ivybridge) int tuned(void) { return 1; }
SPECIFIC(atom) int tuned(void) { return 2; } // expect: error
