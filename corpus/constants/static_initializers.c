// args: -std=gnu17 --target=x86_64-linux-gnu
int changing, table[4], function(void);
_Thread_local int per_thread;
const struct Point { int x, y; } origin = {1, 2};
const int circular = circular; // expect: error

int *element = &table[1] + 2, (*callback)(void) = function, *literal = (int[]){1, 2};
long address = (long)&changing + 4;
struct Point copy = origin;
const char *chosen = sizeof(int) == 4 ? "four" : "other";
int read = changing; // expect: error
int called = function(); // expect: error
int narrowed = (int)(long)&changing; // expect: error
int divided = 1 / 0; // expect: error
int *moving = &per_thread; // expect: error
int partly[] = {
    1,
    changing, // expect: error
};
void local(void) {
    static int kept, *to_kept = &kept;
    int automatic;
    static int *to_automatic = &automatic; // expect: error
}
