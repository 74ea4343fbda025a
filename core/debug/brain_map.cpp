#include "core/debug/brain_map.h"

#include "core/base/text.h"
#include "core/project/node_title.h"
#include "core/sim/handover.h"

#include <unordered_map>

namespace nerve::debug {
std::string Site::setting(std::string_view name) const {
    return std::string(trim(settingText(node->settings[name])));
}

BrainMap::BrainMap(const Project& project, const runtime::Brain& brain) : m_brain(brain) {
    static const Node unknown;
    std::map<std::string, std::unordered_map<std::string_view, const Node*>> nodes;
    for (const runtime::NodeSource& source : brain.sources) {
        const auto [entry, isNew] = nodes.try_emplace(source.graph);
        if (const Graph* graph = isNew ? findNamed(project.graphs, source.graph) : nullptr)
            for (const Node& node : graph->nodes)
                entry->second.emplace(node.id, &node);
        const Node* node = entry->second.contains(source.id) ? entry->second.at(source.id) : &unknown;
        const NodeDescriptor* type = findDescriptor(node->type);
        Site& site = m_sites.emplace_back(Site{source.graph, titleOf(*node), node});
        site.role = type ? type->role : Role::behaviour;
        // The ids that the editor gives to states say nothing.
        if (const auto state = site.role == Role::transition && node->label.empty()
                                   ? entry->second.find(site.setting("to"))
                                   : entry->second.end();
            state != entry->second.end())
            site.title = std::string(type->title) + " to " + titleOf(*state->second);
        site.acts = type && type->ports.empty() && type->role == Role::behaviour &&
                    type->category != Category::condition && type->category != Category::graph;
        site.idles = site.is("rules") || site.is("keep_running");
    }
    for (const std::uint32_t root : brain.roots)
        m_roots.push_back(link(root, -1));
}

int BrainMap::link(std::uint32_t index, int parent) {
    const runtime::Node& node = m_brain.nodes[index];
    Site& site = m_sites[index];
    site.parent = parent;
    site.depth = parent < 0 ? 0 : m_sites[parent].depth + 1;
    if (m_brain.sources[index].type == runtime::guardType) {
        site.guarded = link(node.firstChild, parent);
        m_sites[site.guarded].guard = static_cast<int>(index);
        return site.guarded;
    }
    for (std::uint32_t i = 0; i < node.childCount; ++i)
        site.children.push_back(link(node.firstChild + i, static_cast<int>(index)));
    return static_cast<int>(index);
}

std::vector<int> BrainMap::find(std::string_view name) const {
    std::vector<int> found;
    for (int site = 0; site < size(); ++site)
        if (const Site& each = m_sites[site];
            each.guarded < 0 && name.ends_with(each.node->id) && (name == each.node->id || name == each.path()))
            found.push_back(site);
    return found;
}

std::string BrainMap::keyOf(int site) const {
    return sim::keyOfNode(m_brain, site);
}

std::string BrainMap::captionOf(int site) const {
    const auto isNameless = [](const Site& each) {
        const NodeDescriptor* type = findDescriptor(each.node->type);
        return type && each.title == type->title;
    };
    const Site& own = m_sites[site];
    const Site* named = &own;
    while (isNameless(*named) && !named->children.empty())
        named = &m_sites[named->children.front()];
    return named == &own || isNameless(*named) ? own.title : own.title + " (" + named->title + ")";
}

} // namespace nerve::debug
