#include <cstdlib>
#include <thread>
#include <vector>

namespace depot {
template <typename T> struct Shelf {
    std::vector<T> items;
    T pick(int i, int scale) const { return items.at(i) * scale; }
};
}

int hits;
void count() { hits++; }

int main(int argc, char **argv) {
    if (argv[1][0] == 'r') {
        std::thread other(count);
        count();
        other.join();
    } else if (argv[1][0] == 'l') {
        return malloc(9) == nullptr;
    } else {
        return depot::Shelf<int>{}.pick(3, 2);
    }
}
