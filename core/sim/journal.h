// Hears all that passes between the sandbox and the runtime, which is enough to repeat the decisions without it.
#pragma once

#include <nerve.h>

#include <span>
#include <string>

namespace nerve::sim {

class Journal {
public:
    virtual ~Journal() = default;
    virtual void boundAction(const std::string& name) = 0;
    virtual void boundQuery(const std::string& name) = 0;
    virtual void created(NerveEntity entity, const std::string& kind) = 0;
    virtual void destroyed(NerveEntity entity) = 0;
    virtual void set(NerveEntity entity, const std::string& fact, std::uint32_t row, const NerveValue& value) = 0;
    virtual void posted(NerveEntity entity, NerveEvent event, std::span<const NerveValue> arguments) = 0;
    virtual void passed(NerveEntity entity, const NerveVector& point) = 0;
    // The source may be NERVE_NO_ENTITY.
    virtual void sounded(NerveEntity source, const NerveSound& sound) = 0;
    virtual void answered(const NerveQueryCall& call, const NerveValue& answer) = 0;
    // The call has its outputs and its reason by now.
    virtual void acted(const NerveActionCall& call, NerveResult result) = 0;
    virtual void directing(int tick, NerveEntity director, std::size_t roomForEffects) = 0;
    virtual void directed(std::span<const NerveEffect> effects) = 0;
    virtual void leading(int tick, NerveEntity squad) = 0;
    // Before the answer of a query of places.
    virtual void found(const NerveQueryCall& call, const NerveVector& place) = 0;
    virtual void thinking(int tick, std::span<const int> entities) = 0;
    virtual void thought(NerveWorld* world) = 0;
};

} // namespace nerve::sim
