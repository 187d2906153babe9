// args: -std=gnu17 --target=x86_64-linux-gnu
void release(int *);
void strays(int n) {
    break; // expect: error
    continue; // expect: error
    case 1: n++; // expect: error
    default: n++; // expect: error
    switch (n) { case 0: continue; } // expect: error
    goto finnish; // expect: error
finish:
    n++;
finish: // expect: error
    n++;
}
void barriers(int n) {
    goto after_array; // expect: error
    int row[n];
after_array:
    goto after_array;
    switch (n) {
        typedef int Row[n];
    case 1: // expect: error
        break;
    }
    goto after_cleanup; // expect: error
    {
        int held __attribute__((cleanup(release))) = 0;
    after_cleanup:
        goto outside;
    }
outside:
    goto within; // expect: error
    n = ({ within: n; });
}
int local_labels(int n) {
    n += ({ __label__ done; if (n) goto done; n++; done: n; });
    n += ({ __label__ done; if (n) goto done; n++; done: n; });
    static void *const table[] = {&&done, &&again};
    static const int distance = &&done - &&again;
again:
    goto *table[n];
done:
    return distance;
}
void nowhere(void *address) {
    goto *address; // expect: error
}
