// args: -std=gnu17 -Wno-unused-value
struct pair { int a, b; };
struct opaque;
union number { int i; float f; };
enum tone { LOW };
void casts(int n, float f, int *p, void *v, struct pair s, struct opaque *o, _Complex float z) {
    (char)f, (long)p, (void *)p, (void)s, (_Bool)p, (int)z, (struct pair)s, (union number)f;
    (struct pair)n; // expect: error
    (union number)1.0; // expect: error
    (int)s; // expect: error
    (int[2])p; // expect: error
    (int(void))p; // expect: error
    (struct opaque)n; // expect: error
    (void)*o; // expect: error
    (float)p; // expect: error
    (int *)f; // expect: error
    (int *)z; // expect: error
    (int)(void)0; // expect: error
    (int *)n; // expect: warning int-to-pointer-cast
    (void *)n; // expect: warning int-to-void-pointer-cast
    (int *)4;
    (int)p; // expect: warning pointer-to-int-cast
    (int)v; // expect: warning void-pointer-to-int-cast
    (enum tone)p; // expect: warning pointer-to-enum-cast
    (enum tone)v; // expect: warning void-pointer-to-enum-cast
    (int)n = 1; // expect: error
}
