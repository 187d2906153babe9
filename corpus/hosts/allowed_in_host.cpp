// args: -Wall
const char *source =
    "kernel void idle(void) {\n"
    "    int first;\n" // rcfe: allow(unused-variable)
    "    int second;\n" // expect: warning unused-variable
    // rcfe: allow(unused-variable)
    "    int third;\n"
    "    int fourth;\n" // expect: warning unused-variable
    "}\n";
