// args: -std=c23
enum colour : unsigned char;
enum colour : unsigned char { red [[maybe_unused]], green };
enum : long { big = 1L << 20 };
struct flags { enum colour : 2; bool on : 1; };
static_assert(sizeof(enum colour) == 1);
[[nodiscard]] int peek(int n [[maybe_unused]], ...);
void anything(...);
constexpr int size = 3;
alignas(16) thread_local typeof_unqual(size) scratch = {};

int labels(int n) {
    auto next = n + 1'000;
    switch (n) {
    case 0: int zero = 0; n = zero; [[fallthrough]];
    default:
    }
    [[maybe_unused]] done:
    return _Generic(n, enum colour: 0, default: nullptr == (int *)0) + next + true;
}
