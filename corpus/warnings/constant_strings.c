// args: -Wwrite-strings -Wcast-qual
char *changeable = "text"; // expect: warning incompatible-pointer-types-discards-qualifiers
const char *fixed = "text";
char copy[] = "text";
char *cast(void) { return (char *)"text"; } // expect: warning cast-qual
