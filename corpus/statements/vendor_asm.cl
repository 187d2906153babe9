// args: -cl-std=CL1.2
// A SPIR device's compiler gives constraints their meaning, so any letters pass.
kernel void copy(global int *cells) {
    __asm__("mov %0, %1" : "=rw"(cells[0]) : "rw.u"(cells[1]));
    __asm__("mov %0, %2" : "=rw"(cells[0]) : "rw"(cells[1])); // expect: error
}
