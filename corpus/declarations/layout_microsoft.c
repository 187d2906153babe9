// args: -std=gnu17 --target=x86_64-windows-msvc
#define LAYOUT(type, size, align) _Static_assert(sizeof(type) == size && _Alignof(type) == align, "")
struct units { char a : 1; int b : 1; int c : 31; int d : 1; };
LAYOUT(struct units, 12, 4);
union bits { char a; int b : 1; };
LAYOUT(union bits, 4, 1);
struct empty {};
LAYOUT(struct empty, 4, 1);
struct required { int a __attribute__((aligned(16))); };
#pragma pack(1)
struct holds_required { char a; struct required b; };
#pragma pack()
LAYOUT(struct holds_required, 32, 16);
enum always_int { LARGE = 0x100000000 };
LAYOUT(enum always_int, 4, 4);
struct base { int a; };
struct derived { struct base; int b; }; // expect: warning microsoft-anon-tag
LAYOUT(struct derived, 8, 4);
