// args: -fno-strict-overflow
int wraps(char *p, unsigned long size) { return p + size < p; }
