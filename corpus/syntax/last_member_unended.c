// args: -w
struct unended { int first; int last };
_Static_assert(sizeof(struct unended) == 2 * sizeof(int), "");
