// args:
#define OVERLOAD __attribute__((overloadable))
#define IF(condition) __attribute__((enable_if(condition, #condition)))
#define IS(type, value) _Static_assert(_Generic(value, type: 1, default: 0), "")
OVERLOAD char pick(int n) IF(n < 0);
OVERLOAD short pick(int n) IF(n > 0);
OVERLOAD long pick(int n) IF(n > 0) IF(n > 100);
OVERLOAD float pick(int n);
OVERLOAD char pick(int renamed) IF(renamed < 0);
OVERLOAD int pick(int n) IF(n < 0); // expect: error
int unknown;
OVERLOAD char choose(int n) IF(n < 0);
OVERLOAD short choose(int n) IF(n > 0);
OVERLOAD long choose(int n) IF(n > 0) IF(n > 100);
OVERLOAD float choose(int n);
IS(char, choose(-1));
IS(short, choose(1.5));
IS(long, choose(101));
IS(float, choose(0));
IS(float, choose(unknown));

OVERLOAD char text(const char *s) IF(__builtin_strlen(s) < 3);
OVERLOAD long text(const char *s);
IS(char, text("ab"));
IS(long, text("abc"));

OVERLOAD char fill(char *p __attribute__((pass_object_size(1)))) IF(__builtin_object_size(p, 1) == 4);
OVERLOAD short fill(char *p __attribute__((pass_object_size(1))));
OVERLOAD long fill(char *p);
struct { char head[4], tail[8]; } buffers;
IS(char, fill(buffers.head));
IS(short, fill(buffers.tail));
long (*only_plain)(char *) = fill;

void positive(int n) IF(n > 0);
OVERLOAD void clash(int n) IF(n > 0);
OVERLOAD void clash(int n) IF(n < 9);
void calls(void) {
    positive(1);
    positive(unknown); // expect: error
    clash(10);
    clash(5); // expect: error
    clash(unknown); // expect: error
    void (*never)(int) = positive; // expect: error
}

OVERLOAD int half(int);
OVERLOAD float half(float);
void take(float (*)(float));
int (*of_ints)(int) = half;
float (*of_floats(void))(float) {
    take(half);
    of_ints = &(half);
    IS(float, ((float (*)(float))half)(1));
    long (*none)(long) = half; // expect: error
    (void)sizeof &half; // expect: error
    return half;
}
