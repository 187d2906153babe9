// args:
void choose(int n) {
    switch (3) { case 1: break; } // expect: warning unmatched-constant-switch
    switch (3) { case 3: break; }
    switch (3) { case 1 ... 5: break; }
    switch (3) { case 1: default: break; }
    switch (n) { case 1: break; }
}
