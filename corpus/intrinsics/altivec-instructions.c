// args: --target=powerpc64le-linux-gnu -mcpu=power10 -ffreestanding
#include <altivec.h>

unsigned signs(const short *p, vector unsigned short count) {
    vector short shifted = vec_vslh(vec_lvx(0, p), count);
    vector unsigned char packed = vec_vpkshus(vec_vaddshs(shifted, shifted), shifted);
    return vec_extractm(vec_sldb(packed, packed, 8)); // expect: error
}
