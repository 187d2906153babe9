// args: --target=powerpc64le-linux-gnu -ffreestanding
#include <altivec.h>
#include <stdbool.h>

vector float larger(vector float a, const float *p, int vector, bool pixel) {
    __vector float b = vec_xl(0, p);
    vector bool int is_less = vec_cmplt(a, b);
    vector pixel colours = (vector pixel)vec_splat_u16(1);
    _Static_assert(sizeof(__vector __bool char) == 16 && sizeof colours[0] == 2, "");
    vec_add(a, is_less); // expect: error
    return vector && pixel ? vec_sel(a, b, is_less) : (vector float){ 1, 2, 3, 4 };
}
