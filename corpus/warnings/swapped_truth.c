// args:
void mix(_Bool clamps, float weight);
void calls(_Bool clamps, float weight) {
    mix(clamps, weight);
    mix(weight, weight);
    mix(clamps, clamps);
    mix(weight, clamps); // expect: warning implicit-conversion-floating-point-to-bool
}
