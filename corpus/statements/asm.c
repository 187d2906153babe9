// args: -std=gnu17 --target=x86_64-linux-gnu
void operands(int n, const int fixed, long wide) {
    __asm__ volatile("add %1, %k0; %%" : "+r"(n) : "rm"(wide) : "cc", "memory", "rax", "xmm3", "st(1)", "r10");
    __asm__("mov %[in], %[out]" : [out] "=&a"(n), "=@ccz"(wide) : [in] "i"(4), "0"(n));
    __asm__("100% basic");
    __asm__ goto("jmp %l0; jmp %l[done]" : : : : done);
    __asm__("" : "r"(n)); // expect: error
    __asm__("" : : "=r"(n)); // expect: error
    __asm__("" : "=r"(n + 1)); // expect: error
    __asm__("" : "=r"(fixed)); // expect: error
    __asm__("" : : "m"(n + 1)); // expect: error
    __asm__("" : "=r"(n) : "1"(n)); // expect: error
    __asm__("%2" : "=r"(n)); // expect: error
    __asm__("%[other]" : [own] "=r"(n)); // expect: error
    __asm__("" : : : "register9"); // expect: error
    __asm__("" : "=r,m"(n) : "r"(1)); // expect: error
    __asm__("" : "=a"(n) : : "eax"); // expect: error
    __asm__("" : : "I"(100)); // expect: error
    __asm__("" : "=r"(n) : "0"(1.0f)); // expect: error
    struct { int flag : 1; } bits;
    __asm__("" : "=m"(bits.flag)); // expect: error
done:
    return;
}
