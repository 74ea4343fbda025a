#include "core/runtime/squads/ledger.h"

#include "core/runtime/population.h"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

namespace nerve::runtime {
namespace {

using expr::Cell;
using Entry = Ledger::Entry;

// Among equal scores the longest wait wins, so that agents take turns.
bool comesFirst(const Entry& a, const Entry& b) {
    return std::tie(a.pool, b.held, b.score, a.askedAt, a.entity, a.node) <
           std::tie(b.pool, a.held, a.score, b.askedAt, b.entity, b.node);
}

double orElse(Cell cell, double otherwise) {
    return cell.exists() ? cell.number() : otherwise;
}

void tell(const Population& population, const Entry& entry, bool held) {
    const Agent& agent = population[entry.agent];
    agent.cells[agent.brain->nodes[agent.brain->claimNodes[entry.node]].memory + claimHeld] = expr::boolCell(held);
}

} // namespace

template <class Keeps>
void Ledger::keepIf(Keeps keeps) {
    std::size_t kept = 0;
    for (Entry& entry : m_entries.items())
        if (keeps(entry))
            m_entries[kept++] = entry;
    while (m_entries.size() > kept)
        m_entries.erase(m_entries.size() - 1);
}

void Ledger::add(const Agent& agent) {
    const Brain& brain = *agent.brain;
    for (std::uint32_t i = 0; i < brain.claimNodes.size(); ++i) {
        const Node& node = brain.nodes[brain.claimNodes[i]];
        const Cell* const memory = agent.cells + node.memory;
        if (agent.states[node.state] == 0 || (memory[claimHeld].exists() && !memory[claimHeld].isTrue()))
            continue;
        m_entries.append({askedPool(agent, node), memory[claimHeld].isTrue(),
                          brain.settings[node.firstSetting + whenDeniedSetting].index == waitsWhenDenied,
                          orElse(memory[claimScore], std::numeric_limits<double>::lowest()),
                          orElse(memory[claimAskedAt], 0), orElse(memory[claimCapacity], 0), agent.entity(),
                          agent.index, i});
    }
}

// In a turn-based game there are only ever a few, and sorting all again would cost most of the turn.
void Ledger::sortFrom(std::size_t first) {
    constexpr std::size_t few = 8;
    const std::span<Entry> all = m_entries.items();
    if (all.size() - first > few)
        return std::sort(all.begin(), all.end(), comesFirst);
    for (auto next = all.begin() + static_cast<std::ptrdiff_t>(first); next != all.end(); ++next)
        std::rotate(std::upper_bound(all.begin(), next, *next, comesFirst), next, next + 1);
}

void Ledger::reread(const Population& population, std::span<const std::uint32_t> agents) {
    keepIf([&](const Entry& entry) { return !population[entry.agent].posting; });
    const std::size_t known = m_entries.size();
    for (const std::uint32_t index : agents)
        add(population[index]);
    sortFrom(known);
    allot(population, false);
    m_unsettled = true;
}

void Ledger::rebuild(const Population& population) {
    keepIf([](const Entry&) { return false; });
    for (const Population::Entry& entry : population.byEntity())
        add(population[entry.index]);
    sortFrom(0);
    allot(population, false);
    m_unsettled = true;
}

bool Ledger::hasLapsed(const Population& population, const Entry& entry) {
    const Cell* const cells = population[entry.agent].cells;
    const std::array<Cell, 3> anyKey{expr::absent, expr::absent, expr::absent};
    const Pool now = poolOf(population.program().schema, cells, entry.pool.claim, anyKey.data());
    return !cells[aliveCell].isTrue() || now.team != entry.pool.team || now.squad != entry.pool.squad;
}

void Ledger::dropLapsed(const Population& population) {
    keepIf([&](const Entry& entry) {
        if (!hasLapsed(population, entry))
            return true;
        tell(population, entry, false);
        m_unsettled = true;
        return false;
    });
}

void Ledger::settle(const Population& population) {
    if (std::exchange(m_unsettled, false))
        allot(population, true);
}

// Where those in one pool disagree on its capacity, the least holds.
void Ledger::allot(const Population& population, bool granting) {
    std::optional<Pool> pool;
    double holders = 0;
    double room = 0;
    keepIf([&](Entry& entry) {
        if (pool != entry.pool) {
            pool = entry.pool;
            holders = 0;
            room = std::numeric_limits<double>::infinity();
        }
        if (!entry.held && !granting)
            return true;
        const double limit = std::min(room, entry.capacity);
        if (holders + 1 > limit) {
            const bool stays = entry.waits && !entry.held;
            if (!stays)
                tell(population, entry, false);
            return stays;
        }
        ++holders;
        room = limit;
        if (!std::exchange(entry.held, true))
            tell(population, entry, true);
        return true;
    });
    if (const std::span<Entry> all = m_entries.items(); !std::is_sorted(all.begin(), all.end(), comesFirst))
        std::sort(all.begin(), all.end(), comesFirst);
}

std::uint32_t Ledger::heldByOthers(const Pool& pool, std::uint64_t entity, bool anyKey) const {
    Pool low = pool;
    Pool high = pool;
    if (anyKey) {
        low.key.fill(0);
        high.key.fill(expr::absent.bits);
    }
    const std::span<const Entry> all = entries();
    std::uint32_t count = 0;
    for (auto entry = std::partition_point(all.begin(), all.end(), [&](const Entry& each) { return each.pool < low; });
         entry != all.end() && entry->pool <= high && (anyKey || entry->held); ++entry)
        count += entry->held && entry->entity != entity ? 1 : 0;
    return count;
}

} // namespace nerve::runtime
