// A game that can host any program: it spawns every kind, and answers actions and queries at random.
#pragma once

#include "core/api/owned.h"
#include "core/base/random.h"

namespace nerve::fuzz {

class AnyGame {
public:
    // The world has no agents yet.
    explicit AnyGame(const NerveProgram& program);
    AnyGame(const AnyGame&) = delete;
    AnyGame& operator=(const AnyGame&) = delete;

    NerveWorld* world() const { return m_world.get(); }
    // Those with the entities that populate() gives.
    std::vector<NerveAgent> agents() const;

    void populate();
    // Each round posts a job, an event and a sound, and ticks everyone.
    void play(int rounds);
    std::string save() const;
    // A save of the world, or else of one agent. Gives the error of the first.
    std::string restore(std::string_view save);

private:
    std::uint32_t below(std::uint32_t count) { return static_cast<std::uint32_t>(m_random.next() % count); }
    NerveValue answer(const NerveQueryCall& call);

    const NerveProgram& m_program;
    api::Owned<NerveWorld> m_world;
    Random m_random;
};

} // namespace nerve::fuzz
