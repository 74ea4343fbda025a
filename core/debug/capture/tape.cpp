#include "core/debug/capture/tape.h"

#include "core/base/text.h"

namespace nerve::debug {

int Tape::size() const {
    const std::scoped_lock lock(m_mutex);
    return static_cast<int>(m_ticks.size());
}

const Tape::Tick& Tape::tick(int index) const {
    const std::scoped_lock lock(m_mutex);
    return m_ticks.at(index);
}

const Tape::Member& Tape::member(std::size_t index) const {
    const std::scoped_lock lock(m_mutex);
    return m_cast.at(index);
}

std::vector<int> Tape::programStarts(std::size_t first) const {
    const std::scoped_lock lock(m_mutex);
    return {m_programStarts.begin() + static_cast<std::ptrdiff_t>(std::min(first, m_programStarts.size())),
            m_programStarts.end()};
}

std::string Tape::nameOf(NerveEntity id) const {
    const std::scoped_lock lock(m_mutex);
    const auto found = m_names.find(id);
    return found == m_names.end() ? std::string() : found->second;
}

bool Tape::isClosed() const {
    const std::scoped_lock lock(m_mutex);
    return m_isClosed;
}

std::vector<std::string> Tape::castNames() const {
    const std::scoped_lock lock(m_mutex);
    return namesOf(m_cast);
}

void Tape::add(Tick tick, std::vector<Member> newcomers) {
    const std::scoped_lock lock(m_mutex);
    if (m_ticks.empty() || m_ticks.back().setting->program != tick.setting->program)
        m_programStarts.push_back(static_cast<int>(m_ticks.size()));
    std::ranges::move(newcomers, std::back_inserter(m_cast));
    tick.castSize = m_cast.size();
    m_ticks.push_back(std::move(tick));
}

void Tape::name(NerveEntity id, std::string name) {
    const std::scoped_lock lock(m_mutex);
    m_names[id] = std::move(name);
}

void Tape::close() {
    const std::scoped_lock lock(m_mutex);
    m_isClosed = true;
}

} // namespace nerve::debug
