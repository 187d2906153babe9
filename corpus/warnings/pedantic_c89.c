// args: -std=gnu89 -pedantic -Wno-comment
enum trailing { LAST, }; // expect: warning c99-extensions
enum plain { ONLY };
int designated[2] = { [1] = 1 }; // expect: warning c99-designator
int listed[2] = { 0, 1 };
long long wide; // expect: warning long-long
__extension__ long long excused;
void variable(int n) { int values[n]; } // expect: warning vla-extension
void fixed(void) { int values[2 + 2]; }
