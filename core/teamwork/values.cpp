#include "core/teamwork/values.h"

#include "core/project/project_file.h"
#include "core/teamwork/entries.h"

#include <algorithm>
#include <cmath>

namespace nerve::teamwork {
namespace {

bool allItems(const Json& a, const Json& b, bool (*alike)(const Json*, const Json*)) {
    return std::equal(a.items().begin(), a.items().end(), b.items().begin(), b.items().end(),
                      [&](const Json& one, const Json& other) { return alike(&one, &other); });
}

std::string singular(std::string_view key) {
    constexpr std::pair<std::string_view, const char*> irregular[] = {
        {"queries", "query"},      {"summaries", "summary"},  {"team_values", "team value"},
        {"expect", "expectation"}, {"compare", "comparison"}, {"timeline", "timeline entry"}};
    for (const auto& [plural, noun] : irregular)
        if (key == plural)
            return noun;
    return std::string(key.ends_with('s') ? key.substr(0, key.size() - 1) : key);
}

bool isDeclaration(const Place& place, std::string_view section) {
    return place.section == section && place.part.empty() && place.field.empty();
}

} // namespace

Json valueOf(const Project& project) {
    return parseJson(writeProject(project)).value.value();
}

bool identical(const Json* a, const Json* b) {
    if (!a || !b)
        return a == b;
    return a->kind() == b->kind() && a->asNumber() == b->asNumber() && a->asText() == b->asText() &&
           a->keys() == b->keys() && allItems(*a, *b, identical);
}

bool equivalent(const Json* a, const Json* b) {
    if (!a || !b)
        return a == b;
    if (a->kind() != b->kind() || a->size() != b->size())
        return false;
    // Above 2^53 a double cannot tell whole numbers apart, such as a game's ids.
    if (a->isNumber() && std::abs(a->asNumber()) < 0x1p53)
        return a->asNumber() == b->asNumber();
    if (a->keys() == b->keys())
        return a->asNumber() == b->asNumber() && a->asText() == b->asText() && allItems(*a, *b, equivalent);
    const Entries members = Entries::ofMembers(b);
    for (std::size_t i = 0; i < a->size(); ++i)
        if (!equivalent(&a->items()[i], members.find(a->keys()[i])))
            return false;
    return true;
}

Json withoutMember(Json object, std::string_view key) {
    object.erase(key);
    return object;
}

std::string brief(const Json* value) {
    constexpr std::size_t longest = 160;
    if (!value)
        return "the default";
    std::string text = writeJsonLine(*value);
    if (text.size() <= longest)
        return text;
    std::size_t kept = longest;
    while ((static_cast<unsigned char>(text[kept]) & 0xC0U) == 0x80U)
        --kept;
    return text.substr(0, kept) + "...";
}

Place placeOfMember(Place owner, std::string_view key) {
    if (!isDeclaration(owner, "") || key != "vocabulary")
        owner.field.append(owner.field.empty() ? "" : ".").append(key);
    return owner;
}

Place placeOfRecord(Place owner, std::string_view listKey, const std::string& name) {
    if (isDeclaration(owner, ""))
        return {singular(listKey), name};
    if (owner.part.empty() && owner.field.empty())
        return owner.in(singular(listKey), name);
    return placeOfMember(std::move(owner), singular(listKey) + " " + name);
}

bool holdsNodes(const Place& owner, std::string_view key) {
    return key == "nodes" && isDeclaration(owner, "graph");
}

bool holdsMap(const Place& owner, std::string_view key) {
    return key == "map" && isDeclaration(owner, "scenario");
}

bool holdsLayout(const Place& owner, std::string_view key) {
    return owner.section == "layout" || (key == "layout" && isDeclaration(owner, ""));
}

bool isPlainMap(const Json& map) {
    return std::all_of(map.items().begin(), map.items().end(), [](const Json& row) {
        return std::all_of(row.asText().begin(), row.asText().end(), [](unsigned char c) { return c > 0 && c < 0x80; });
    });
}

char tileAt(const Json& map, std::size_t x, std::size_t y) {
    return y < map.size() && x < map.items()[y].asText().size() ? map.items()[y].asText()[x] : '\0';
}

std::size_t widthOf(const Json& map) {
    std::size_t width = 0;
    for (const Json& row : map.items())
        width = std::max(width, row.asText().size());
    return width;
}

} // namespace nerve::teamwork
