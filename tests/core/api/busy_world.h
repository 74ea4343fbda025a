// A random project with every family of nodes, and a game that plays it by a seed.
#pragma once

#include "tests/core/fixtures.h"

#include <functional>

namespace nerve::test {

Project busyProject(std::uint64_t seed);

std::uint64_t hashOf(const Game& game);
std::string saveOf(const Game& game);
std::string saveOf(const Game& game, NerveAgent agent);
// The error, or nothing.
std::string restoreWorld(const Game& game, const std::string& save);
std::string restoreAgent(const Game& game, const std::string& save, NerveAgent* agent = nullptr);

struct Carried {
    NerveCarry how;
    NerveEntity entity;
    std::string what;
    std::string name;
    std::string why;
};

struct Restoring {
    // As in "dropped variable foe", each once, in the order of the alphabet and joined by "; ".
    std::string changes() const;
    // Of the first entry that is described so; "unreported" without one.
    std::string why(const std::string& described) const;

    std::string error;
    std::vector<Carried> report;
};

std::string describe(NerveCarry how, const std::string& what, const std::string& name);

using Remap = std::function<NerveEntity(NerveEntity)>;
// With `agent`, the save is of one.
Restoring restoreWith(const Game& game, const std::string& save, const Remap& remap = {}, NerveAgent* agent = nullptr);

// All that it does follows from its seed, the time and the entities, so it needs no save of its own.
class BusyWorld : public Game {
public:
    // Above 2^53, where a JSON number would be rounded.
    static constexpr NerveEntity firstEntity = 0xFEDCBA9876543210;
    static constexpr int entityCount = 7;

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
    // As a game that has just started: no action is running.
    Restoring restore(const std::string& save, const Remap& remap = {});

    using Actions = std::map<std::pair<NerveEntity, std::uint64_t>, std::string>; // by entity and node

    Actions running;
    Actions asked; // the slow queries, by entity and ticket
    int strangeTickets = 0;
    Actions orphans;       // aborted by a restore
    std::string faults;    // calls in a phase that cannot come now
    bool listening = true; // else the callbacks allocate nothing

private:
    // An edited project may lack the name, or give it another type.
    void trySet(NerveAgent agent, const char* fact, NerveValue value);
    void trySpawn(int index, const char* kind);
    NerveValue answer(const NerveQueryCall& call);
    NerveResult answer(const NerveActionCall& call);

    std::uint64_t m_seed;
    bool m_restoring = false;
};

} // namespace nerve::test
