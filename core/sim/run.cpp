#include "core/sim/run.h"

namespace nerve::sim {

std::uint64_t Run::hash() const {
    std::uint64_t minds = 0;
    nerve_world_hash(world(), &minds);
    return minds;
}

Run::Keyframe Run::save() const {
    Keyframe keyframe{state()};
    std::size_t size = 0;
    nerve_world_snapshot(world(), nullptr, 0, &size);
    keyframe.minds.resize(size);
    nerve_world_snapshot(world(), keyframe.minds.data(), size, &size);
    return keyframe;
}

std::string Run::saveMinds() const {
    std::size_t size = 0;
    nerve_world_save(world(), nullptr, 0, &size);
    std::string text(size, ' ');
    nerve_world_save(world(), text.data(), size, &size);
    return text;
}

void Run::rollBackMinds(const Keyframe& keyframe) const {
    if (nerve_world_roll_back(world(), keyframe.minds.data(), keyframe.minds.size()) != NERVE_OK)
        throw std::bad_alloc();
}

} // namespace nerve::sim
