// args: -std=gnu89 -w
int before(void) { return fwrite(0, 0, 0, 0); }
typedef struct stream FILE;
char *aligned(void) { return memalign(16, 16); }
FILE *opened(void) { return fopen("log", "r"); }
int wrong(void) { return fopen("log"); } // expect: error
