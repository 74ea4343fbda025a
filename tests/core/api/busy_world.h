// A random project with every family of nodes, and a game that plays it by a seed.
#pragma once

#include "tests/core/fixtures.h"

namespace nerve::test {

Project busyProject(std::uint64_t seed);

std::uint64_t hashOf(const Game& game);
std::string saveOf(const Game& game);
std::string saveOf(const Game& game, NerveAgent agent);
// The error, or nothing.
std::string restoreWorld(const Game& game, const std::string& save);
std::string restoreAgent(const Game& game, const std::string& save, NerveAgent* agent = nullptr);

// All that it does follows from its seed, the time and the entities, so it needs no save of its own.
class BusyWorld : public Game {
public:
    BusyWorld(const Project& project, std::uint64_t seed, const NerveWorldConfig* config = nullptr);

    // Creates, destroys, moves and changes agents, and makes sounds.
    void stir(int round);
    // Most agents, in one tick or in turns. Three rounds share each time.
    void think(int round);
    void play(int round) {
        stir(round);
        think(round);
    }
    std::vector<NerveAgent> agents() const;

    std::map<std::pair<NerveEntity, std::uint32_t>, std::string> running; // the actions, by entity and node
    std::string faults;                                                   // calls in a phase that cannot come now
    bool listening = true;                                                // else the callbacks allocate nothing

private:
    NerveResult answer(const NerveActionCall& call);

    std::uint64_t m_seed;
};

} // namespace nerve::test
