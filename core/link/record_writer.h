// Appends records to a buffer. It runs inside ticks, so it is inline and checks for room once a record.
#pragma once

#include "core/link/format.h"

#include <cstring>
#include <string>

namespace nerve::link {

class RecordWriter {
public:
    using Values = api::Tap::Values;
    using Texts = api::Tap::Texts;

    [[gnu::always_inline]] void add(Op op, NerveEntity entity = NERVE_NO_ENTITY, std::uint32_t id = 0,
                                    std::uint32_t number = 0, Values values = {}, Texts texts = {}) {
        constexpr std::size_t longestItem = 32;
        std::size_t room = longestItem * (1 + values.size() + texts.size());
        for (const std::string_view text : texts)
            room += text.size();
        char* at = roomFor(room);
        const bool isOther = m_isFresh || entity != m_entity;
        const std::size_t count = values.size() + texts.size();
        *at++ = static_cast<char>(static_cast<std::uint8_t>(op) | (isOther ? hasEntity : 0) |
                                  (number != 0 ? hasNumber : 0) | (count != 1 ? hasCount : 0));
        // Plus one, so that the lack of one takes a single byte.
        if (isOther)
            putWhole(at, entity + 1);
        putWhole(at, id);
        if (number != 0)
            put(at, number);
        if (count != 1)
            putWhole(at, count);
        for (const NerveValue& value : values)
            putValue(at, value);
        for (const std::string_view text : texts) {
            put(at, ValueTag::text);
            putWhole(at, text.size());
            at += text.copy(at, text.size());
        }
        m_size = at - m_buffer.data();
        m_entity = entity;
        m_isFresh = op == Op::end || op == Op::frame;
    }

    // Leaves the other empty.
    void takeFrom(RecordWriter& other) {
        std::memcpy(roomFor(other.m_size), other.m_buffer.data(), other.m_size);
        m_size += other.m_size;
        m_isFresh = true;
        other.clear();
    }

    std::string_view bytes() const { return {m_buffer.data(), m_size}; }
    void clear() {
        m_size = 0;
        m_isFresh = true;
    }

private:
    char* roomFor(std::size_t bytes) {
        if (m_size + bytes > m_buffer.size()) [[unlikely]]
            m_buffer.resize(2 * m_size + bytes);
        return m_buffer.data() + m_size;
    }

    template <class Plain>
    static void put(char*& at, Plain plain) {
        std::memcpy(at, &plain, sizeof plain);
        at += sizeof plain;
    }

    static void putWhole(char*& at, std::uint64_t whole) {
        for (; whole >= 128; whole >>= 7U)
            *at++ = static_cast<char>(whole | 128U);
        *at++ = static_cast<char>(whole);
    }

    static bool isShort(double number) { return static_cast<double>(static_cast<float>(number)) == number; }

    template <class... Numbers>
    static void putNumbers(char*& at, ValueTag asShort, ValueTag asLong, Numbers... numbers) {
        const bool areShort = (isShort(numbers) && ...);
        put(at, areShort ? asShort : asLong);
        if (areShort)
            (put(at, static_cast<float>(numbers)), ...);
        else
            (put(at, numbers), ...);
    }

    [[gnu::always_inline]] static void putValue(char*& at, const NerveValue& value) {
        if (value.type == NERVE_BOOL) {
            put(at, value.as.boolean ? ValueTag::yes : ValueTag::no);
        } else if (value.type == NERVE_NUMBER) {
            putNumbers(at, ValueTag::shortNumber, ValueTag::number, value.as.number);
        } else if (value.type == NERVE_VECTOR) {
            const NerveVector& vector = value.as.vector;
            putNumbers(at, ValueTag::shortVector, ValueTag::vector, vector.x, vector.y, vector.z);
        } else if (value.type == NERVE_MEMBER || value.type == NERVE_TAGS) {
            put(at, value.type == NERVE_MEMBER ? ValueTag::member : ValueTag::tags);
            putWhole(at, value.enumeration);
            putWhole(at, value.type == NERVE_MEMBER ? value.as.member : value.as.tags);
        } else if (value.type == NERVE_ENTITY) {
            put(at, ValueTag::entity);
            putWhole(at, value.as.entity);
        } else {
            put(at, value.type == NERVE_PENDING ? ValueTag::pending : ValueTag::absent);
        }
    }

    std::string m_buffer;
    std::size_t m_size = 0;
    NerveEntity m_entity = NERVE_NO_ENTITY;
    bool m_isFresh = true; // the next record names its entity, so the stream can be cut before it
};

} // namespace nerve::link
