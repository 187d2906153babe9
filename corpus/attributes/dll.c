// args: --target=x86_64-pc-windows-msvc
__declspec(dllimport) void dropped(void);
void dropped(void); // expect: warning inconsistent-dllimport
void dropped(void);
__declspec(dllimport) int defined;
int defined = 1; // expect: warning inconsistent-dllimport
__declspec(dllimport) void kept(void);
__declspec(dllimport) void kept(void);
void caller(void) { void kept(void); }
__declspec(dllimport) void inlined(void);
inline void inlined(void) {}
__declspec(dllexport) void exported(void);
void exported(void) {}

void late(void);
__declspec(dllexport) void late(void) {} // expect: warning dll-attribute-on-redeclaration
void called(void);
extern int read;
int user(void) { called(); return read; }
__declspec(dllimport) void called(void); // expect: warning dll-attribute-on-redeclaration
__declspec(dllimport) extern int read; // expect: error
