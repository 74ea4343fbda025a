#include "core/debug/keyframes.h"

#include "core/sim/packed_state.h"

#include <zstd.h>

namespace nerve::debug {

void Keyframes::add(const sim::Run::Keyframe& keyframe) {
    constexpr int level = 1;
    m_plain.clear();
    sim::packState(keyframe.state, m_plain);
    m_plain.insert(m_plain.end(), keyframe.minds.begin(), keyframe.minds.end());
    m_packed.resize(std::max(m_packed.size(), ZSTD_compressBound(m_plain.size())));
    const std::size_t size = ZSTD_compress(m_packed.data(), m_packed.size(), m_plain.data(), m_plain.size(), level);
    if (ZSTD_isError(size))
        throw std::bad_alloc();
    m_list.push_back(std::make_shared<const Bytes>(m_packed.data(), m_packed.data() + size));
    m_bytes += size;
    if (m_bytes <= m_budget || m_list.size() <= 2)
        return;
    for (std::size_t i = 1; 2 * i < m_list.size(); ++i)
        m_list[i] = std::move(m_list[2 * i]);
    m_list.resize((m_list.size() + 1) / 2);
    m_interval *= 2;
    count();
}

void Keyframes::keepUntil(int tick) {
    m_list.resize(std::min<std::size_t>(m_list.size(), tick / m_interval + 1));
    count();
}

sim::Run::Keyframe Keyframes::at(int tick) const {
    const Bytes& packed = *m_list[tick / m_interval];
    Bytes plain(ZSTD_getFrameContentSize(packed.data(), packed.size()));
    if (ZSTD_isError(ZSTD_decompress(plain.data(), plain.size(), packed.data(), packed.size())))
        throw std::bad_alloc();
    std::span<const std::byte> rest = plain;
    sim::State state = sim::unpackState(rest);
    return {std::move(state), {rest.begin(), rest.end()}};
}

void Keyframes::count() {
    m_bytes = 0;
    for (const auto& keyframe : m_list)
        m_bytes += keyframe->size();
}

} // namespace nerve::debug
