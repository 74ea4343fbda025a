// Records travel in blocks with a length and a checksum, so that damage shows and what came before it is kept.
#pragma once

#include "core/link/format.h"

#include <optional>
#include <string>

namespace nerve::link {

inline std::string openingOf(std::string_view mark) {
    return std::string(mark) + linkVersion;
}

// Nothing, if there are no records.
void appendBlock(std::string& stream, std::string_view records);

// Cuts a stream that comes in pieces of any size into its blocks.
class BlockReader {
public:
    enum class Fault { none, stranger, version, damage };

    BlockReader(std::string_view mark, std::size_t largestBlock) : m_mark(mark), m_largest(largestBlock) {}

    void feed(std::string_view bytes);
    // It lasts until the next feed. There are none after a fault.
    std::optional<std::string_view> next();

    bool hasOpened() const { return m_hasOpened; }
    bool isBetweenBlocks() const { return m_hasOpened && m_read == m_bytes.size(); }
    Fault fault() const { return m_fault; }

private:
    void readOpening();

    std::string_view m_mark;
    std::size_t m_largest;
    std::string m_bytes;
    std::size_t m_read = 0;
    bool m_hasOpened = false;
    Fault m_fault = Fault::none;
};

} // namespace nerve::link
