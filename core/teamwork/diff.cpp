#include "core/teamwork/diff.h"

#include "core/base/text.h"
#include "core/teamwork/entries.h"
#include "core/teamwork/values.h"
#include "core/teamwork/wiring.h"

#include <fmt/format.h>

#include <algorithm>

namespace nerve::teamwork {
namespace {

// Two versions of a list or an object.
struct Pair {
    Pair(const Json* old, const Json* now, Form form) : before(old, form), after(now, form, before) {}

    // Calls visit(id, old, now) for those that were removed, and then for the others that differ.
    template <class Visit>
    void forEachDifferent(Visit visit) const {
        for (const std::string& id : before.ids())
            if (!after.find(id))
                visit(id, before.find(id), static_cast<const Json*>(nullptr));
        for (const std::string& id : after.ids())
            if (!equivalent(before.find(id), after.find(id)))
                visit(id, before.find(id), after.find(id));
    }

    std::string nameOf(const std::string& id) const { return (after.find(id) ? after : before).nameOf(id); }

    Entries before;
    Entries after;
};

Json orNull(const Json* value) {
    return value ? *value : Json();
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
    return fmt::format("{} {}", count, count == 1 ? one : many);
}

// A record without its name, and with its long lists counted.
std::string outlineOf(const Json& record, std::string_view nameKey) {
    std::vector<std::string> pieces;
    for (std::size_t i = 0; i < record.size(); ++i) {
        const std::string& key = record.keys()[i];
        const Json& value = record.items()[i];
        if (key == nameKey || key == "help")
            continue;
        if (value.isArray() && value.size() > 0 && (value.items()[0].isObject() || key == "map"))
            pieces.push_back(fmt::format("{} ({})", key, value.size()));
        else
            pieces.push_back(key + " " + brief(&value));
    }
    return join(pieces, ", ");
}

Json parentsAsJson(const std::vector<std::string>& parents) {
    Json list = Json::array();
    for (const std::string& parent : parents)
        list.push(parent == graphAsParent ? Json() : Json(parent));
    return list;
}

// Of a graph's value, only what its wiring is made of.
Graph skeletonOf(const Json& value) {
    Graph graph{.root = value["root"].asText()};
    for (const Json& each : value["nodes"].items()) {
        Node& node = graph.nodes.emplace_back(Node{.id = each["id"].asText()});
        for (const Json& child : each["children"].items())
            node.children.push_back(child.asText());
    }
    return graph;
}

class Differ {
public:
    Difference run(const Json& before, const Json& after) {
        members({}, &before, &after);
        return std::move(m_result);
    }

private:
    void add(Change::Kind kind, Place place, Json from, Json to, std::string detail) {
        m_result.changes.push_back({kind, std::move(place), std::move(from), std::move(to), std::move(detail)});
    }

    void members(const Place& owner, const Json* before, const Json* after, std::string_view skipped = {}) {
        Pair(before, after, {Form::members}).forEachDifferent([&](const auto& key, const Json* old, const Json* now) {
            if (holdsNodes(owner, key))
                nodes(owner, *before, *after);
            else if (holdsLayout(owner, key))
                layouts(old, now);
            else if (skipped.empty() || key != skipped)
                member(owner, key, old, now);
        });
    }

    void member(const Place& owner, const std::string& key, const Json* old, const Json* now) {
        const Place place = placeOfMember(owner, key);
        const Form form = Form::of(key, {old, now});
        const bool hasEntries = (old && old->size() > 0) || (now && now->size() > 0);
        if (holdsMap(owner, key) && old && now && isPlainMap(*old) && isPlainMap(*now))
            map(place, *old, *now);
        else if (form.kind == Form::whole || !hasEntries)
            add(Change::changed, place, orNull(old), orNull(now), "from " + brief(old) + " to " + brief(now));
        else if (form.kind == Form::members)
            members(place, old, now);
        else if (form.kind == Form::names)
            names(place, Pair(old, now, form), [](const std::string&) { return true; });
        else
            records(owner, key, Pair(old, now, form), form.nameKey);
    }

    template <class Wanted>
    void names(const Place& place, const Pair& lists, Wanted wanted) {
        lists.forEachDifferent([&](const std::string& id, const Json* old, const Json* now) {
            if (wanted(lists.nameOf(id)))
                add(now ? Change::added : Change::removed, place, orNull(old), orNull(now), brief(now ? now : old));
        });
        order(place, lists);
    }

    void records(const Place& owner, const std::string& key, const Pair& lists, std::string_view nameKey) {
        lists.forEachDifferent([&](const std::string& id, const Json* old, const Json* now) {
            const Place place = placeOfRecord(owner, key, lists.nameOf(id));
            if (!old || !now)
                add(now ? Change::added : Change::removed, place, orNull(old), orNull(now),
                    outlineOf(now ? *now : *old, nameKey));
            else if (const std::string was = lists.before.nameOf(id); !nameKey.empty() && was != lists.nameOf(id))
                add(Change::renamed, place, was, lists.nameOf(id), "it was " + quote(was));
            else
                members(place, old, now);
        });
        order(placeOfMember(owner, key), lists);
    }

