// args: -std=c23
void truths(int *p) {
    bool from_literal = nullptr; // expect: warning null-conversion
    bool from_pointer = p;
    bool from_cast = (bool)nullptr;
    p = nullptr;
}
