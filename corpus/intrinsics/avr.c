// args: --target=avr -mmcu=atmega2560
const __flash char greeting[] = "hello";
const __flash1 int far[] = { 1, 2 };

char first(const __flash char *text) {
    __builtin_avr_cli();
    __builtin_avr_delay_cycles(100000);
    const char *in_ram = text; // expect: error
    return __builtin_avr_swap(*text) + far[1];
}
