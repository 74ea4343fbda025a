#include "tests/hosts/transcript.h"

#include "core/sim/simulation.h"

#include <fmt/format.h>

#include <stdexcept>

namespace nerve::test {
namespace {

// Seventeen digits tell all doubles apart.
std::string textOf(const NerveVector& vector) {
    return fmt::format(" {:.17g} {:.17g} {:.17g}", vector.x, vector.y, vector.z);
}

std::string textOf(const NerveValue& value) {
    const std::string type = fmt::format(" {}", static_cast<int>(value.type));
    switch (value.type) {
    case NERVE_BOOL:
        return fmt::format("{} {:d}", type, value.as.boolean);
    case NERVE_NUMBER:
        return fmt::format("{} {:.17g}", type, value.as.number);
    case NERVE_MEMBER:
        return fmt::format("{} {} {}", type, value.enumeration, value.as.member);
    case NERVE_TAGS:
        return fmt::format("{} {} {}", type, value.enumeration, value.as.tags);
    case NERVE_VECTOR:
        return type + textOf(value.as.vector);
    case NERVE_ENTITY:
        return fmt::format("{} {}", type, value.as.entity);
    default:
        return type;
    }
}

std::string textOf(std::span<const NerveValue> values) {
    std::string text = fmt::format(" {}", values.size());
    for (const NerveValue& value : values)
        text += textOf(value);
    return text;
}

template <class Entities>
std::string listOf(const Entities& entities) {
    return fmt::format(" {} {}", entities.size(), fmt::join(entities, " "));
}

struct Scribe final : sim::Journal, Transcript {
    void boundAction(const std::string& name) override { feed += "action " + name + "\n"; }
    void boundQuery(const std::string& name) override { feed += "query " + name + "\n"; }
    void created(NerveEntity entity, const std::string& kind) override {
        feed += fmt::format("create {} {}\n", entity, kind);
    }
    void destroyed(NerveEntity entity) override { feed += fmt::format("destroy {}\n", entity); }
    void set(NerveEntity entity, const std::string& fact, std::uint32_t row, const NerveValue& value) override {
        feed += fmt::format("set {} {} {}{}\n", entity, fact, row, textOf(value));
    }
    void posted(NerveEntity entity, NerveEvent event, std::span<const NerveValue> arguments) override {
        feed += fmt::format("post {} {}{}\n", entity, event.id, textOf(arguments));
    }
    void passed(NerveEntity entity, const NerveVector& point) override {
        feed += fmt::format("pass {}{}\n", entity, textOf(point));
    }
    void sounded(NerveEntity source, const NerveSound& sound) override {
        feed +=
            fmt::format("sound {}{} {} {} {} {}{}{}\n", source, textOf(sound.position), sound.radius, sound.muffling,
                        sound.stimulus, sound.call.id, textOf(std::span(sound.arguments, sound.argument_count)),
                        listOf(std::span(sound.about, sound.about_count)));
    }
    void directing(int tick, NerveEntity director, std::size_t roomForEffects) override {
        feed += fmt::format("direct {} {} {}\n", tick, director, roomForEffects);
    }
    void directed(std::span<const NerveEffect> effects) override {
        for (const NerveEffect& effect : effects)
            decisions += fmt::format("effect {} {} {}{}{}\n", static_cast<int>(effect.type), effect.kind.id,
                                     effect.entity, textOf(effect.team), textOf(effect.position));
    }
    void leading(int tick, NerveEntity squad) override { feed += fmt::format("lead {} {}\n", tick, squad); }
    void thinking(int tick, std::span<const int> entities) override {
        feed += fmt::format("think {}{}\n", tick, listOf(entities));
        decisions += fmt::format("tick {}\n", tick);
    }
    void thought(NerveWorld* world) override {
        std::uint64_t hash = 0;
        nerve_world_hash(world, &hash);
        decisions += fmt::format("hash {}\n", hash);
    }
    void found(const NerveQueryCall& /*call*/, const NerveVector& place) override {
        feed += "place" + textOf(place) + "\n";
    }
    void answered(const NerveQueryCall& call, const NerveValue& answer) override {
        feed += fmt::format("answer {}{}\n", call.name, textOf(answer));
    }
    void acted(const NerveActionCall& call, NerveResult result) override {
        feed += fmt::format("result {}{}\nreason{}\n", static_cast<int>(result),
                            textOf(std::span(call.outputs, call.output_count)), textOf(*call.reason));
        decisions += fmt::format("{} {} {}{}\n", call.entity, call.name, static_cast<int>(call.phase),
                                 textOf(std::span(call.arguments, call.argument_count)));
    }
};

} // namespace

Transcript transcriptOf(const Project& project, const sim::RunSetup& setup) {
    Scribe scribe;
    const auto created = sim::Simulation::create(project, setup, &scribe);
    if (!created)
        throw std::runtime_error(created.diagnostics.errorText());
    sim::Simulation& simulation = **created;
    while (!simulation.finished())
        simulation.step();
    const NerveDistance distance =
        simulation.stage().grid.tileDistance() ? NERVE_DISTANCE_TILE : NERVE_DISTANCE_STRAIGHT;
    return {fmt::format("{} {}\n", static_cast<int>(distance), setup.seed) + scribe.feed,
            scribe.decisions + simulation.saveMinds()};
}

} // namespace nerve::test
