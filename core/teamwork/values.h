// A project as the JSON of its canonical file, in which known and unknown fields compare alike.
#pragma once

#include "core/project/project.h"

namespace nerve::teamwork {

Json valueOf(const Project& project);

// Whether they are written the same. Here and below, a null pointer is a value that is left out.
bool identical(const Json* a, const Json* b);
// The same, but for the order of members and the spelling of numbers.
bool equivalent(const Json* a, const Json* b);

Json withoutMember(Json object, std::string_view key);
// On one line for a message, and cut short if long.
std::string brief(const Json* value);

Place placeOfMember(Place owner, std::string_view key);
// Of a record in the owner's list: "graphs" and "main" give "graph main".
Place placeOfRecord(Place owner, std::string_view listKey, const std::string& name);

// What the owner's member holds, where that needs rules of its own.
bool holdsNodes(const Place& owner, std::string_view key);
bool holdsMap(const Place& owner, std::string_view key);
bool holdsLayout(const Place& owner, std::string_view key);

// Whether each character of the map's rows is one byte.
bool isPlainMap(const Json& map);
// Zero outside the map.
char tileAt(const Json& map, std::size_t x, std::size_t y);
// The width of the longest row.
std::size_t widthOf(const Json& map);

} // namespace nerve::teamwork
