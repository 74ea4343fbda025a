// Flattens graphs into a brain's nodes. Beyond what spans several nodes, it knows node types only by their descriptors.
#include "core/base/text.h"
#include "core/compile/director.h"
#include "core/compile/implied.h"
#include "core/compile/settings.h"
#include "core/compile/work_limits.h"
#include "core/runtime/utility/allocation.h"

#include <algorithm>

namespace nerve::compile {
namespace {

struct Origin {
    const GraphSource* source;
    int index;

    const Node& node() const { return source->graph->nodes[index]; }
    const GraphShape::Entry& entry() const { return source->shape.nodes[index]; }
    Place place() const { return placeOf(*source->graph, node()); }
    std::string setting(std::string_view name) const { return std::string(trim(settingText(node().settings[name]))); }
};

// Grouped in the order of the descriptor's ports.
std::vector<Origin> childrenOf(const Origin& origin) {
    std::vector<Origin> children;
    for (const int child : origin.entry().children)
        children.push_back({origin.source, child});
    const NodeDescriptor* parent = origin.entry().descriptor;
    const auto rank = [&](const Origin& child) {
        const NodeDescriptor* own = child.entry().descriptor;
        const Port* port = parent && own ? parent->port(own->role) : nullptr;
        return port ? port - parent->ports.data() : 0;
    };
    std::stable_sort(children.begin(), children.end(),
                     [&](const Origin& a, const Origin& b) { return rank(a) < rank(b); });
    return children;
}

auto statesAmong(const std::vector<Origin>& children) {
    auto states = std::make_shared<std::map<std::string, std::uint32_t>>();
    for (std::uint32_t i = 0; i < children.size(); ++i)
        if (const NodeDescriptor* descriptor = children[i].entry().descriptor;
            descriptor && descriptor->role == Role::state)
            states->emplace(children[i].node().id, i);
    return states;
}

using NamedConsiderations = std::map<std::string_view, const Node*>;

NamedConsiderations namedConsiderationsOf(const Project& project) {
    NamedConsiderations named;
    for (const Node& node : project.considerations)
        if (const NodeDescriptor* descriptor = findDescriptor(node.type);
            descriptor && descriptor->role == Role::consideration)
            named.emplace(node.id, &node);
    return named;
}

class GraphCompiler {
public:
    GraphCompiler(BrainBuilder& builder, const GraphSources& sources, const NamedConsiderations& named)
        : m_builder(builder), m_out(builder.brain), m_sources(sources), m_named(named) {}

    std::uint32_t addBranch(const GraphSource& source, int top) {
        const std::uint32_t index = addNodes(1);
        m_path = {&source};
        // A brain may list a graph twice, and a save must tell the two apart.
        const int times = ++m_timesAsRoot[&source];
        const std::string step = source.graph->name + (times > 1 ? " (" + std::to_string(times) + ")" : "");
        build(index, index, {&source, top}, enterGraph(m_builder, *source.graph, step, {}, {}, {}), 1);
        return index;
    }

    std::set<std::string> reached;

private:
    std::uint32_t addNodes(std::size_t count) {
        const auto first = static_cast<std::uint32_t>(m_out.nodes.size());
        m_out.nodes.resize(first + count);
        m_out.sources.resize(first + count);
        return first;
    }

    std::string passedLimit() const {
        if (m_out.cellCount > maxAgentCells)
            return "an agent's state";
        return m_out.nodes.size() > maxBrainNodes
                   ? std::to_string(maxBrainNodes) + " nodes"
                   : std::to_string(maxCompiledBytes >> 20U) + " MiB of expressions and names in a project";
    }

