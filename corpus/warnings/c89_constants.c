// args: -std=c89 --target=i686-linux-gnu
double big = 3000000000; // expect: warning c99-compat
double marked = 3000000000ul;
double bits = 0xb0000000;
