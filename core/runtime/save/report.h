// What became of each part of a save.
#pragma once

#include "core/base/text.h"

#include <cstdint>
#include <set>
#include <string>
#include <tuple>
#include <vector>

namespace nerve::runtime::save {

enum class Carry : std::uint8_t { kept, defaulted, dropped, restarted };

struct Carried {
    Carry how = Carry::kept;
    std::uint64_t entity = 0;
    const char* what = "";
    std::string name;
    std::string why;
};

// The reasons that restoring shares with the comparison of two exports.
namespace reason {
inline constexpr const char* added = "it is new";
inline constexpr const char* removed = "it is gone from the export";
inline constexpr const char* notPerceived = "it is no longer perceived";
inline constexpr const char* newlyPerceived = "props did not hold it";
inline constexpr const char* notOverTable = "it is no longer over the same table";
inline constexpr const char* nodeGone = "the node is gone";
inline constexpr const char* nodeKeepsLess = "the node no longer keeps it";
inline constexpr const char* outOfPlace = "this node cannot be running, given its parent and children";
inline constexpr const char* kindGone = "its kind is gone from the export";
inline constexpr const char* noWayToDo = "the brain has no way to do this job";
inline constexpr const char* otherSteps = "places that are not yet scored go, as the assessment has other steps now";
inline constexpr const char* otherQuery = "the query has other parameters or another type now";
inline constexpr const char* noDoubt = "an unacknowledged prop needs the test 'acknowledge', which the brain lacks";
inline constexpr const char* channelTaken = "another action that is running holds one of its channels now";
inline constexpr const char* notKept = "the brain no longer keeps it";

inline std::string gone(const std::string& entity) {
    return "the entity " + entity + " is gone";
}

inline std::string noChild(std::string_view id) {
    return "it is running " + quote(id) + ", and has no such child that can run";
}

inline std::string childGone(std::string_view id) {
    return "it remembers " + quote(id) + ", and has no such child";
}

inline std::string noRoom(std::size_t capacity) {
    return "there is room for " + std::to_string(capacity) + " now";
}
} // namespace reason

class Report {
public:
    static constexpr std::uint64_t shared = ~std::uint64_t{0};

    // Whose state is read next.
    void turnTo(std::uint64_t entity) {
        m_entity = entity;
        m_noted.clear();
    }
    std::uint64_t entity() const { return m_entity; }

    void add(Carry how, const char* what, std::string name, std::string why = {}) {
        if (wanted)
            entries.push_back({how, m_entity, what, std::move(name), std::move(why)});
    }
    // For a name that many rows or props have.
    void addOnce(Carry how, const char* what, std::string name, std::string why = {}) {
        if (wanted && m_noted.emplace(how, what, name).second)
            add(how, what, std::move(name), std::move(why));
    }

    bool wanted = false;
    std::vector<Carried> entries;

private:
    std::uint64_t m_entity = shared;
    std::set<std::tuple<Carry, std::string_view, std::string>> m_noted;
};

} // namespace nerve::runtime::save