    bool withinLimits(const Origin& origin, int depth) {
        m_builder.compiledBytes += origin.source->graph->name.size() + origin.node().id.size();
        const bool tooLarge = m_out.nodes.size() > maxBrainNodes || m_out.cellCount > maxAgentCells ||
                              m_builder.compiledBytes > maxCompiledBytes;
        if (tooLarge && !std::exchange(m_overLimit, true))
            m_builder.report({"graph", m_path.front()->graph->name},
                             "with its subtrees written out, the brain passes the limit of " + passedLimit());
        if (depth > maxNodeDepth)
            m_builder.report(origin.place(),
                             "nodes and subtrees nest deeper than the limit of " + std::to_string(maxNodeDepth));
        return !tooLarge && depth <= maxNodeDepth;
    }

    // Takes the node's state and memory, and makes room for its children.
    void open(std::uint32_t index, std::uint32_t parent, const Origin& origin, std::string_view type, Role role,
              std::uint32_t firstSetting, std::size_t children, const Site& site) {
        const runtime::Behaviour* behaviour = runtime::behaviourOf(type);
        const auto childCount = static_cast<std::uint32_t>(children);
        const runtime::Node node{.tick = behaviour->tick,
                                 .role = role,
                                 .state = role == Role::consideration ? 0 : m_out.stateCount++,
                                 .firstChild = addNodes(children),
                                 .childCount = childCount,
                                 .firstSetting = firstSetting,
                                 .memory =
                                     m_builder.takeCells(static_cast<std::uint32_t>(behaviour->memory.size()) +
                                                         (behaviour->bitForEachChild ? (childCount + 63) / 64 : 0)),
                                 .parent = parent,
                                 .appraise = behaviour->appraise,
                                 .behaviour = behaviour};
        m_out.nodes[index] = node;
        runtime::NodeSource& source = m_out.sources[index];
        source = {origin.source->graph->name, origin.node().id,  std::string(type), source.use,
                  behaviour->memory,          behaviour->running};
        source.names = {site.context.rows, site.locals};
    }

    // A node that has errors may lack what `prepare` relies on, and will never run.
    void close(std::uint32_t index) {
        runtime::Node& node = m_out.nodes[index];
        if (m_builder.lenient || m_builder.diagnostics.hasErrors())
            return;
        if (node.behaviour->prepare)
            node.behaviour->prepare(m_out, node);
        if (node.behaviour->enlist)
            node.behaviour->enlist(m_builder.schema, m_out, node);
    }

    std::uint32_t settingCount() const { return static_cast<std::uint32_t>(m_out.settings.size()); }

    void build(std::uint32_t index, std::uint32_t parent, const Origin& origin, Site site, int depth) {
        const NodeDescriptor* descriptor = origin.entry().descriptor;
        if (!withinLimits(origin, depth))
            return;
        m_out.sources[index].use = site.use;
        if (descriptor && descriptor->role == Role::consideration)
            return buildConsideration(index, parent, origin, site);
        if (!descriptor || descriptor->role != Role::behaviour || origin.setting("guard").empty())
            return buildBare(index, parent, origin, std::move(site), depth);
        const std::uint32_t firstSetting = settingCount();
        SettingsCompiler settings(m_builder, origin.node(), origin.place(), site);
        for (const Setting& setting : commonSettings(Role::behaviour))
            settings.add(setting);
        open(index, parent, origin, runtime::guardType, Role::behaviour, firstSetting, 1, site);
        m_out.sources[m_out.nodes[index].firstChild].use = site.use;
        buildBare(m_out.nodes[index].firstChild, index, origin, std::move(site), depth);
        close(index);
    }

