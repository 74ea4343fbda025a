// Hears all that goes into a world, which is enough to repeat its decisions without the game.
#pragma once

#include "core/runtime/agent.h"

#include <nerve.h>

#include <initializer_list>
#include <span>
#include <string_view>

namespace nerve::api {

// The calls that only change the world. Captures keep these numbers; docs/live-link.md says what each carries.
enum class Call : std::uint8_t {
    create = 1,
    destroy = 2,
    set = 3,
    setGraphVariable = 4,
    postEvent = 5,
    bindSlot = 6,
    writeProp = 7,
    setProp = 8,
    tellProp = 9,
    notice = 10,
    passThrough = 11,
    makeSound = 12,
    postJob = 13,
    switchRule = 14,
    bindAction = 15,
    bindQuery = 16
};

class Tap {
public:
    using Values = std::span<const NerveValue>;
    using Texts = std::initializer_list<std::string_view>;

    // Each is heard once it has succeeded.
    virtual void called(Call call, NerveEntity entity, std::uint32_t id = 0, std::uint32_t number = 0,
                        Values values = {}, Texts texts = {}) = 0;
    virtual void created(const runtime::Agent& agent) = 0;
    virtual void set(const runtime::Agent& agent, NerveFact fact, std::uint32_t row, const NerveValue& value,
                     bool wasSo) = 0;
    virtual void began(std::int64_t time) = 0;
    virtual void ended() = 0;
    // By a restore. Without an agent it is the whole state, and the program may be another.
    virtual void replaced(const runtime::Agent* agent, bool isNewProgram) = 0;

    // These come on the thread of an agent that is thinking.
    virtual void ticked(const runtime::Agent& agent, NerveResult result) = 0;
    virtual void acted(const runtime::Agent& agent, const NerveActionCall& call, NerveResult result) = 0;
    virtual void answered(const runtime::Agent& agent, const NerveQueryCall& call, const NerveValue& answer) = 0;
    virtual void found(const runtime::Agent& agent, const NerveVector& place, Values fields) = 0;
    // What a watch asks is no input.
    virtual void watching(const runtime::Agent& agent, bool begins) = 0;

protected:
    ~Tap() = default;
};

} // namespace nerve::api
