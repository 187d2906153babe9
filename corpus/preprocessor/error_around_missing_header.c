// args: -Wall
// What the rest of the unit might have settled is not reported.
static void later(void);
struct open tentative;
int first = 1 2; // expect: error
int table(void) {
    int used_below;
    goto below;
    undeclared = 1; // expect: error
    int values[] = {1, also_undeclared, // expect: error
#include "absent.h" // expect: error
    };
below:
    return never_read;
}
