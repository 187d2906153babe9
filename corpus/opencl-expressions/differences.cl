// args: -cl-std=CL1.2 -Wno-unused-value
// Where rcfe differs from clang on purpose; docs/expressions.md lists the reasons.
void differences(global void *untyped, local int *shared, event_t event, int n) {
    n ? untyped : shared; // expect: warning pointer-type-mismatch
    (float4)(shared); // expect: warning int-conversion
    (float4)(event); // expect: error
}
