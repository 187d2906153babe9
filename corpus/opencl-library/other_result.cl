// args: -cl-std=CL1.2
__attribute__((overloadable)) int sin(float x); // expect: error
__attribute__((overloadable)) float tan(float x);
__attribute__((overloadable)) int cos(int x, int y);
