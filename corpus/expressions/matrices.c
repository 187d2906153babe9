// args: -std=gnu17 -fenable-matrix -Wno-unused-value
typedef float wide __attribute__((matrix_type(2, 3)));
typedef float tall __attribute__((matrix_type(3, 2)));
typedef float square __attribute__((matrix_type(2, 2)));
typedef int whole __attribute__((matrix_type(2, 3)));
void matrices(wide w, tall t, square s, wide *many, int n) {
    s = w * t, w = w + w, w = 2 * w - 1, w /= 2, w[1][2] = many[0][n][0], (whole)w;
    w + t; // expect: error
    w * w; // expect: error
    2 / w; // expect: error
    w = t; // expect: error
    (tall)w; // expect: error
    (float)w; // expect: error
    w[0]; // expect: error
    w[2][0]; // expect: error
    w[0][1.0]; // expect: error
    &w[0][0]; // expect: error
}
