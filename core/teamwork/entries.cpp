#include "core/teamwork/entries.h"

#include "core/teamwork/values.h"

#include <algorithm>
#include <map>

namespace nerve::teamwork {
namespace {

// Any other list of texts may be a vector of expressions, whose items cannot be added or removed singly.
constexpr std::string_view listsOfNames[] = {"children", "members", "enemies",  "allies", "assessments",
                                             "graphs",   "reasons", "channels", "folded", "nodes",
                                             "off",      "except",  "entities"};

std::string_view nameKeyOf(std::string_view key) {
    if (key == "nodes" || key == "considerations" || key == "remarks")
        return "id";
    return key == "includes" ? "file" : key == "layout" ? "graph" : "name";
}

// The share of their members that are the same.
double likeness(const Json& a, const Json& b) {
    const Entries members = Entries::ofMembers(&b);
    double same = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
        same += equivalent(&a.items()[i], members.find(a.keys()[i])) ? 1 : 0;
    return same / static_cast<double>(std::max({a.size(), b.size(), std::size_t{1}}));
}

bool differInNameAlone(const Json& a, const Json& b, std::string_view nameKey) {
    const Json one = withoutMember(a, nameKey);
    const Json other = withoutMember(b, nameKey);
    return one.size() > 0 && equivalent(&one, &other);
}

} // namespace

Form Form::of(std::string_view key, std::initializer_list<const Json*> versions) {
    const auto all = [&](auto test) {
        return std::all_of(versions.begin(), versions.end(), [&](const Json* value) { return !value || test(*value); });
    };
    const auto allItems = [&](auto test) {
        return all([&](const Json& list) {
            return list.isArray() && std::all_of(list.items().begin(), list.items().end(), test);
        });
    };
    if (all([](const Json& value) { return value.isObject(); }))
        return {members};
    if (allItems([](const Json& item) { return item.isObject(); })) {
        const std::string_view name = nameKeyOf(key);
        return {records, allItems([&](const Json& item) { return item[name].isText(); }) ? name : ""};
    }
    const bool listsNames = std::find(std::begin(listsOfNames), std::end(listsOfNames), key) != std::end(listsOfNames);
    return {listsNames && allItems([](const Json& item) { return item.isText(); }) ? names : whole};
}

Entries Entries::ofMembers(const Json* object) {
    return {object, {Form::members}};
}

Entries::Entries(const Json* value, Form form) : m_value(value), m_form(form) {
    if (value && form.kind == Form::members) {
        m_ids = value->keys();
    } else if (value) {
        // A draft may hold a name twice.
        std::unordered_map<std::string, int> counts;
        for (const Json& item : value->items()) {
            const std::string text = form.kind == Form::names ? item.asText()
                                     : form.nameKey.empty()   ? writeJsonLine(item)
                                                              : item[form.nameKey].asText();
            m_ids.push_back(text + '\0' + std::to_string(counts[text]++));
        }
    }
    index();
}

Entries::Entries(const Json* value, Form form, const Entries& earlier) : Entries(value, form) {
    if (form.kind != Form::records || form.nameKey == "id")
        return;
    // Those that the other version lacks, by the last entry before them that it has.
    const auto gaps = [](const Entries& own, const Entries& other) {
        std::map<std::string_view, Positions> found;
        std::string_view before;
        for (std::size_t i = 0; i < own.m_ids.size(); ++i) {
            if (other.find(own.m_ids[i]))
                before = own.m_ids[i];
            else
                found[before].push_back(i);
        }
        return found;
    };
    const auto missed = gaps(earlier, *this);
    for (const auto& [before, strangers] : gaps(*this, earlier))
        if (const auto gap = missed.find(before); gap != missed.end())
            adoptIds(strangers, earlier, gap->second);
    index();
}

void Entries::adoptIds(const Positions& strangers, const Entries& earlier, const Positions& missed) {
    constexpr std::size_t lookAhead = 16; // keeps the cost linear
    const auto score = [&](std::size_t stranger, std::size_t candidate) {
        const Json& now = m_value->items()[strangers[stranger]];
        const Json& old = earlier.m_value->items()[missed[candidate]];
        if (!m_form.nameKey.empty())
            return differInNameAlone(old, now, m_form.nameKey) ? 1.0 : 0.0;
        const double inItsPlace = strangers.size() == missed.size() && stranger == candidate ? 0.5 : 0;
        return std::max(likeness(old, now), inItsPlace);
    };
    std::size_t next = 0;
    for (std::size_t stranger = 0; stranger < strangers.size(); ++stranger) {
        std::optional<std::size_t> best;
        double bestScore = 0.3;
        for (std::size_t candidate = next; candidate < std::min(missed.size(), next + lookAhead); ++candidate) {
            if (const double found = score(stranger, candidate); found > bestScore) {
                best = candidate;
                bestScore = found;
            }
        }
        bool laterFitsBetter = false;
        for (std::size_t later = stranger + 1; best && later < std::min(strangers.size(), stranger + lookAhead);
             ++later)
            laterFitsBetter = laterFitsBetter || score(later, *best) > bestScore;
        if (best && !laterFitsBetter) {
            m_ids[strangers[stranger]] = earlier.m_ids[missed[*best]];
            next = *best + 1;
        }
    }
}

void Entries::index() {
    m_positions.clear();
    for (std::size_t i = 0; i < m_ids.size(); ++i)
        m_positions.emplace(m_ids[i], i);
}

const Json* Entries::find(const std::string& id) const {
    const auto found = m_positions.find(id);
    return found == m_positions.end() ? nullptr : &m_value->items()[found->second];
}

std::string Entries::nameOf(const std::string& id) const {
    if (m_form.kind == Form::names)
        return find(id)->asText();
    return m_form.nameKey.empty() ? std::to_string(m_positions.at(id) + 1) : (*find(id))[m_form.nameKey].asText();
}

} // namespace nerve::teamwork
