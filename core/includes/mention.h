// One occurrence of a name in a project, and what it stands for.
#pragma once

#include "core/base/diagnostic.h"

#include <compare>
#include <functional>
#include <string_view>

namespace nerve {

// Something that has a name, by the place of its declaration and with its namespace. Besides the sections of places
// there are "claim", "reason" and "channel", which are declared by being used, and the two below.
struct Referent {
    static constexpr const char* builtIn = "built-in"; // also the name that an expression gives to a row
    static constexpr const char* unknown = "unknown";  // a name in an expression that nothing declares

    std::string section;
    std::string item;
    std::string part;
    std::string partId;

    const std::string& name() const { return part.empty() ? item : partId; }
    std::string& name() { return part.empty() ? item : partId; }
    // "graph", "port" and so on.
    const std::string& sort() const { return part.empty() ? section : part; }
    Place place() const { return {section, item, part, partId}; }
    auto operator<=>(const Referent&) const = default;
};

enum class Use {
    declares,
    reads,
    writes,
    arranges, // a node among its parent's children, or anything in the layout
};

// It is valid only while it is being visited.
struct Mention {
    const Referent& referent;
    const Place& place;
    Use use;
    std::string_view text;     // of the whole field
    std::string_view spelling; // as written: without quotes, and in its own file without the namespace
    int column = 0;            // in characters from 1 if the field is an expression, and else 0
};

// Gives the spelling that is to replace the mention's, or nothing.
using MentionVisitor = std::function<std::optional<std::string>(const Mention&)>;

} // namespace nerve
