// args: -Wall
int fprintf(void *, const char *, ...); // expect: warning builtin-requires-header
typedef struct file FILE;
int fscanf(FILE *, const char *, ...);
unsigned swapped(unsigned word) {
    __builtin_bswap32(word); // expect: warning unused-value
    __builtin_expect(word, 1); // expect: warning unused-value
    __builtin_prefetch(&word);
    return __builtin_bswap32(word);
}
