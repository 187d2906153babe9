// args: -Wanalysis-limit -Wno-undefined-function
kernel void too_few(global int *out) {
    int parts[4];
    for (int i = 0; i < 3; i++) parts[i] = i;
    out[get_global_id(0)] = parts[3]; // expect: warning uninitialized-element
}
kernel void enough(global int *out) {
    int parts[4];
    for (int i = 0; i < 4; i++) parts[i] = i;
    out[get_global_id(0)] = parts[3];
}
void elsewhere(global int *p);
kernel void opaque(global int *p) { elsewhere(p); } // expect: warning analysis-limit
