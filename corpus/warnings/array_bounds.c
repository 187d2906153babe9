// args:
#define LENGTH 4
struct open { int count; int data[1]; };
struct named { int count; int data[LENGTH]; };
struct inner { int data[1]; int count; };
int table[4], grid[2][3];
int look(struct open *o, struct named *m, struct inner *i) {
    int n = table[3], *p;
    n += table[4]; // expect: warning array-bounds
    n += table[-1]; // expect: warning array-bounds
    n += 4[table]; // expect: warning array-bounds
    p = &table[4];
    p = &table[5]; // expect: warning array-bounds
    n += grid[1][3]; // expect: warning array-bounds
    n += grid[2][0]; // expect: warning array-bounds
    n += ((char *)table)[15];
    n += ((char *)table)[16]; // expect: warning array-bounds
    n += "ab"[2];
    n += "ab"[3]; // expect: warning array-bounds
    n += o->data[5];
    n += m->data[5]; // expect: warning array-bounds
    n += i->data[5]; // expect: warning array-bounds
    n += sizeof table[9];
    n += LENGTH > 4 ? table[4] : 0;
    return n + *p;
}
