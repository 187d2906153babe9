// args: -std=gnu17 --target=x86_64-linux-gnu
enum Tone { LOW, MIDDLE, HIGH };
void valid(enum Tone tone, unsigned char byte) {
    switch (tone) { case LOW: case HIGH: break; } // expect: warning switch
    switch (tone) { case LOW: default: break; }
    switch (tone) { case LOW ... HIGH: break; }
    switch (tone) { case 7: default: break; } // expect: warning switch
    switch (byte) { case 256: break; } // expect: warning switch
}
int pick(enum Tone tone, float level, int n) {
    switch (level) { default: break; } // expect: error
    switch (tone) { case LOW: break; }
    switch (n) {
    case 1 ... 5: case 4: // expect: error
    case 9:
    case 3 * 3: // expect: error
    case n: // expect: error
    case 1.5: // expect: error
    default:
    default: // expect: error
        break;
    }
    return 0;
}