    void order(const Place& place, const Pair& lists) {
        const auto shared = [&](const Entries& own, const Entries& other) {
            Ids ids;
            std::copy_if(own.ids().begin(), own.ids().end(), std::back_inserter(ids),
                         [&](const std::string& id) { return other.find(id) != nullptr; });
            return ids;
        };
        const auto namesOf = [&](const Ids& ids) {
            Json list;
            for (const std::string& id : ids)
                list.push(lists.before.nameOf(id));
            return list;
        };
        const Ids old = shared(lists.before, lists.after);
        const Ids now = shared(lists.after, lists.before);
        if (old == now)
            return;
        // In words, only the stretch that differs.
        const auto start = std::mismatch(old.begin(), old.end(), now.begin());
        const auto end = std::mismatch(old.rbegin(), old.rend(), now.rbegin());
        const Json from = namesOf({start.first, end.first.base()});
        const Json to = namesOf({start.second, end.second.base()});
        add(Change::reordered, place, namesOf(old), namesOf(now), "from " + brief(&from) + " to " + brief(&to));
    }

    void nodes(const Place& graph, const Json& before, const Json& after) {
        const Graph skeletons[] = {skeletonOf(before), skeletonOf(after)};
        const Wiring was(skeletons[0]);
        const Wiring is(skeletons[1]);
        const Pair lists(before.find("nodes"), after.find("nodes"), {Form::records, "id"});
        lists.forEachDifferent([&](const std::string& id, const Json* old, const Json* now) {
            const std::string name = lists.nameOf(id);
            const Place place = graph.in("node", name);
            if (!old || !now)
                return add(now ? Change::added : Change::removed, place, orNull(old), orNull(now),
                           describeParents((now ? is : was).parentsOf(name)) + ", " +
                               outlineOf(now ? *now : *old, "id"));
            members(place, old, now, "children");
            // A child that is a node is told of as added, removed or moved.
            names(place.at("children"), Pair(old->find("children"), now->find("children"), {Form::names}),
                  [&](const std::string& child) { return !was.find(child) && !is.find(child); });
        });
        for (const Node& node : skeletons[1].nodes) {
            const auto& from = was.parentsOf(node.id);
            const auto& to = is.parentsOf(node.id);
            if (was.find(node.id) && from != to)
                add(Change::moved, graph.in("node", node.id), parentsAsJson(from), parentsAsJson(to),
                    "it was " + describeParents(from) + ", and is " + describeParents(to));
        }
    }

    void map(const Place& place, const Json& old, const Json& now) {
        constexpr std::size_t mostTilesNamed = 6;
        std::vector<std::string> tiles;
        std::size_t count = 0;
        for (std::size_t y = 0; y < std::min(old.size(), now.size()); ++y)
            for (std::size_t x = 0; tileAt(old, x, y) && tileAt(now, x, y); ++x)
                if (tileAt(old, x, y) != tileAt(now, x, y) && ++count <= mostTilesNamed)
                    tiles.push_back(fmt::format("[{}, {}] to '{}'", x, y, tileAt(now, x, y)));
        if (count > mostTilesNamed)
            tiles.emplace_back("...");
        std::vector<std::string> pieces;
        if (old.size() != now.size() || widthOf(old) != widthOf(now))
            pieces.push_back(
                fmt::format("from {} x {} to {} x {} tiles", widthOf(old), old.size(), widthOf(now), now.size()));
        if (count > 0)
            pieces.push_back(counted(count, "tile", "tiles") + ": " + join(tiles, ", "));
        add(Change::changed, place, old, now, pieces.empty() ? "the lengths of its rows" : join(pieces, "; "));
    }

    void layouts(const Json* before, const Json* after) {
        const Pair lists(before, after, {Form::records, "graph"});
        lists.forEachDifferent([&](const std::string& id, const Json* old, const Json* now) {
            std::vector<std::string> pieces;
            Pair(old, now, {Form::members}).forEachDifferent([&](const auto& key, const Json* from, const Json* to) {
                const auto count = [&](std::string_view one, std::string_view many) {
                    std::size_t different = 0;
                    Pair(from, to, Form::of(key, {from, to})).forEachDifferent([&](auto&&...) { ++different; });
                    if (different > 0)
                        pieces.push_back(counted(different, one, many));
                };
                if (key == "nodes")
                    count("position", "positions");
                else if (key == "remarks")
                    count("comment or frame", "comments or frames");
                else if (key == "folded")
                    count("fold", "folds");
                else if (key != "graph")
                    pieces.push_back(key);
            });
            if (!pieces.empty())
                m_result.layout.push_back({lists.nameOf(id), join(pieces, ", ")});
        });
    }

    Difference m_result;
};

} // namespace

std::string_view nameOf(Change::Kind kind) {
    constexpr std::string_view names[] = {"added", "removed", "changed", "renamed", "moved", "reordered"};
    return names[kind];
}

Difference diffProjects(const Project& before, const Project& after) {
    return Differ().run(valueOf(before), valueOf(after));
}

} // namespace nerve::teamwork
