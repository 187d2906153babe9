// args: -Wno-unused-value
int f(int), g(int, int);
void unordered(int i, int *a) {
    i = i++; // expect: warning unsequenced
    a[i++] = i; // expect: warning unsequenced
    a[i] = --i; // expect: warning unsequenced
    g(i++, i++); // expect: warning unsequenced
    i += i++; // expect: warning unsequenced
    (i = 1) + (i = 2); // expect: warning unsequenced
    f(i++) + i; // expect: warning unsequenced
    (i++, 0) + i; // expect: warning unsequenced
}
void ordered(int i, int j, int *a) {
    i = i + 1;
    i += i;
    i = f(i++);
    i = (i++, 1);
    i++ && i++;
    i++ ? i++ : i--;
    a[i++] = a[j++];
    i = j = i + j;
    i++ + sizeof(i + 1);
    if (0) i = i++;
}
