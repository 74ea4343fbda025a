// Takes records apart, whatever the bytes are.
#pragma once

#include "core/link/format.h"

#include <vector>

namespace nerve::link {

struct Record {
    Op op = Op::ping;
    NerveEntity entity = NERVE_NO_ENTITY;
    std::uint32_t id = 0;
    std::uint32_t number = 0;
    std::vector<NerveValue> values;
    std::vector<std::string_view> texts; // into the bytes that are read

    // Absent or empty beyond the last.
    NerveValue value(std::size_t index) const { return index < values.size() ? values[index] : NerveValue{}; }
    std::string_view text(std::size_t index) const { return index < texts.size() ? texts[index] : ""; }
};

class RecordReader {
public:
    explicit RecordReader(std::string_view bytes) : m_rest(bytes) {}

    // Null at the end, and at damage. It lasts until the next.
    Record* next();
    bool isDamaged() const { return m_isDamaged; }
    std::string_view rest() const { return m_rest; }

private:
    std::string_view take(std::uint64_t count);
    template <class Plain>
    Plain plain();
    std::uint64_t whole();
    void readItem();

    std::string_view m_rest;
    Record m_record;
    bool m_isDamaged = false;
};

} // namespace nerve::link
