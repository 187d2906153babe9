// args: -std=gnu17 -Wno-unused-value
struct pair { int a, b; };
struct opaque;
union number { int i; float f; };
enum tone { LOW };
void casts(int n, float f, int *p, void *v, struct pair s, struct opaque *o, _Complex float z) {
    (char)f, (long)p, (void *)p, (void)s, (_Bool)p, (int)z, (struct pair)s, (union number)f;
    (struct pair)n;
    (union number)1.0;
    (int)s;
    (int[2])p;
    (int(void))p;
    (struct opaque)n;
    (void)*o;
    (float)p;
    (int *)f;
    (int *)z;
    (int)(void)0;
    (int *)n;
    (void *)n;
    (int *)4;
    (int)p;
    (int)v;
    (enum tone)p;
    (enum tone)v;
    (int)n = 1;
}
