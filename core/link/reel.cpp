#include "core/link/reel.h"

#include "core/api/objects.h"
#include "core/api/owned.h"
#include "core/link/blocks.h"
#include "core/link/record_reader.h"

namespace nerve::link {
namespace {

// So a capture holds up to a quarter more time than was asked for, or a quarter fewer bytes.
constexpr int stretchesKept = 4;

} // namespace

void Reel::noteTime(std::int64_t time) {
    m_elapsed += m_time < 0 ? 0 : std::max<std::int64_t>(0, time - m_time);
    m_time = time;
}

void Reel::add(std::string_view records) {
    if (records.empty())
        return;
    m_stretches.back().blocks.emplace_back(records);
    m_stretches.back().inputBytes += records.size();
    m_bytes += records.size();
    dropOldest();
}

void Reel::dropOldest() {
    while (m_stretches.size() > 1 &&
           (m_bytes > m_keepBytes || (m_keepTime > 0 && m_elapsed - m_stretches[1].start >= m_keepTime))) {
        m_bytes -= m_stretches.front().inputBytes + m_stretches.front().snapshot.size();
        m_stretches.pop_front();
    }
}

bool Reel::isStretchDue(std::size_t waiting) const {
    const Stretch& last = m_stretches.back();
    return last.inputBytes + waiting > m_keepBytes / stretchesKept ||
           (m_keepTime > 0 && m_elapsed - last.start > (m_keepTime - 1) / stretchesKept);
}

void Reel::startStretch(NerveWorld& world, const Scenery& scenery) {
    // A stretch that has just begun has no tick to show.
    dropOldest();
    Stretch& stretch = m_stretches.emplace_back(
        Stretch{m_elapsed, m_program, world.program->fingerprint, surroundingsOf(world, scenery)});
    std::size_t size = 0;
    nerve_world_snapshot(&world, nullptr, 0, &size);
    stretch.snapshot.resize(size);
    nerve_world_snapshot(&world, stretch.snapshot.data(), size, &size);
    m_bytes += size;
}

std::string Reel::capture() const {
    const Stretch& first = m_stretches.front();
    // The game may have destroyed that program since.
    const Checked<api::Owned<NerveProgram>> program = api::loadProgram(RecordReader(*first.program).next()->text(0));
    NerveWorld* created = nullptr;
    if (!program || nerve_world_create(program->get(), nullptr, &created) != NERVE_OK)
        return {};
    const api::Owned<NerveWorld> world(created);
    (*program)->fingerprint = first.fingerprint;
    if (nerve_world_roll_back(created, first.snapshot.data(), first.snapshot.size()) != NERVE_OK)
        return {};
    RecordWriter state;
    writeState(state, *world);
    std::string file = openingOf(captureMark);
    file.reserve(m_bytes + first.program->size() + state.bytes().size());
    appendBlock(file, *first.program + first.surroundings + std::string(state.bytes()));
    for (const Stretch& stretch : m_stretches)
        for (const std::string& block : stretch.blocks)
            appendBlock(file, block);
    return file;
}

} // namespace nerve::link
