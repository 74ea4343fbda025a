#include "core/debug/capture/translation.h"

#include "core/base/text.h"
#include "core/link/format.h"

namespace nerve::debug {
namespace {

struct Declared {
    std::string name;
    std::vector<std::string> members;
};

template <class Enumeration, class From, class To>
std::vector<Enumeration> matchUp(const From& from, const To& to) {
    std::vector<Enumeration> matches;
    for (const auto& own : from) {
        Enumeration& match = matches.emplace_back(Enumeration{indexOfNamed(to, own.name)});
        std::map<std::string_view, int> others;
        if (match.id >= 0)
            for (int index = 0; const std::string& member : to[match.id].members)
                others.emplace(member, index++);
        for (const std::string& member : own.members)
            match.members.push_back(others.contains(member) ? others[member] : -1);
    }
    return matches;
}

} // namespace

Translation::Translation(const Tape::Program& captured, const sim::Prepared& played) {
    const auto addList = [&](const char* list, auto find) {
        std::vector<std::uint32_t>& ids = m_ids.emplace_back();
        for (const Json& name : captured.names[list].items())
            ids.push_back(find(played.program.get(), name.asText().c_str()).id);
    };
    addList("kinds", nerve_find_kind);
    addList("facts", nerve_find_fact);
    addList("actions", nerve_find_action);
    addList("queries", nerve_find_query);
    addList("events", nerve_find_event);
    addList("jobs", nerve_find_job);
    std::vector<Declared> declared;
    for (const Json& enumeration : captured.names["enumerations"].items()) {
        declared.push_back({enumeration["name"].asText()});
        for (const Json& member : enumeration["members"].items())
            declared.back().members.push_back(member.asText());
    }
    m_toPlayed = matchUp<Enumeration>(declared, played.schema().scope.enumerations);
    m_toCaptured = matchUp<Enumeration>(played.schema().scope.enumerations, declared);
}

std::uint32_t Translation::operator()(List list, std::uint32_t id) const {
    const std::vector<std::uint32_t>& ids = m_ids[static_cast<std::size_t>(list)];
    return id - 1 < ids.size() ? ids[id - 1] : 0;
}

void Translation::translate(const Enumerations& enumerations, std::span<NerveValue> values) {
    constexpr std::size_t tagBits = 64;
    static const Enumeration unknown;
    for (NerveValue& value : values) {
        if (value.type != NERVE_MEMBER && value.type != NERVE_TAGS)
            continue;
        const Enumeration& other = value.enumeration < enumerations.size() ? enumerations[value.enumeration] : unknown;
        const auto memberOf = [&](std::size_t own) { return own < other.members.size() ? other.members[own] : -1; };
        value.enumeration = other.id;
        if (value.type == NERVE_MEMBER) {
            const int member = memberOf(value.as.member);
            value.as.member = member;
            value.type = member < 0 ? NERVE_ABSENT : NERVE_MEMBER;
            continue;
        }
        const std::uint64_t tags = std::exchange(value.as.tags, 0);
        for (std::size_t bit = 0; bit < tagBits && tags >> bit != 0; ++bit)
            if (const auto member = static_cast<std::size_t>(memberOf(bit));
                (tags >> bit & 1U) != 0 && member < tagBits)
                value.as.tags |= std::uint64_t{1} << member;
    }
}

std::uint32_t Translation::keyOf(NervePhase phase, std::span<const NerveValue> arguments) const {
    std::array<NerveValue, NERVE_MAX_ARGUMENTS> room;
    const std::span captured(room.begin(), std::copy(arguments.begin(), arguments.end(), room.begin()));
    translate(m_toCaptured, captured);
    return link::keyOf(phase, captured);
}

} // namespace nerve::debug
