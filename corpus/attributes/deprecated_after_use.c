// args: -std=gnu17
// A typedef name shares the fate of its tag, even when it was used before the tag was deprecated.

typedef struct node node_t;
node_t *first;
const node_t *second;

struct __attribute__((deprecated)) node {
    int value;
};

node_t *third; // expect: warning deprecated-declarations
const node_t *fourth; // expect: warning deprecated-declarations

typedef int old_t __attribute__((deprecated));
old_t fifth; // expect: warning deprecated-declarations
old_t sixth; // expect: warning deprecated-declarations
