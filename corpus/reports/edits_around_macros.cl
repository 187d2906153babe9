// args: -Wall
#define FIRST(a, b) a
#define SUM(a, b) a + b
#define SAME(x) x
int logic(int x, int y, int z) {
    int sum = x || y && FIRST(z, 0); // expect: warning logical-op-parentheses
    sum += x || FIRST(y, 1) && z; // expect: warning logical-op-parentheses
    return sum;
}
uint widest(uint u) {
    u = max(u, SUM(1, 2)); // expect: error
    u = max(u, SAME(1)); // expect: error
    u = SAME(SAME(max(u, 1 + 2))); // expect: error
    return u;
}
