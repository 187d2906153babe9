// args: -Wall
#ifndef SHAPES_H // expect: warning header-guard
#define SHAPE_H
int area(void);
#endif
