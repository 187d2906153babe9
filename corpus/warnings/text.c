// args: -Wall
/* one /* two */
/* ends /*/
/*/ starts */
// goes on \
int lost;
// drawn \
// over two lines
#define SPACED \ 
    1
#define NESTED 1 /* one /* two */
#define WHY don't
#pragma mark don't
#if 0
/* one /* two */
don't
#endif
int used = SPACED + NESTED + \ 
    1;
const char *what = "what??!", *asked = "what?\?!";
#include_next <stddef.h>
const char *old = "café", *new = "cafÃ©";
// expect somewhere: warning comment
// expect somewhere: warning backslash-newline-escape
// expect somewhere: warning invalid-pp-token
// expect somewhere: warning trigraphs
// expect somewhere: warning include-next-outside-header
// expect somewhere: warning invalid-source-encoding
