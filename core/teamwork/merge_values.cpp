// Merges fields, lists, records and maps.
#include "core/base/text.h"
#include "core/teamwork/merge_order.h"
#include "core/teamwork/merge_steps.h"
#include "core/teamwork/values.h"

#include <fmt/format.h>

#include <algorithm>

namespace nerve::teamwork {
namespace {

// Nothing for a value that is left out.
using Result = std::optional<Json>;

struct Versions {
    const Json* base;
    const Json* ours;
    const Json* theirs;
};

Result copyOf(const Json* value) {
    return value ? Result(*value) : std::nullopt;
}

// The side to take if the other brings nothing.
std::optional<const Json*> onlyChange(Versions versions, bool (*alike)(const Json*, const Json*)) {
    if (alike(versions.base, versions.theirs) || alike(versions.ours, versions.theirs))
        return versions.ours;
    return alike(versions.base, versions.ours) ? std::optional(versions.theirs) : std::nullopt;
}

bool sameSize(const Json& a, const Json& b) {
    return std::equal(a.items().begin(), a.items().end(), b.items().begin(), b.items().end(),
                      [](const Json& one, const Json& other) { return one.asText().size() == other.asText().size(); });
}

// Whether the maps agree wherever both have a tile.
bool overlapAgrees(const Json& a, const Json& b) {
    for (std::size_t y = 0; y < a.size(); ++y)
        for (std::size_t x = 0; tileAt(a, x, y) && tileAt(b, x, y); ++x)
            if (tileAt(a, x, y) != tileAt(b, x, y))
                return false;
    return true;
}

// Whether a tile means the same place in all three. A map that has another size and other tiles may have been shifted.
bool tilesLineUp(const Json& base, const Json& ours, const Json& theirs) {
    if (!isPlainMap(base) || !isPlainMap(ours) || !isPlainMap(theirs))
        return false;
    if (sameSize(base, ours) && sameSize(base, theirs))
        return true;
    if (!sameSize(base, ours) && !sameSize(base, theirs))
        return false;
    const Json& resized = sameSize(base, ours) ? theirs : ours;
    const Json& painted = sameSize(base, ours) ? ours : theirs;
    for (std::size_t y = 0; y < base.size(); ++y)
        for (std::size_t x = 0; tileAt(base, x, y); ++x)
            if (!tileAt(resized, x, y) && tileAt(painted, x, y) != tileAt(base, x, y))
                return false;
    return overlapAgrees(base, resized);
}

class ValueMerger {
public:
    explicit ValueMerger(Merged& out) : m_out(out) {}

    Json members(const Place& owner, Versions versions) { return entries(owner, {}, {Form::members}, versions); }

private:
    void conflict(Place place, std::string message, const Json* theirs = nullptr) {
        if (place.section != "layout")
            m_out.conflicts.push_back({std::move(place), std::move(message), theirs ? *theirs : Json()});
    }

    void note(Place place, std::string message) {
        if (place.section != "layout")
            m_out.notes.push_back({Severity::warning, std::move(message), std::move(place)});
    }

    Result member(const Place& owner, const std::string& key, Versions versions) {
        const auto [base, ours, theirs] = versions;
        const Place place = placeOfMember(owner, key);
        const Form form = Form::of(key, {base, ours, theirs});
        if (holdsMap(owner, key) && base && ours && theirs)
            return map(place, *base, *ours, *theirs);
        // These two mean something by being there at all.
        if (form.kind == Form::members && (key == "director" || key == "stand_in"))
            return record(place, versions);
        if (form.kind != Form::whole) {
            Json merged = form.kind == Form::members ? members(place, versions) : entries(owner, key, form, versions);
            return merged.size() == 0 && !(ours && theirs) ? Result() : Result(std::move(merged));
        }
        if (const auto side = onlyChange(versions, equivalent))
            return copyOf(*side);
        // A comment is somebody's words, which are worth more than a position.
        if (owner.section == "layout" && key == "text")
            return ours && theirs ? Json(ours->asText() + "\n" + theirs->asText()) : *(ours ? ours : theirs);
        conflict(place,
                 fmt::format("ours is {}, theirs is {}, and it was {}; ours is kept", brief(ours), brief(theirs),
                             brief(base)),
                 theirs);
        return copyOf(ours);
    }

    Result record(const Place& place, Versions versions) {
        const auto [base, ours, theirs] = versions;
        if (ours && theirs && (base || place.section == "layout"))
            return members(place, versions);
        if (const auto side = onlyChange(versions, equivalent))
            return copyOf(*side);
        if (ours && theirs)
            conflict(place, "both sides added it, differently; ours is kept, and theirs is " + brief(theirs), theirs);
        else
            conflict(place, fmt::format("{} changed it and {} removed it; the changed one is kept",
                                        ours ? "ours" : "theirs", ours ? "theirs" : "ours"));
        return *(ours ? ours : theirs);
    }

