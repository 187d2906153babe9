// args: -Wsign-compare
enum { SMALL = 3 };
struct bits { unsigned low : 4; int signed_low : 4; };
int compare(int i, unsigned u, unsigned long size, unsigned char byte, long wide, struct bits b) {
    int n = 0;
    n += i < u; // expect: warning sign-compare
    n += size >= i; // expect: warning sign-compare
    n += u == -1; // expect: warning sign-compare
    n += u < 5;
    n += u < SMALL;
    n += i < sizeof(int); // expect: warning sign-compare
    n += byte < u;
    n += byte + 1 < u;
    n += byte - 1 < u;
    n += -byte < u; // expect: warning sign-compare
    n += wide < u;
    n += (i & 0xff) < u;
    n += (i > 0) < u;
    n += (1 << i) < u;
    n += (2 << i) < u; // expect: warning sign-compare
    n += i % 4 < u; // expect: warning sign-compare
    n += byte / 2 < u;
    n += (i ? 1 : 2) < u;
    n += (i ? 1 : -2) < u; // expect: warning sign-compare
    n += (int)u < u; // expect: warning sign-compare
    n += i == 5u;
    n += i == u; // expect: warning sign-compare
    n += i == (u >> 1);
    n += i == (size & 0xff);
    n += i < 5u; // expect: warning sign-compare
    n += b.low < u;
    n += b.signed_low < u; // expect: warning sign-compare
    n += -1 < 1u;
    n += sizeof(i < u);
    if (0)
        n += i < u;
    return n;
}
