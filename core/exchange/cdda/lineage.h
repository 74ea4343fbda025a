// Follows `copy-from` among the definitions of one type, whatever their order.
#pragma once

#include "core/exchange/cdda/catalogue.h"
#include "core/exchange/cdda/fields.h"

#include <span>

namespace nerve::cdda {

class Lineage {
public:
    // Why a definition has no value.
    struct Failure {
        std::size_t culprit = 0; // itself, or the ancestor that is at fault
        Fault fault;
    };

    explicit Lineage(std::span<const Definition> definitions);

    // The definitions of an id, each of which replaces or changes the one before.
    std::span<const std::size_t> versionsOf(std::string_view id) const;
    // Whether it copies from something that is not there.
    bool isOrphan(std::size_t index) const { return !m_parents[index] && !m_definitions[index].parent.empty(); }
    // Null if it has a value, or has not been resolved.
    const Failure* failureOf(std::size_t index) const;

protected:
    std::optional<std::size_t> parentOf(std::size_t index) const { return m_parents[index]; }
    // The definition and those of its ancestors that no earlier call gave, the oldest first.
    // If they lead to a missing parent or round in a cycle, the oldest has failed.
    std::vector<std::size_t> claim(std::size_t index);
    void fail(std::size_t index, Failure failure) { m_failures.emplace(index, std::move(failure)); }

    std::span<const Definition> m_definitions;

private:
    std::map<std::string_view, std::vector<std::size_t>> m_versions;
    std::vector<std::optional<std::size_t>> m_parents;
    std::vector<std::optional<std::size_t>> m_claimedBy;
    std::map<std::size_t, Failure> m_failures;
};

// Value::inherit(json) lays a definition over a copy of its parent's value, or throws a Fault.
template <class Value>
class Resolver : public Lineage {
public:
    using Lineage::Lineage;

    // Null if it has failed.
    const Value* resolve(std::size_t index) {
        for (const std::size_t next : claim(index))
            if (!failureOf(next))
                derive(next);
        return failureOf(index) ? nullptr : &m_values.at(index);
    }

private:
    void derive(std::size_t index) {
        const std::optional<std::size_t> parent = parentOf(index);
        if (const Failure* failure = parent ? failureOf(*parent) : nullptr)
            return fail(index, {failure->culprit});
        try {
            Value value = parent ? m_values.at(*parent) : Value();
            value.inherit(*m_definitions[index].json);
            m_values.emplace(index, std::move(value));
        } catch (const Fault& fault) {
            fail(index, {index, fault});
        }
    }

    std::map<std::size_t, Value> m_values;
};

} // namespace nerve::cdda
