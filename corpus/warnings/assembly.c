// args: --target=aarch64-linux-gnu -Wno-error=invalid-gnu-asm-cast
void operands(int narrow, long wide, float weight) {
    __asm__("neg %0, %0" : "+r"(narrow)); // expect: warning asm-operand-widths
    __asm__("mov %0, %[in]" : "=r"(wide) : [in] "r"(narrow)); // expect: warning asm-operand-widths
    __asm__("neg %w0, %w0" : "+r"(narrow));
    __asm__("neg %0, %0" : "+r"(wide));
    __asm__("ldr %s0, %1" : "=w"(weight) : "m"(narrow));
    __asm__("" : "=r"((unsigned)narrow)); // expect: warning invalid-gnu-asm-cast
    __asm__("" : "=r"(narrow + 1)); // expect: error
}