    void buildBare(std::uint32_t index, std::uint32_t parent, const Origin& origin, Site site, int depth) {
        const NodeDescriptor* descriptor = origin.entry().descriptor;
        const std::uint32_t firstSetting = settingCount();
        const GraphSource* nested = nullptr;
        std::optional<Site> outer;
        checkPowers(m_builder, origin.node(), origin.place());
        SettingsCompiler settings(m_builder, origin.node(), origin.place(), site);
        for (const Setting& setting : descriptor ? std::span(descriptor->settings) : std::span<const Setting>()) {
            if (setting.common)
                continue;
            settings.add(setting);
            if (setting.kind == SettingKind::graph) {
                nested = graphNamed(settingText(origin.node().settings[setting.name]),
                                    origin.place().at(std::string(setting.name)));
            } else if (setting.kind == SettingKind::ports && nested) {
                const auto first = static_cast<std::uint32_t>(m_out.assignments.size());
                outer = site;
                site = enterGraph(m_builder, *nested->graph, origin.node().id, origin.node().settings[setting.name],
                                  site, origin.place().at(std::string(setting.name)));
                m_out.settings.back().index = first;
                m_out.settings.back().count = static_cast<std::uint32_t>(m_out.assignments.size()) - first;
            }
        }
        if (origin.node().type == "slot")
            return buildSlot(index, parent, origin, site, firstSetting, depth);
        // A loose branch's subtrees are checked where they are really used.
        const bool descends = nested && !m_builder.lenient && nested->shape.root >= 0;
        const std::vector<Origin> children =
            descends ? std::vector<Origin>{{nested, nested->shape.root}} : childrenOf(origin);
        if (descriptor && descriptor->port(Role::state))
            site.states = statesAmong(children);
        checkAllocation(origin, children.size());
        open(index, parent, origin, origin.node().type, descriptor ? descriptor->role : Role::behaviour, firstSetting,
             children.size(), outer ? *outer : site);
        if (descends)
            m_path.push_back(nested);
        const int hooks = descriptor && (descriptor->role == Role::enterHook || descriptor->role == Role::exitHook);
        m_openHooks += hooks;
        if (hooks > 0 && m_openHooks == maxHookNesting + 1)
            m_builder.report(origin.place(), "state machines nest in on enter and on exit deeper than the limit of " +
                                                 std::to_string(maxHookNesting));
        for (std::uint32_t i = 0; i < children.size(); ++i)
            build(m_out.nodes[index].firstChild + i, index, children[i], site, depth + 1);
        m_openHooks -= hooks;
        if (descends)
            m_path.pop_back();
        close(index);
    }

    // Its children are the roots of the graphs that it can hold.
    void buildSlot(std::uint32_t index, std::uint32_t parent, const Origin& origin, const Site& site,
                   std::uint32_t firstSetting, int depth) {
        const runtime::NodeSetting slot = m_out.settings[firstSetting];
        std::vector<const GraphSource*> graphs;
        if (slot.given && slot.index != runtime::nowhere && !m_builder.lenient)
            for (const std::uint32_t member : m_out.slotGraphs[slot.index])
                if (const GraphSource* graph =
                        graphNamed(graphsOfSlot(m_builder.schema, slot.index)[member], origin.place().at("slot")))
                    graphs.push_back(graph);
        open(index, parent, origin, origin.node().type, Role::behaviour, firstSetting, graphs.size(), site);
        for (std::uint32_t child = m_out.nodes[index].firstChild; const GraphSource* graph : graphs) {
            const std::string step = origin.node().id + ": " + graph->graph->name;
            m_path.push_back(graph);
            build(child++, index, {graph, graph->shape.root},
                  enterGraph(m_builder, *graph->graph, step, {}, site, origin.place()), depth + 1);
            m_path.pop_back();
        }
    }

    void checkAllocation(const Origin& origin, std::size_t choices) {
        if (origin.node().type != "reasoner" || origin.setting("select") != "allocation")
            return;
        if (origin.setting("budget").empty())
            m_builder.report(origin.place().at("budget"), "an allocation needs a budget");
        if (choices > runtime::maxAllocatedChoices)
            m_builder.report(origin.place().at("children"), "an allocation is exact, so it takes at most " +
                                                                std::to_string(runtime::maxAllocatedChoices) +
                                                                " choices");
    }

