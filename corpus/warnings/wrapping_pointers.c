// args:
struct text { char *start; };
int wraps(char *p, char *end, struct text *t, unsigned long size, long offset) {
    int sum = p + size < p; // expect: warning tautological-compare
    sum += p <= size + p; // expect: warning tautological-compare
    sum += t->start + size >= t->start; // expect: warning tautological-compare
    sum += p + offset < p;
    sum += p + size < end;
    sum += p + size > p;
    sum += 0 > 0;
    return sum;
}
