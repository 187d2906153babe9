// args: -std=gnu17 --target=x86_64-linux-gnu
struct Point { int x, y; };
struct Shape { struct Point corners[2]; int : 3; char name[4]; union { int radius; float side; }; };
struct Packet { int size; char bytes[]; };
#define LENGTH(array) (sizeof(array) / sizeof *(array))

struct Shape elided[] = {1, 2, 3, 4, "abc", 5, 6};
_Static_assert(LENGTH(elided) == 2, "braces may be left out");
int continued[] = {[4] = 1, 2, [0] = 3};
_Static_assert(LENGTH(continued) == 6, "a list goes on after a designator");
struct Point ranged[] = {[2 ... 5].x = 1, 2, 3};
_Static_assert(LENGTH(ranged) == 7, "and after the last element of a range");
char text[] = {"four"};
_Static_assert(sizeof text == 5, "a string may be braced");
char exact[3] = "abc";
struct Shape anonymous = {.side = 1.5f, .corners[1].y = 2, "ab"};
struct Packet flexible = {2, {1, 2}};
int scalar = {1};
_Complex double parts = {1.0, 2.0};

struct Point excess = {1, 2, 3}; // expect: warning excess-initializers
char cut[2] = "abc"; // expect: warning excess-initializers
int twice[2] = {[0] = 1, [0] = 2}; // expect: warning initializer-overrides
struct Point misspelled = {.z = 1}; // expect: error
struct Point indexed = {[0] = 1}; // expect: error
int named[2] = {.x = 1}; // expect: error
int beyond[2] = {[2] = 1}; // expect: error
int negative[2] = {[-1] = 1}; // expect: error
int backwards[4] = {[3 ... 1] = 1}; // expect: error
int unbraced[2] = 1; // expect: error
int narrow[] = "text"; // expect: error
struct Point mistyped = {&scalar, 0}; // expect: error
struct Packet packets[1] = {1, 2}; // expect: error
void local(int n) {
    int varying[n] = {1}; // expect: error
    struct Packet automatic = {1, {2}}; // expect: error
    struct Packet empty = {1, {}};
    static struct Packet kept = {1, {2}};
    int zeroed[n] = {};
}
