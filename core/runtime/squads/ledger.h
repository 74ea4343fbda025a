// Who holds and who asks for each claim. It only indexes what claim nodes keep, so it is in no save or snapshot.
#pragma once

#include "core/runtime/host_array.h"
#include "core/runtime/squads/claim.h"

namespace nerve::runtime {

class Population;

// It changes only outside ticks.
class Ledger {
public:
    struct Entry {
        Pool pool;
        bool held;
        bool waits;
        double score;
        double askedAt;
        double capacity;
        std::uint64_t entity;
        std::uint32_t agent;
        std::uint32_t node; // among the brain's claim nodes, as other indices change with its considerations
    };

    explicit Ledger(const Allocator& allocator) : m_entries(allocator) {}

    bool makeRoomFor(std::size_t claims) { return m_entries.reserve(claims); }
    // Reads these agents' nodes again. They must be marked as `posting`, and may be about to go.
    void reread(const Population& population, std::span<const std::uint32_t> agents);
    void rebuild(const Population& population);
    // Takes their claims from the dead, and from those who have left a team or squad.
    void dropLapsed(const Population& population);
    // Grants what there is room for, and denies the rest to those that do not wait.
    void settle(const Population& population);

    std::uint32_t heldByOthers(const Pool& pool, std::uint64_t entity, bool anyKey) const;
    // By pool; within one, holders first.
    std::span<const Entry> entries() const { return m_entries.items(); }
    static bool hasLapsed(const Population& population, const Entry& entry);

private:
    void add(const Agent& agent);
    void sortFrom(std::size_t first);
    void allot(const Population& population, bool granting);
    template <class Keeps>
    void keepIf(Keeps keeps);

    HostArray<Entry> m_entries;
    bool m_unsettled = false;
};

} // namespace nerve::runtime
