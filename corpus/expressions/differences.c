// args: -std=gnu17 -Wno-unused-value
// Where rcfe differs from clang on purpose; docs/expressions.md lists the reasons.
typedef int ints __attribute__((vector_size(16)));
void differences(int *_Atomic shared, ints lanes, _Complex float z) {
    shared += 1;
    lanes + z; // expect: warning vector-conversion
}
