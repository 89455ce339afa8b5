// Peak heap memory. Linking heap.cpp replaces the program's `operator new` and `delete`.
#pragma once

#include <cstddef>
#include <functional>

namespace bench {

/// The most bytes that `call` holds at one time, on all its threads together.
std::size_t peak_heap(const std::function<void()>& call);

}  // namespace bench