    // Of an object, `owner` is its own place.
    Json entries(const Place& owner, const std::string& key, Form form, Versions versions) {
        const Entries base(versions.base, form);
        const Entries ours(versions.ours, form, base);
        const Entries theirs(versions.theirs, form, base);
        const auto mergeEntry = [&](const std::string& id) {
            const Versions entry{base.find(id), ours.find(id), theirs.find(id)};
            if (const auto side = onlyChange(entry, identical))
                return copyOf(*side);
            if (form.kind == Form::members)
                return member(owner, id, entry);
            const std::string name = (entry.ours ? ours : theirs).nameOf(id);
            const Place place = placeOfRecord(owner, key, name);
            if (entry.base && entry.ours && entry.theirs && !form.nameKey.empty() && name != theirs.nameOf(id) &&
                (name == base.nameOf(id) || theirs.nameOf(id) == base.nameOf(id)))
                note(place, "one side changed " + quote(base.nameOf(id)) + " and the other renamed it; both are done");
            return record(place, entry);
        };
        std::unordered_map<std::string, Json> merged;
        std::unordered_set<std::string> kept;
        for (const Entries* side : {&ours, &theirs}) {
            for (const std::string& id : side->ids()) {
                if (Result value = side == &theirs && ours.find(id) ? Result() : mergeEntry(id)) {
                    merged.emplace(id, std::move(*value));
                    kept.insert(id);
                }
            }
        }
        const MergedOrder order = mergeOrder(base, ours, theirs, kept);
        Json result = form.kind == Form::members ? Json::object() : Json::array();
        for (const std::string& id : order.ids) {
            if (form.kind == Form::members)
                result.append(id, std::move(merged.at(id)));
            else
                result.push(std::move(merged.at(id)));
        }
        if (form.kind == Form::members || holdsNodes(owner, key) || holdsLayout(owner, key))
            return result;
        if (order.clashes)
            orderConflict(placeOfMember(owner, key), theirs);
        else if (key == "children" && addsAlone(ours, base, theirs) && addsAlone(theirs, base, ours))
            note(placeOfMember(owner, key),
                 "both sides added children; see that their order is right: " + brief(&result));
        return result;
    }

    static bool addsAlone(const Entries& side, const Entries& base, const Entries& other) {
        return std::any_of(side.ids().begin(), side.ids().end(),
                           [&](const std::string& id) { return !base.find(id) && !other.find(id); });
    }

    void orderConflict(const Place& place, const Entries& theirs) {
        Json names;
        for (const std::string& id : theirs.ids())
            names.push(theirs.nameOf(id));
        conflict(place, "the sides put these in different orders; ours is kept, and theirs is " + brief(&names),
                 &names);
    }

    Json map(const Place& place, const Json& base, const Json& ours, const Json& theirs) {
        constexpr std::size_t mostTilesNamed = 8;
        if (!tilesLineUp(base, ours, theirs)) {
            conflict(place, "both sides changed the map, and its tiles no longer line up; ours is kept", &theirs);
            return ours;
        }
        Json merged = Json::array();
        std::vector<std::string> named;
        std::size_t clashes = 0;
        const Json& sized = sameSize(base, ours) ? theirs : ours;
        for (std::size_t y = 0; y < sized.size(); ++y) {
            std::string row = sized.items()[y].asText();
            for (std::size_t x = 0; x < row.size(); ++x) {
                const char old = tileAt(base, x, y);
                const char one = tileAt(ours, x, y);
                const char other = tileAt(theirs, x, y);
                row[x] = one == old ? other : one;
                if (one != old && other != old && one != other && ++clashes <= mostTilesNamed)
                    named.push_back(fmt::format("'{}' at [{}, {}]", other, x, y));
            }
            merged.push(std::move(row));
        }
        if (clashes > 0)
            conflict(place,
                     fmt::format("the sides painted {} tile{} differently; ours is kept, and theirs has {}{}", clashes,
                                 clashes == 1 ? "" : "s", join(named, ", "), clashes > named.size() ? ", ..." : ""),
                     &theirs);
        return merged;
    }

    Merged& m_out;
};

} // namespace

Json mergeValues(const Json& base, const Json& ours, const Json& theirs, Merged& out) {
    return ValueMerger(out).members({}, {&base, &ours, &theirs});
}

} // namespace nerve::teamwork
