#include "core/refactor/searchable.h"

#include "core/includes/lists.h"
#include "core/project/graph_shape.h"

namespace nerve::refactor {
namespace {

class Gatherer {
public:
    void add(Place place, std::string text) {
        const bool isRepeat = !texts.empty() && texts.back().text == text && texts.back().place == place;
        if (!text.empty() && !isRepeat)
            texts.push_back({std::move(place), std::move(text)});
    }

    void add(const Node& node, const Place& place) {
        const NodeDescriptor* descriptor = findDescriptor(node.type);
        add(place.at("label"), node.label);
        for (std::size_t i = 0; i < node.settings.keys().size(); ++i) {
            const std::string& key = node.settings.keys()[i];
            const Json& value = node.settings.items()[i];
            if (!value.isObject())
                add(place.at(key), settingText(value));
            for (std::size_t member = 0; member < value.keys().size(); ++member)
                add(place.at(key + "." + value.keys()[member]), settingText(value.items()[member]));
        }
        add(place.at("type"), descriptor ? std::string(descriptor->title) : node.type);
        add(place.at("id"), node.id);
        add(place.at("help"), node.help);
    }

    std::vector<Searchable> texts;
};

bool isInNode(const Place& place) {
    return place.part == "node" || (place.section == "consideration" && !place.field.empty());
}

} // namespace

std::vector<Searchable> searchableTexts(const Project& project, const std::vector<Usage>& usages) {
    Gatherer gatherer;
    const auto addUsages = [&](bool declarations) {
        for (const Usage& usage : usages) {
            if ((usage.use == Use::declares) != declarations || usage.use == Use::arranges || isInNode(usage.place))
                continue;
            Place place = usage.place;
            place.column = place.length = 0;
            gatherer.add(std::move(place), usage.text);
        }
    };
    addUsages(true);
    for (const Graph& graph : project.graphs)
        for (const Node& node : graph.nodes)
            gatherer.add(node, placeOf(graph, node));
    for (const Node& consideration : project.considerations)
        gatherer.add(consideration, {"consideration", consideration.id});
    addUsages(false);
    forEachList([&](const char* section, Joining, auto reach) {
        for (const auto& record : reach(project))
            if constexpr (requires { record.name + record.help; })
                gatherer.add(Place{section, record.name}.at("help"), record.help);
    });
    for (const GraphLayout& layout : project.layout)
        for (const Remark& remark : layout.remarks)
            gatherer.add(Place{"graph", layout.graph}.in("remark", remark.id), remark.text);
    return std::move(gatherer.texts);
}

} // namespace nerve::refactor
