// A game's inputs, tick by tick, from a capture or from the live link. One thread may add while others read.
#pragma once

#include "core/base/json.h"
#include "core/debug/ground.h"
#include "core/sim/prepared.h"

#include <deque>
#include <map>
#include <mutex>
#include <set>
#include <utility>

namespace nerve::debug {

class Tape {
public:
    // An export that the game ran.
    struct Program {
        std::string exported;
        Json names; // that the numbers in its records stand for
        std::shared_ptr<const sim::Prepared> prepared;
    };

    // What seldom changes from one tick to the next.
    struct Setting {
        std::shared_ptr<const Program> program;
        std::set<std::string> actions; // those that the game carries out
        std::set<std::string> queries;
        std::shared_ptr<const Ground> ground; // null without a map
    };

    struct Tick {
        std::string records;
        std::size_t firstInput = 0; // what lies before belongs to a program that was replaced
        std::int64_t time = 0;
        std::shared_ptr<const Setting> setting;
        std::size_t castSize = 0; // so far
    };

    // An id that comes back as another kind is another member.
    struct Member {
        NerveEntity id = 0;
        std::string kind;
        std::string name; // unique
    };

    int size() const;
    // What these two give never changes or moves.
    const Tick& tick(int index) const;
    const Member& member(std::size_t index) const;
    // The first tick of each program, from that one on.
    std::vector<int> programStarts(std::size_t first) const;
    // Of something that is no agent.
    std::string nameOf(NerveEntity id) const;
    // No more ticks will come.
    bool isClosed() const;

    const Program& latestProgram() const { return *tick(size() - 1).setting->program; }
    // There must be a tick.
    std::vector<std::string> castNames() const;

    void add(Tick tick, std::vector<Member> newcomers);
    void name(NerveEntity id, std::string name);
    void close();

private:
    mutable std::mutex m_mutex;
    std::deque<Tick> m_ticks;
    std::deque<Member> m_cast;
    std::vector<int> m_programStarts;
    std::map<NerveEntity, std::string> m_names;
    bool m_isClosed = false;
};

} // namespace nerve::debug
