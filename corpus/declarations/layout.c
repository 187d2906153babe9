// args: -std=gnu17 --target=i386-apple-darwin
#define LAYOUT(type, size, align) _Static_assert(sizeof(type) == size && _Alignof(type) == align, "")
struct crossing { char a; int b : 30; short c : 3; };
LAYOUT(struct crossing, 12, 4);
struct zero_width { char a; int : 0; char b; };
LAYOUT(struct zero_width, 5, 1);
struct __attribute__((packed)) packed { char a; int b : 30; int c __attribute__((aligned(2))); };
LAYOUT(struct packed, 10, 2);
struct __attribute__((ms_struct)) units { char a : 1; int b : 1; double c; };
LAYOUT(struct units, 16, 8);
#pragma pack(push, outer, 2)
#pragma pack(push, 1)
struct one { char a; int b; };
#pragma pack(pop, outer)
struct natural { char a; int b; };
LAYOUT(struct one, 5, 1);
LAYOUT(struct natural, 8, 4);
void inside(void) {
#pragma pack(2)
    struct two { char a; int b; };
#pragma pack()
    struct four { char a; int b; };
    LAYOUT(struct two, 6, 2);
    LAYOUT(struct four, 8, 4);
}
#pragma options align=mac68k
struct classic { char a; };
#pragma options align=reset
LAYOUT(struct classic, 2, 2);
#pragma ms_struct on
struct by_pragma { char a : 1; short b : 1; };
#pragma ms_struct off
LAYOUT(struct by_pragma, 4, 2);
#pragma pack(3) // expect: warning ignored-pragmas
#pragma pack(pop) // expect: warning ignored-pragmas
enum __attribute__((aligned(8))) roomy { ROOMY };
struct holds_roomy { char a; enum roomy b; };
LAYOUT(struct holds_roomy, 16, 8);
typedef _Bool flags __attribute__((ext_vector_type(12)));
LAYOUT(flags, 2, 2);
