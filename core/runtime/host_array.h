// Memory that comes from the host, whose refusal is an ordinary result.
#pragma once

#include <cstddef>
#include <cstring>
#include <span>
#include <type_traits>
#include <utility>

namespace nerve::runtime {

// Blocks are aligned for any type, as malloc's are.
struct Allocator {
    void* (*allocate)(void* user, std::size_t bytes) = nullptr;
    void (*release)(void* user, void* block) = nullptr;
    void* user = nullptr;
};

template <class T>
class HostArray {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    explicit HostArray(const Allocator& allocator) : m_allocator(allocator) {}
    HostArray(const HostArray&) = delete;
    HostArray& operator=(const HostArray&) = delete;
    ~HostArray() {
        if (m_items)
            m_allocator.release(m_allocator.user, m_items);
    }

    [[nodiscard]] bool reserve(std::size_t capacity) {
        if (capacity <= m_capacity)
            return true;
        capacity = capacity < 2 * m_capacity ? 2 * m_capacity : capacity;
        auto* const items = static_cast<T*>(m_allocator.allocate(m_allocator.user, capacity * sizeof(T)));
        if (!items)
            return false;
        if (m_items) {
            std::memcpy(items, m_items, m_size * sizeof(T));
            m_allocator.release(m_allocator.user, m_items);
        }
        m_items = items;
        m_capacity = capacity;
        return true;
    }

    // There must be room.
    void insert(std::size_t index, const T& item) {
        std::memmove(m_items + index + 1, m_items + index, (m_size++ - index) * sizeof(T));
        std::memcpy(m_items + index, &item, sizeof(T));
    }
    void append(const T& item) { insert(m_size, item); }
    void resize(std::size_t size) {
        while (m_size < size)
            append({});
        m_size = size;
    }
    void erase(std::size_t index) {
        std::memmove(m_items + index, m_items + index + 1, (--m_size - index) * sizeof(T));
    }

    void swap(HostArray& other) {
        std::swap(m_items, other.m_items);
        std::swap(m_size, other.m_size);
        std::swap(m_capacity, other.m_capacity);
    }

    std::size_t size() const { return m_size; }
    T& operator[](std::size_t index) const { return m_items[index]; }
    std::span<T> items() const { return {m_items, m_size}; }

private:
    Allocator m_allocator;
    T* m_items = nullptr;
    std::size_t m_size = 0;
    std::size_t m_capacity = 0;
};

} // namespace nerve::runtime
