// args: -DWIDTH=16 "-DHEIGHT=(8 * 2)" -DNONE=-1
int WIDTH; // expect: error
void draw(int HEIGHT, int other); // expect: error
struct size { int WIDTH, depth; }; // expect: error
enum { NONE, SOME }; // expect: error
int area(struct size size) { return size.depth * SOME * HEIGHT; }
