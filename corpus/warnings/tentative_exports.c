// args: -Wmissing-variable-declarations -Wvla
int defined_later;
int defined_later = 1; // expect: warning missing-variable-declarations
int defined_later;
int repeated;
int repeated; // expect: warning missing-variable-declarations
extern int declared;
int declared;
int too_late = 1; // expect: warning missing-variable-declarations
extern int too_late;
void starred(int values[*]); // expect: warning vla
