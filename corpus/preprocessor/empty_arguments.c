// args: -std=c17
// command: preprocess -P
// says: [1] [ 1] [1 ] [ ] (a b) "x y" "xy"
#define TEXT(x) #x
#define EXPANDED(x) TEXT(x)
#define TOUCHING(a, b) [a b]
#define FIRST(a, b) [a]
#define AROUND(left, middle, right) left middle right
#define SPACED(gap) x gap y
#define SAME(a) a
FIRST(1, ) TOUCHING(, 1) TOUCHING(1, ) TOUCHING(, ) (AROUND(a, , b)) EXPANDED(SPACED()) EXPANDED(SAME(x)SAME()SAME(y))
