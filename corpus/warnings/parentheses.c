// args: -Wparentheses
#define EITHER(a, b) a || b
#define IS_ZERO(a) (a == 0)
int group(int a, int b, int c, int *p) {
    if (a = b) c++; // expect: warning parentheses
    while (a |= b) c++; // expect: warning parentheses
    if ((a = b)) c++;
    if ((a == b)) c++; // expect: warning parentheses-equality
    if IS_ZERO(a) c++;
    c += a & b == c; // expect: warning parentheses
    c += a == b & b == c;
    c += (a & b) == c;
    c += a & b | c; // expect: warning bitwise-op-parentheses
    c += a ^ b & c; // expect: warning bitwise-op-parentheses
    c += a | b | c;
    c += a && b || c; // expect: warning logical-op-parentheses
    c += a || b && c; // expect: warning logical-op-parentheses
    c += a || b && "why";
    c += EITHER(a && b, c);
    c += a << b + 1; // expect: warning shift-op-parentheses
    c += a << (b + 1);
    c += !a == b; // expect: warning logical-not-parentheses
    c += !a == !b;
    c += !a & b; // expect: warning logical-not-parentheses
    c += a + (b < c) ? 1 : 2; // expect: warning parentheses
    c += a + p ? 1 : 2; // expect: warning parentheses
    c += a + b ? 1 : 2;
    c += a | !b ? 1 : 2; // expect: warning bitwise-conditional-parentheses
    c += a < b < c; // expect: error
    c += (a < b) < c;
    c += a < b == c;
    if (a)
        if (b) c++;
        else // expect: warning dangling-else
            c--;
    return c;
}
