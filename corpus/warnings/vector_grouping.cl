// args: -Wall
int4 lanes(int4 a, int4 b) { return (a << b + a) + (!a == b); }
int shift(int a, int b) { return a << b + a; } // expect: warning shift-op-parentheses
int negation(int a, int b) { return !a == b; } // expect: warning logical-not-parentheses
