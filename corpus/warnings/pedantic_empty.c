// args: -pedantic
// expect somewhere: warning empty-translation-unit
#define NOTHING
