// Infers the types of keys and ports, and turns literals into values of them.
// The trees are walked twice: first to gather evidence, and after solve() to translate.
#pragma once

#include "core/project/project.h"

#include <set>

namespace nerve::btcpp {

// Of those up to `number`, a later one can hold what an earlier one can. A bit is 0 or 1.
enum class Sort { unknown, opaque, bit, boolean, number, text };

std::optional<bool> boolIn(std::string_view literal);
std::optional<double> numberIn(std::string_view literal);
Sort sortOfLiteral(std::string_view literal);
Sort sortOfCppType(std::string_view type);
// As a project names it.
std::string typeName(Sort sort);
// "a number", "text" and so on, for messages.
std::string_view describe(Sort sort);

class Types {
public:
    // Stands for the type of one key, port or part of a script.
    using Slot = std::size_t;

    Slot add();
    // Whether a slot is text is settled by what requires it, and only failing that by hints.
    void hint(Slot slot, Sort sort);
    void require(Slot slot, Sort sort);
    // Arithmetic gives it its value, which may thus be rounded.
    void markComputed(Slot slot) { m_slots[slot].computed = true; }
    // The two get one type, unless only one of them must be text. Weak links are made last, so they break first.
    void link(Slot a, Slot b, bool weak = false) { m_links[weak ? 1 : 0].emplace_back(a, b); }

    void solve();
    bool solved() const { return m_solved; }
    // One of opaque, boolean, number and text.
    Sort sortOf(Slot slot);
    bool isComputed(Slot slot) { return m_slots[leaderOf(slot)].computed; }

    // The literal as a default or as an expression; nothing if the type cannot hold it.
    std::optional<Json> constant(const std::string& literal, Sort sort);
    std::optional<std::string> expression(const std::string& literal, Sort sort);
    // Has every text that those two have given out. Nothing if no text is used.
    std::optional<Enumeration> enumeration() const;

private:
    struct Evidence {
        Slot leader = 0;
        Sort sort = Sort::unknown; // text aside
        bool mayBeText = false;
        bool mustBeText = false;
        bool mustNotBeText = false;
        bool computed = false;
    };

    Slot leaderOf(Slot slot);

    std::vector<Evidence> m_slots;
    std::vector<std::pair<Slot, Slot>> m_links[2];
    std::set<std::string> m_members;
    bool m_solved = false;
    bool m_usesText = false;
};

} // namespace nerve::btcpp
