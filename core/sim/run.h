// A world that a debugger steps tick by tick: the sandbox, or what a game's capture has of the game.
#pragma once

#include "core/sim/alteration.h"
#include "core/sim/state.h"

#include <functional>
#include <utility>

namespace nerve::sim {

// An entity is its index among the state's bodies, in trace events too. Values hold the ids that the runtime knows.
class Run {
public:
    struct Keyframe {
        State state;
        std::vector<std::byte> minds;
    };

    Run() = default;
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;
    virtual ~Run() = default;

    virtual const Prepared& prepared() const = 0;
    virtual const State& state() const = 0;
    virtual NerveWorld* world() const = 0;
    const Stage& stage() const { return prepared().stage; }
    const NerveProgram& program() const { return *prepared().program; }
    const runtime::Schema& schema() const { return prepared().schema(); }

    // Never valid while the entity is not present.
    virtual NerveAgent agent(int entity) const = 0;
    // Nobody for what has no body, such as a stimulus.
    virtual int entityOf(NerveEntity id) const = 0;
    virtual std::string nameOf(NerveEntity id) const = 0;
    // Of the entities that are known before they enter, by index.
    virtual std::vector<std::string> cast() const = 0;
    // In the project's unit.
    virtual std::int64_t time() const = 0;
    // How often so far a query was asked to which there is no answer to be had.
    virtual std::size_t unknownAnswers() const = 0;

    virtual void step() = 0;
    // The function hears what every agent thinks. Null ends that.
    virtual void trace(NerveTraceFn function, void* user) = 0;
    // For a look at an agent in the middle of its tick: what `look` asks changes no later answer.
    virtual void aside(const std::function<void()>& look) = 0;
    // They are no part of a keyframe. Of two for one parameter, the later in the list counts.
    virtual std::vector<CheckedAlteration>& alterations() = 0;

    virtual std::uint64_t hash() const;
    Keyframe save() const;
    virtual void restore(const Keyframe& keyframe) = 0;
    // What a game keeps: the minds as a saved game in JSON.
    std::string saveMinds() const;

protected:
    void rollBackMinds(const Keyframe& keyframe) const;
};

} // namespace nerve::sim
