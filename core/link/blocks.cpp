#include "core/link/blocks.h"

#include "core/base/hash.h"

#include <array>
#include <cstring>

namespace nerve::link {
namespace {

using BlockHeader = std::array<std::uint32_t, 2>; // the length and the checksum

std::uint32_t checksumOf(std::string_view records) {
    Hash hash;
    hash.add(records.size());
    for (std::uint64_t word = 0; !records.empty(); word = 0) {
        records.remove_prefix(records.copy(reinterpret_cast<char*>(&word), sizeof word));
        hash.add(word);
    }
    return static_cast<std::uint32_t>(hash.value());
}

} // namespace

void appendBlock(std::string& stream, std::string_view records) {
    const BlockHeader header{static_cast<std::uint32_t>(records.size()), checksumOf(records)};
    if (!records.empty())
        stream.append(reinterpret_cast<const char*>(header.data()), blockHeaderBytes).append(records);
}

void BlockReader::feed(std::string_view bytes) {
    if (m_fault != Fault::none)
        return;
    m_bytes.erase(0, m_read).append(bytes);
    m_read = 0;
    if (!m_hasOpened)
        readOpening();
}

void BlockReader::readOpening() {
    if (!m_mark.starts_with(std::string_view(m_bytes).substr(0, m_mark.size())))
        m_fault = Fault::stranger;
    else if (m_bytes.size() > m_mark.size() && m_bytes[m_mark.size()] != linkVersion)
        m_fault = Fault::version;
    m_hasOpened = m_fault == Fault::none && m_bytes.size() > m_mark.size();
    m_read = m_hasOpened ? m_mark.size() + 1 : 0;
}

std::optional<std::string_view> BlockReader::next() {
    const std::string_view rest = std::string_view(m_bytes).substr(m_read);
    if (!m_hasOpened || m_fault != Fault::none || rest.size() < blockHeaderBytes)
        return std::nullopt;
    BlockHeader header{};
    std::memcpy(header.data(), rest.data(), blockHeaderBytes);
    const std::string_view records = rest.substr(blockHeaderBytes, header[0]);
    if (header[0] > m_largest || (records.size() == header[0] && checksumOf(records) != header[1]))
        m_fault = Fault::damage;
    if (m_fault != Fault::none || records.size() < header[0])
        return std::nullopt;
    m_read += blockHeaderBytes + records.size();
    return records;
}

} // namespace nerve::link
