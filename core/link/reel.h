// The inputs that a capture keeps: stretches, each from a snapshot on, of which the oldest are dropped.
#pragma once

#include "core/link/opening.h"

#include <deque>
#include <memory>
#include <vector>

namespace nerve::link {

class Reel {
public:
    // A `keepTime` of 0 keeps all that fits.
    Reel(std::int64_t keepTime, std::size_t keepBytes) : m_keepTime(keepTime), m_keepBytes(keepBytes) {}

    void noteProgram(std::string record) { m_program = std::make_shared<const std::string>(std::move(record)); }
    void noteTime(std::int64_t time);
    void add(std::string_view records);

    // `waiting` bytes are yet to be added.
    bool isStretchDue(std::size_t waiting) const;
    void startStretch(NerveWorld& world, const Scenery& scenery);

    // The whole file; empty if memory ran out.
    std::string capture() const;

private:
    // A snapshot is quick to take, but a file needs a save, so the one that is needed is turned into that at the end.
    struct Stretch {
        std::int64_t start = 0; // in elapsed time
        std::shared_ptr<const std::string> program;
        std::uint64_t fingerprint = 0;
        std::string surroundings;
        std::string snapshot;
        std::vector<std::string> blocks;
        std::size_t inputBytes = 0;
    };

    void dropOldest();

    std::int64_t m_keepTime;
    std::size_t m_keepBytes;
    std::shared_ptr<const std::string> m_program;
    std::deque<Stretch> m_stretches;
    std::size_t m_bytes = 0;
    std::int64_t m_time = -1;
    std::int64_t m_elapsed = 0; // a restore may set the time back
};

} // namespace nerve::link
