// args: -xc-header
#pragma once
static int count;
extern int total;
inline int next(void) { return count++; } // expect: warning static-in-inline
inline int sum(void) { return total; }
static inline int own(void) { return count; }
