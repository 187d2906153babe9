// args: --target=aarch64-linux-gnu -march=armv9-a+sve2 -msve-vector-bits=256 -ffreestanding
#include <arm_sve.h>
#define HAS_TYPE(value, type) _Static_assert(_Generic(value, type: 1, default: 0), "")

typedef svfloat32_t eight __attribute__((arm_sve_vector_bits(256)));
typedef svbool_t predicate __attribute__((arm_sve_vector_bits(256)));
_Static_assert(sizeof(eight) == 32 && sizeof(predicate) == 4, "");
struct fixed { eight lanes; predicate live; };

svfloat32_t values(svfloat32_t a, svfloat32_t *p, struct fixed *s, int n) {
    svfloat32x2_t pair = svcreate2(a, *p);
    svfloat32_t b = n ? svget2(pair, 1) : (svfloat32_t)a, zero = {};
    b += -a * 2.0f + zero;
    b[0] = a[n];
    HAS_TYPE(a < b, svint32_t);
    s->lanes = svadd_x(s->live, s->lanes, b);
    return svmul_f32_z(s->live, s->lanes, a);
}

svint8_t global; // expect: error
struct member { svint8_t lanes; }; // expect: error
void misuse(svint8_t a, svuint8_t b, svint8_t *p) {
    svint8_t many[2]; // expect: error
    (void)sizeof a; // expect: error
    p++; // expect: error
    a = b; // expect: error
    a + b; // expect: error
}
