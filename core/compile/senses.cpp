// Compiles a brain's cones, hearing and timeouts.
#include "core/base/text.h"
#include "core/compile/brain_builder.h"
#include "core/compile/built_ins.h"
#include "core/expr/math.h"
#include "core/expr/names_used.h"

namespace nerve::compile {
namespace {

using expr::Op;
using expr::Space;
using runtime::Reads;

// So that an agent with few props still keeps an eye on a group.
constexpr std::uint32_t fewestDwellTimers = 16;

Reads readsOf(expr::Address at) {
    const Space space = expr::spaceOf(at);
    return space == Space::constants                       ? Reads::nothing
           : space == Space::world || space == Space::team ? Reads::shared
                                                           : Reads::own;
}

Reads readsOf(const expr::Code& code, expr::Expression expression) {
    Reads reads = readsOf(expression.result);
    for (const expr::Instruction& each : code.instructionsOf(expression)) {
        if (each.op == Op::query)
            return Reads::queries;
        reads = std::max({reads, readsOf(each.a), each.hasAddressInB() ? readsOf(each.b) : Reads::nothing});
    }
    return reads;
}

// What is not acknowledged yet is in none of the factions' tables, so a meter over one of them could never let it pass.
void warnOfBlindMeters(BrainBuilder& builder, const Senses& senses, const Place& place) {
    for (const std::string& name : expr::namesUsed(senses.acknowledge).owners)
        if (const Assessment* meter = findNamed(builder.project.assessments, name))
            for (const char* view : std::span(propTableNames).subspan(1))
                if (expr::namesUsed(meter->over).owners.contains(view))
                    builder.diagnostics.warning(
                        place.at("acknowledge"),
                        quote(name) + " is over " + quote(view) +
                            ", which holds only what is acknowledged already; put it over 'props where ...'");
}

} // namespace

void layOutSenses(BrainBuilder& builder, const Senses& senses) {
    runtime::Brain& brain = builder.brain;
    // The three views by faction hold only what the agent has made out.
    for (std::uint32_t view = 1; !trim(senses.acknowledge).empty() && view < std::size(propTableNames); ++view)
        brain.scope.tables[view].requirements.push_back({runtime::propStatusCell,
                                                         static_cast<double>(runtime::PropStatus::unacknowledged),
                                                         expr::TableType::Requirement::isNot});
    if (brain.props.capacity == 0 || std::all_of(senses.cones.begin(), senses.cones.end(),
                                                 [](const Cone& cone) { return trim(cone.dwell).empty(); }))
        return;
    const std::uint32_t capacity = std::max(fewestDwellTimers, brain.props.capacity);
    brain.senses.timers = {builder.takeCells(1 + capacity * runtime::timerCells), runtime::timerCells, capacity};
    brain.defaults.emplace_back(brain.senses.timers.cell, expr::Cell{0});
    brain.senses.watchedCell = builder.rowCells[expr::propsTable]++;
}

void compileSenses(BrainBuilder& builder, const Senses& senses, const Place& place) {
    const auto number = [&](const std::string& text, const Place& here) {
        return builder.expression(text, {expr::Type::number}, {}, here).expression;
    };
    const auto orElse = [](const std::string& text, const char* otherwise) {
        return trim(text).empty() ? otherwise : text;
    };
    if (senses.cones.size() > runtime::maxCones)
        return builder.diagnostics.error(place.at("senses"),
                                         "the limit of " + std::to_string(runtime::maxCones) + " cones is passed");
    runtime::Senses& out = builder.brain.senses;
    for (const Cone& cone : senses.cones) {
        const Place here = place.in("cone", std::to_string(out.cones.size() + 1));
        out.cones.push_back({number(cone.range, here.at("range")),
                             number(orElse(cone.halfAngle, "180"), here.at("half_angle")),
                             number(orElse(cone.dwell, "0"), here.at("dwell"))});
        if (const expr::Expression angle = out.cones.back().halfAngle;
            angle.entry == 0 && expr::spaceOf(angle.result) == Space::constants)
            out.cones.back().cosine =
                math::cosDegrees(builder.brain.code.constants[expr::indexOf(angle.result)].number());
    }
    out.forgetOrphaned = number(orElse(senses.forgetOrphaned, "none"), place.at("forget_orphaned"));
    out.forgetAssumed = number(orElse(senses.forgetAssumed, "none"), place.at("forget_assumed"));
    const auto testOfProp = [&](const std::string& text, const char* key) -> std::optional<expr::Expression> {
        if (trim(text).empty())
            return std::nullopt;
        return builder.expression(text, {expr::Type::boolean}, {.rows = {{{}, expr::propsTable}}}, place.at(key))
            .expression;
    };
    out.acknowledge = testOfProp(senses.acknowledge, "acknowledge");
    warnOfBlindMeters(builder, senses, place);
    out.forget = testOfProp(senses.forget, "forget");
    out.hearing = number(orElse(senses.hearing, "1"), place.at("hearing"));
    out.hearingReads = readsOf(builder.brain.code, out.hearing);
}

} // namespace nerve::compile
