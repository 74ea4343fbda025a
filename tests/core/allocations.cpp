#include "tests/core/allocations.h"

#include <cstdlib>
#include <new>

namespace {

// For each thread, because Qt Test's watchdog allocates on its own.
thread_local std::size_t allocations = 0;

} // namespace

std::size_t nerve::test::allocationCount() {
    return allocations;
}

void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    return std::malloc(bytes == 0 ? 1 : bytes);
}

void* operator new(std::size_t bytes) {
    if (void* block = operator new(bytes, std::nothrow))
        return block;
    throw std::bad_alloc();
}

void operator delete(void* block) noexcept {
    std::free(block);
}

void operator delete(void* block, std::size_t /*bytes*/) noexcept {
    std::free(block);
}
