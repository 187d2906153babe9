// args: -std=c11 -Wno-unused-value -Wno-visibility
// Whether a name is a type must be known at once wherever a scope opens or closes.
typedef int width, height;

void hidden_by_a_block(void) {
    { int width = 2; width * 3; }
    width *p = 0;
    (void)p;
}

void hidden_by_its_own_declarator(void) {
    width width = sizeof(width), twice = width * 2;
    (void)twice;
}

void in_scope_only_after_the_declarator(void) {
    typedef char cell;
    { long cell[sizeof(cell)]; _Static_assert(sizeof(cell) == sizeof(long), ""); }
}

void prototype_scope_ends(int width, int row[width]);
width after_prototype;

int parameters_reach_the_body(int width) { return width * 2; }
width after_body;

// The body sees the parameters nearest to the name, not those of the result.
int (*returns_function(int width))(int height) {
    height h = width * 2;
    (void)h;
    return 0;
}

// In a parameter, a parenthesized typedef name is a function's parameter list.
void takes_function(int(width));
void takes_function(int (*)(int));
void takes_pointer(int(*width));
void takes_pointer(int *);

void for_scope_ends_without_else(int flag) {
    for (int width = 0; width < 2; width++)
        if (flag) flag = width * 2;
    width w = 0;
    (void)w;
}

void for_scope_reaches_else(int flag) {
    for (int width = 0; width < 2; width++)
        if (flag) ; else width * 2;
}

void each_branch_is_a_scope(int flag) {
    if (flag) (void)sizeof(enum { width }); else { width w = 0; (void)w; }
    if (sizeof(enum { height })) height * 2; else height * 3;
    height h = 0;
    do (void)sizeof(enum { width }); while ((width)h);
    while (sizeof(enum { width }) == 0) width * 2;
    switch (sizeof(enum { width })) default: width * 2;
    width w = 0;
    (void)w;
}

void enumerator_is_declared_after_its_value(void) {
    enum { width = (width)4, next = width * 2 };
    _Static_assert(next == 8, "");
}

int enumerator_in_a_parameter(enum { width = 3 } which) { return width * which; }

struct width { width width; const height : 3; unsigned height : 3; width (inner); };

int other_name_spaces(struct width *s) {
    goto width;
width:
    return s->width + (struct width){.height = 1}.height;
}

void specifier_then_name(void) {
    { unsigned width = 1; (void)width; }
    { const width height = 1; (void)height; }
    { _Atomic(width) height; _Atomic width a; int _Atomic b; (void)a, (void)b, (void)height; }
    { typedef long width, *(height); height p = (width *)0; (void)p; }
}

int old_style(a, b) width a; char *b; { return a + *b; } // expect: warning deprecated-non-prototype
