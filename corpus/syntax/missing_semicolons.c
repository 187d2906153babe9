// args: -std=c17
struct point { int x, y; }  // expect: error
struct size { int width     // expect: error
              int height; };
int origin = 0              // expect: error
int area(struct size s)     // expect: error
typedef int count;

count walk(struct point p, struct size s) {
    count steps = p.x + origin  // expect: error
    steps += s.height           // expect: error
    do steps--; while (steps)   // expect: error
    while (steps) { break }     // expect: error
    steps = missing;            // expect: error
    return area(s)              // expect: error
}
