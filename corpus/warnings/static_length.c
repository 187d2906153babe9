// args:
void four(int values[static 4]), any(int values[4]), counted(int n, int values[static n]);
void calls(int *p) {
    int two[2] = {0}, exact[4] = {0}, more[5] = {0};
    four(two); // expect: warning array-bounds
    four(exact);
    four(more);
    four(p);
    four(0); // expect: warning nonnull
    any(two);
    any(0);
    counted(2, two);
    counted(2, 0); // expect: warning nonnull
}
