//! Warnings about conversions between numbers, and the comparisons that make them.

rows! {
    "constant-conversion" On "conversion"
        "A constant doesn't fit where it is stored, and changes its value."
        "unsigned char c = 256;";
    "sign-compare" Off "extra"
        "An operand that can be negative is compared as unsigned, so -1 counts as the greatest value."
        "int f(int i, unsigned n) { return i < n; }";
    "conversion" Off ""
        "An implicit conversion may change a value, or an address space conversion is needless."
        ["-xcl -cl-std=CL2.0"] "kernel void k(global int *p) { *to_global(p) = 0; }";
}
