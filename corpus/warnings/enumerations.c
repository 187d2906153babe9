// args: -Wall -Wswitch-enum -Wcovered-switch-default -Wenum-conversion -Wanon-enum-enum-conversion
enum side { LEFT, RIGHT };
enum color { RED, GREEN, BLUE };
typedef enum { OFF, ON } power;
enum { LOOSE };
void take(enum side);
void switches(enum side s, enum color c, int n, _Bool b) {
    switch (c) { case RED: break; default: break; } // expect: warning switch-enum
    switch (c) { case RED ... BLUE: break; }
    switch (s) { case LEFT: case RIGHT: default: break; } // expect: warning covered-switch-default
    switch (s) { case LEFT: switch (n) { case 1: break; } } // expect: warning switch
    switch (s) { case RED: case GREEN: break; }
    switch (b) { case 1: break; } // expect: warning switch-bool
    switch (n > 1) { case 1: break; } // expect: warning switch-bool
    switch ((int)b) { case 1: break; }
    switch (n & 1) { case 1: break; }
}
int mixed(enum side s, enum color c, power p, int n) {
    take(c); // expect: warning implicit-enum-enum-cast
    take(RED); // expect: warning implicit-enum-enum-cast
    take(p); // expect: warning implicit-enum-enum-cast
    take(LOOSE);
    take(n);
    take((enum side)c);
    take(n ? LEFT : RIGHT);
    take(n ? RED : GREEN); // expect: warning implicit-enum-enum-cast
    n += s == c; // expect: warning enum-compare
    n += s == RED; // expect: warning enum-compare
    n += LEFT < RED; // expect: warning enum-compare
    n += s == LEFT;
    n += s == LOOSE; // expect: warning anon-enum-enum-conversion
    n += n ? s : c; // expect: warning enum-compare-conditional
    n += s + c; // expect: warning enum-enum-conversion
    n += LEFT | GREEN; // expect: warning enum-enum-conversion
    n += s << c;
    n += s * 1.5 > 1; // expect: warning enum-float-conversion
    n += s < 1.5; // expect: warning enum-float-conversion
    s = ON; // expect: warning implicit-enum-enum-cast
    return n;
}
