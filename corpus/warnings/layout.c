// args: -Wall -Wextra -Wdeclaration-after-statement
#define NOTHING
#define TRACE(x)
int work(int);
void empty(int a) {
    if (a); // expect: warning empty-body
    if (a) /* why */ ; // expect: warning empty-body
    if (a)
        ;
    if (a) NOTHING;
    if (a) TRACE(a);
    if (a); else work(1);
    if (a) work(1); else;
    if (a &&
        work(')')); // expect: warning empty-body
    switch (a); // expect: warning empty-body
    while (work(a));
    work(2);
    while (work(a)); // expect: warning empty-body
        work(2);
    for (; a < 4; a++); // expect: warning empty-body
    {
        work(3);
    }
    for (; a < 4; a++);
}
void indented(int a) {
    if (a)
        work(1);
        work(2); // expect: warning misleading-indentation
    if (a)
        work(1);
    work(2);
    if (a)
        work(1); work(2); // expect: warning misleading-indentation
    if (a) work(1); work(2);
    if (a)
        work(1);
    else
        work(2);
        work(3); // expect: warning misleading-indentation
    if (a)
        work(1);
    else if (work(a))
        work(2);
        work(3); // expect: warning misleading-indentation
    while (work(a))
	work(1);
        work(2); // expect: warning misleading-indentation
    for (; a < 4; a++)
        if (a)
            work(1);
        work(2); // expect: warning misleading-indentation
    if (a)
        work(1);
#if 1
        work(2);
#endif
    if (a)
    work(1);
    work(2);
    if (a)
        work(1);
    /* next */ work(2);
    if (a)
        goto done;
        done: work(1);
}
void late(int a) {
    int first = a;
    work(first);
    int second = a; // expect: warning declaration-after-statement
    int third = a;
    { int inner = second + third; work(inner); }
    for (int i = 0; i < a; i++) { ; struct s { int n; }; } // expect: warning declaration-after-statement
}
