// args: -std=c17
int clamp(int n) {
    if (n < 0)
        n = 0;
    }
    n += 1; // expect: error
    if (n > 9) n = 9;
    return n;
}

int later(void) { return clamp(1, 2); } // expect: error
