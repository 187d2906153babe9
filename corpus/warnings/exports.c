// args: -Wall -Wmissing-prototypes -Wmissing-variable-declarations
void declared(void);
void declared(void) {}
void bare(void) {} // expect: warning missing-prototypes
void old();
void old(void) {} // expect: warning missing-prototypes
inline void inlined(void) {}
int main(void) { void local(void); return 0; }
void local(void) {} // expect: warning missing-prototypes
extern int known;
int known = 1;
int unknown = 1; // expect: warning missing-variable-declarations
int tentative; // expect: warning missing-variable-declarations
static int own;
static void never(void); // expect: warning undefined-internal
static void later(void);
static int measured(void); // expect: warning unneeded-internal-declaration
inline void elsewhere(void); // expect: warning undefined-inline
static int down(int n) { return n ? down(n - 1) : 0; } // expect: warning unneeded-internal-declaration
static int called(int n) { return n ? called(n - 1) : 0; }
static int table[4]; // expect: warning unneeded-internal-declaration
int use(void);
int use(void) { never(); later(); elsewhere(); return own + called(1) + sizeof table + sizeof measured(); }
static void later(void) {}
