// args: --target=x86_64-linux-gnu
struct box { int items[2], *elsewhere; };
int *variable(void) { int x; return &x; } // expect: warning return-stack-address
int *parameter(int x) { return &x; } // expect: warning return-stack-address
void *element(int i) { struct box b; return &b.items[i] + 1; } // expect: warning return-stack-address
char *chosen(char *given) { char own[4]; return given ? given : own; } // expect: warning return-stack-address
int *literal(void) { return (int[]){ 1 }; } // expect: warning return-stack-address
void *label(void) { here: return &&here; } // expect: warning return-stack-address
int *lasting(void) { static int x; return &x; }
int *pointed_to(struct box b, int *p) { return p ? &p[1] : b.elsewhere; }
int *of_caller(struct box *b) { return b->items; }
int compared(int *p) { int x; return p == &x; }
