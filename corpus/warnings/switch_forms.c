// args: -std=c23 -Wswitch-default
enum side : int { LEFT, RIGHT };
enum level : int { LOW, HIGH };
void forms(int n, enum side side) {
    switch (n) { case 9 ... 1: default: break; } // expect: warning empty-case-range
    switch (n) { case 1 ... 1: default: break; }
    switch (n) { case 1: break; } // expect: warning switch-default
    switch (side) { case HIGH: default: break; } // expect: warning enum-compare-switch
    switch (side) { case RIGHT: default: break; }
}
