// args: -std=c11
void main(void) {} // expect: error
