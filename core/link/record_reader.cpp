#include "core/link/record_reader.h"

#include <cstring>

namespace nerve::link {

std::string_view RecordReader::take(std::uint64_t count) {
    m_isDamaged = m_isDamaged || count > m_rest.size();
    const std::string_view taken = m_isDamaged ? std::string_view() : m_rest.substr(0, count);
    m_rest.remove_prefix(taken.size());
    return taken;
}

template <class Plain>
Plain RecordReader::plain() {
    Plain read{};
    if (const std::string_view bytes = take(sizeof read); !m_isDamaged)
        std::memcpy(&read, bytes.data(), sizeof read);
    return read;
}

std::uint64_t RecordReader::whole() {
    std::uint64_t number = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        const auto byte = plain<std::uint8_t>();
        number |= static_cast<std::uint64_t>(byte & 127U) << shift;
        if (byte < 128)
            return number;
    }
    m_isDamaged = true;
    return 0;
}

void RecordReader::readItem() {
    NerveValue value{};
    const auto tag = plain<ValueTag>();
    const auto number = [&] {
        return tag == ValueTag::shortNumber || tag == ValueTag::shortVector ? plain<float>() : plain<double>();
    };
    if (tag == ValueTag::text) {
        m_record.texts.push_back(take(whole()));
        return;
    }
    if (tag == ValueTag::no || tag == ValueTag::yes) {
        value = nerve_bool(tag == ValueTag::yes);
    } else if (tag == ValueTag::shortNumber || tag == ValueTag::number) {
        value.type = NERVE_NUMBER;
        value.as.number = number();
    } else if (tag == ValueTag::shortVector || tag == ValueTag::vector) {
        value.type = NERVE_VECTOR;
        value.as.vector = {number(), number(), number()};
    } else if (tag == ValueTag::member) {
        value = {NERVE_MEMBER, static_cast<std::uint32_t>(whole())};
        value.as.member = static_cast<std::uint32_t>(whole());
    } else if (tag == ValueTag::tags) {
        value = {NERVE_TAGS, static_cast<std::uint32_t>(whole())};
        value.as.tags = whole();
    } else if (tag == ValueTag::entity) {
        value = nerve_entity(whole());
    } else if (tag == ValueTag::pending) {
        value = nerve_pending();
    } else if (tag != ValueTag::absent) {
        m_isDamaged = true;
    }
    m_record.values.push_back(value);
}

Record* RecordReader::next() {
    constexpr std::uint64_t mostItems = 1U << 20U;
    if (m_rest.empty() || m_isDamaged)
        return nullptr;
    const auto head = plain<std::uint8_t>();
    m_record.op = static_cast<Op>(head & opBits);
    if ((head & hasEntity) != 0)
        m_record.entity = whole() - 1;
    m_record.id = static_cast<std::uint32_t>(whole());
    m_record.number = (head & hasNumber) != 0 ? plain<std::uint32_t>() : 0;
    m_record.values.clear();
    m_record.texts.clear();
    std::uint64_t count = (head & hasCount) != 0 ? whole() : 1;
    m_isDamaged = m_isDamaged || count > mostItems || (head & opBits) == 0;
    for (; count > 0 && !m_isDamaged; --count)
        readItem();
    return m_isDamaged ? nullptr : &m_record;
}

} // namespace nerve::link
