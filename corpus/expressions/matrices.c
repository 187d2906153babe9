// args: -std=gnu17 -fenable-matrix -Wno-unused-value
typedef float wide __attribute__((matrix_type(2, 3)));
typedef float tall __attribute__((matrix_type(3, 2)));
typedef float square __attribute__((matrix_type(2, 2)));
typedef int whole __attribute__((matrix_type(2, 3)));
void matrices(wide w, tall t, square s, wide *many, int n) {
    s = w * t, w = w + w, w = 2 * w - 1, w /= 2, w[1][2] = many[0][n][0], (whole)w;
    w + t;
    w * w;
    2 / w;
    w = t;
    (tall)w;
    (float)w;
    w[0];
    w[2][0];
    w[0][1.0];
    &w[0][0];
}