    // The consideration that a `use` names, with the settings of the `use` over its own.
    std::optional<Node> resolve(const Origin& origin) {
        if (origin.node().type != "use")
            return origin.node();
        const std::string name = origin.setting("name");
        const auto found = m_named.find(name);
        if (found == m_named.end()) {
            std::vector<std::string> names;
            for (const Node& named : m_builder.project.considerations)
                names.push_back(named.id);
            if (!name.empty())
                m_builder.report(origin.place().at("name"), noSuch("consideration", name, names));
            return std::nullopt;
        }
        Node named = *found->second;
        for (const Setting& setting : origin.entry().descriptor->settings) {
            if (setting.kind != SettingKind::expression || origin.setting(setting.name).empty())
                continue;
            named.settings.set(setting.name, origin.node().settings[setting.name]);
            if (!findNamed(findDescriptor(named.type)->settings, setting.name))
                m_builder.report(origin.place().at(std::string(setting.name)),
                                 quote(name) + " has no " + quote(setting.name) + " to replace");
        }
        return named;
    }

    void buildConsideration(std::uint32_t index, std::uint32_t parent, const Origin& origin, Site& site) {
        const std::optional<Node> node = resolve(origin);
        if (!node)
            return;
        const std::uint32_t firstSetting = settingCount();
        for (const Setting& setting : findDescriptor(node->type)->settings) {
            // What the use does not give itself is reported with the name of the consideration that does.
            const bool inherited = origin.node().type == "use" && origin.setting(setting.name).empty();
            Place place = origin.place();
            if (inherited)
                place = {"consideration", node->id, "as used by node", origin.node().id};
            SettingsCompiler(m_builder, *node, place, site).add(setting);
            if (inherited && setting.required && !m_out.settings.back().given)
                m_builder.report(place.at(std::string(setting.name)),
                                 "this consideration needs its " + quote(setting.name));
        }
        open(index, parent, origin, node->type, Role::consideration, firstSetting, 0, site);
        // The weight is the last setting, and never the brain's first, as the choice's come before.
        m_out.nodes[index].weight = m_out.settings.back().given ? settingCount() - 1 : 0;
        close(index);
    }

    const GraphSource* graphNamed(const std::string& name, const Place& place) {
        const auto found = m_sources.find(name);
        if (found == m_sources.end()) {
            if (!name.empty())
                m_builder.report(place, noSuch("graph", name, namesOf(m_builder.project.graphs)));
            return nullptr;
        }
        if (m_builder.lenient)
            return &found->second;
        reached.insert(name);
        auto again = std::find(m_path.begin(), m_path.end(), &found->second);
        if (again == m_path.end())
            return &found->second;
        std::string cycle;
        for (; again != m_path.end(); ++again)
            cycle += (*again)->graph->name + " -> ";
        m_builder.report(place, "these graphs run each other in a cycle: " + cycle + name);
        return nullptr;
    }

    BrainBuilder& m_builder;
    runtime::Brain& m_out;
    const GraphSources& m_sources;
    const NamedConsiderations& m_named;
    std::map<const GraphSource*, int> m_timesAsRoot;
    bool m_overLimit = false;
    int m_openHooks = 0;
    std::vector<const GraphSource*> m_path;
};

} // namespace

void compileGraphs(BrainBuilder& builder, const GraphSources& sources, const std::vector<const GraphSource*>& roots,
                   std::set<std::string>& used) {
    const NamedConsiderations named = namedConsiderationsOf(builder.project);
    GraphCompiler compiler(builder, sources, named);
    for (const GraphSource* source : roots) {
        compiler.reached.insert(source->graph->name);
        if (source->shape.root >= 0)
            builder.brain.roots.push_back(compiler.addBranch(*source, source->shape.root));
    }
    // Loose branches are compiled into a copy, only to find their mistakes.
    std::optional<BrainBuilder> scrap;
    for (const std::string& name : compiler.reached) {
        const GraphSource& source = sources.find(name)->second;
        if (!used.insert(name).second)
            continue;
        for (int i = 0; i < static_cast<int>(source.shape.nodes.size()); ++i) {
            if (source.shape.nodes[i].parent >= 0 || i == source.shape.root)
                continue;
            if (!scrap)
                scrap.emplace(builder).lenient = true;
            GraphCompiler(*scrap, sources, named).addBranch(source, i);
        }
    }
}

} // namespace nerve::compile
