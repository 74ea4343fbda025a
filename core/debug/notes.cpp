#include "core/debug/notes.h"

#include "core/base/json_list.h"
#include "core/sim/stage.h"

#include <cmath>

namespace nerve::debug {
namespace {

std::span<const Json> itemsOf(const Json& list) {
    return std::span(list.items()).first(std::min(list.size(), mostNotesOfAKind));
}

std::vector<std::string> textsFrom(const Json& list) {
    std::vector<std::string> texts;
    for (const Json& item : itemsOf(list))
        if (item.isText())
            texts.push_back(item.asText());
    return texts;
}

} // namespace

int tickFrom(const Json& json) {
    const double number = json.isNumber() ? json.asNumber() : 0;
    return number >= 0 && number <= sim::maxTicks && number == std::floor(number) ? static_cast<int>(number) : 0;
}

Json toJson(const Notes& notes) {
    Json breakpoints = Json::array();
    for (const Breakpoint& breakpoint : notes.breakpoints)
        breakpoints.push(toJson(breakpoint));
    Json bookmarks = Json::array();
    for (const Bookmark& bookmark : notes.bookmarks)
        bookmarks.push(Json().set("scenario", bookmark.scenario).set("tick", bookmark.tick).set("note", bookmark.note));
    return Json()
        .set("breakpoints", breakpoints)
        .set("watches", jsonListOf(notes.watches))
        .set("bookmarks", bookmarks)
        .set("series", notes.series ? jsonListOf(*notes.series) : Json());
}

Notes notesFrom(const Json& json) {
    Notes notes{.watches = textsFrom(json["watches"])};
    for (const Json& item : itemsOf(json["breakpoints"]))
        if (std::optional<Breakpoint> breakpoint = breakpointFrom(item))
            notes.breakpoints.push_back(std::move(*breakpoint));
    for (const Json& item : itemsOf(json["bookmarks"]))
        notes.bookmarks.push_back({item["scenario"].asText(), tickFrom(item["tick"]), item["note"].asText()});
    if (json["series"].isArray())
        notes.series = textsFrom(json["series"]);
    return notes;
}

} // namespace nerve::debug
