// args:
void all(int *, int *) __attribute__((nonnull));
void second(int *, int *) __attribute__((nonnull(2)));
void own(int *__attribute__((nonnull)), int *_Nonnull, int *);
__attribute__((returns_nonnull)) int *pass(int *p) {
    all(p, 0); // expect: warning nonnull
    second(0, p);
    second(p, (void *)0); // expect: warning nonnull
    own(0, p, p); // expect: warning nonnull
    own(p, 0, p); // expect: warning nonnull
    own(p, p, 0);
    if (0)
        all(0, 0);
    return 0; // expect: warning nonnull
}
