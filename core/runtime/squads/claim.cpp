#include "core/runtime/squads/claim.h"

#include "core/runtime/families.h"
#include "core/runtime/squads/ledger.h"
#include "core/runtime/thought.h"
#include <utility>

namespace nerve::runtime {
namespace {

using expr::absent;
using expr::Cell;

const NodeSetting& settingOf(const Brain& brain, const Node& node, ClaimSetting which) {
    return brain.settings[node.firstSetting + which];
}

void release(Thought& thought, const Node& node) {
    std::fill_n(&thought.memory(node), node.behaviour->memory.size(), absent);
    std::fill_n(thought.cells + node.prepared, claimKey + thought.setting(node, keySetting).type.width(), absent);
    thought.state(node) = 0;
    thought.posted = true;
}

void update(Thought& thought, const Node& node, ClaimMemory which, Cell value) {
    thought.posted = std::exchange(thought.memory(node, which), value) != value || thought.posted;
}

void ask(Thought& thought, const Node& node, const Pool& pool) {
    Cell* const kept = thought.cells + node.prepared;
    kept[claimTeam] = {pool.team};
    kept[claimSquad] = {pool.squad};
    for (std::uint32_t i = 0; i < thought.setting(node, keySetting).type.width(); ++i)
        kept[claimKey + i] = {pool.key[i]};
    thought.memory(node, claimHeld) = absent;
    thought.memory(node, claimAskedAt) = expr::numberCell(thought.now());
    thought.state(node) = 1;
    thought.posted = true;
}

Result tickClaim(Thought& thought, const Node& node) {
    const NodeSetting& keyed = thought.setting(node, keySetting);
    std::array<Cell, 3> key{absent, absent, absent};
    std::copy_n(thought.machine.evaluate(keyed.expression), keyed.type.width(), key.begin());
    const Pool pool = poolOf(thought.schema, thought.cells, thought.setting(node, claimSetting).index, key.data());
    const bool waits = thought.setting(node, whenDeniedSetting).index == waitsWhenDenied;
    const Cell held = thought.memory(node, claimHeld);

    if (!held.isTrue())
        thought.abortChildren(node);
    if (thought.state(node) != 0) {
        const bool same = pool == askedPool(thought.agent, node);
        if (!same || (held.exists() && !held.isTrue())) {
            thought.abortChildren(node);
            release(thought, node);
            if (same && !waits)
                return Result::failure;
        }
    }
    const Cell capacity = thought.evaluate(node, capacitySetting);
    if (thought.state(node) == 0) {
        // Asking takes a tick, which would cost a lower branch its place for nothing.
        const bool full = !(thought.ledger.heldByOthers(pool, thought.agent.entity(), false) + 1 <= capacity.number());
        if ((keyed.given && !key[0].exists()) || (full && !waits))
            return Result::failure;
        ask(thought, node, pool);
    }
    update(thought, node, claimCapacity, capacity);
    if (!thought.memory(node, claimHeld).isTrue()) {
        update(thought, node, claimScore, thought.evaluate(node, claimScoreSetting));
        return Result::running;
    }
    const Result result = thought.passOn(node);
    if (result != Result::running)
        release(thought, node);
    return result;
}

void enlistClaim(const Schema& /*schema*/, Brain& brain, Node& node) {
    const NodeSetting& key = settingOf(brain, node, keySetting);
    brain.claimNodes.push_back(brain.indexOf(node));
    node.prepared = brain.cellCount;
    brain.keep(node, "team", {expr::Type::enumeration, teamEnumeration});
    brain.keep(node, "squad", {expr::Type::entity});
    brain.keep(node, "key", key.given ? key.type : expr::Type{expr::Type::number});
}

} // namespace

Pool poolOf(const Schema& schema, const Cell* agent, std::uint32_t claim, const Cell* key) {
    const ClaimType::Scope scope = schema.claims[claim].scope;
    Pool pool{claim};
    if (scope == ClaimType::squad && agent[schema.squadCell].exists())
        pool.squad = agent[schema.squadCell].bits;
    else if (scope != ClaimType::world)
        pool.team = agent[teamCell].bits;
    for (std::size_t i = 0; i < pool.key.size(); ++i)
        pool.key[i] = key[i].bits;
    // -0 is the same place as 0. An entity may have those bits, but never has a second cell.
    for (std::size_t i = 0; key[1].exists() && i < pool.key.size(); ++i)
        pool.key[i] = expr::numberCell(key[i].number() + 0.0).bits;
    return pool;
}

Pool askedPool(const Agent& agent, const Node& node) {
    const Cell* const kept = agent.cells + node.prepared;
    Pool pool{settingOf(*agent.brain, node, claimSetting).index, kept[claimTeam].bits, kept[claimSquad].bits};
    pool.key.fill(absent.bits);
    for (std::uint32_t i = 0; i < settingOf(*agent.brain, node, keySetting).type.width(); ++i)
        pool.key[i] = kept[claimKey + i].bits;
    return pool;
}

Family claims() {
    static constexpr Memory memory[] = {{"held", Memory::flag}, {"asked_at"}, {"capacity"}, {"score"}};
    static constexpr NamedBehaviour family[] = {
        {"claim", {.tick = tickClaim, .abort = release, .memory = memory, .enlist = enlistClaim, .endsOnPause = true}}};
    return family;
}

} // namespace nerve::runtime
