// Flattens graphs into a brain's nodes. It knows node types only through their descriptors.
#include "core/base/text.h"
#include "core/compile/brain_builder.h"

#include <algorithm>

namespace nerve::compile {
namespace {

using expr::Type;
using runtime::NodeSetting;

template <class T>
std::uint32_t sizeOf(const std::vector<T>& list) {
    return static_cast<std::uint32_t>(list.size());
}

class GraphCompiler {
public:
    // A loose branch is compiled only to find its mistakes: they are warnings, and its subtrees are not followed.
    GraphCompiler(BrainBuilder& builder, runtime::Brain& out, const GraphSources& sources, bool loose)
        : m_builder(builder), m_out(out), m_sources(sources), m_loose(loose) {}

    std::uint32_t addBranch(const GraphSource& source, int top) {
        const std::uint32_t index = addNodes(1);
        m_path = {&source};
        build(index, {&source, top}, {}, 1);
        return index;
    }

    const std::set<std::string>& graphsReached() const { return m_reached; }

private:
    struct Origin {
        const GraphSource* source;
        int index;

        const Node& node() const { return source->graph->nodes[index]; }
        const GraphShape::Entry& entry() const { return source->shape.nodes[index]; }
        Place place() const { return placeOf(*source->graph, node()); }
    };

    void report(const Place& place, std::string message) {
        if (m_loose)
            m_builder.diagnostics.warning(place, std::move(message));
        else
            m_builder.diagnostics.error(place, std::move(message));
    }

    std::uint32_t addNodes(std::size_t count) {
        const std::uint32_t first = sizeOf(m_out.nodes);
        m_out.nodes.resize(first + count);
        m_out.sources.resize(first + count);
        return first;
    }

    bool withinLimits(const Origin& origin, int depth) {
        if (!m_overLimit && m_out.nodes.size() > maxBrainNodes)
            report({"graph", m_path.front()->graph->name},
                   "with its subtrees written out, the brain passes the limit of " + std::to_string(maxBrainNodes) +
                       " nodes");
        m_overLimit = m_out.nodes.size() > maxBrainNodes;
        if (depth > maxNodeDepth)
            report(origin.place(), "nodes and subtrees nest deeper than the limit of " + std::to_string(maxNodeDepth));
        return !m_overLimit && depth <= maxNodeDepth;
    }

    void build(std::uint32_t index, const Origin& origin, expr::Context context, int depth) {
        m_reached.insert(origin.source->graph->name);
        if (!withinLimits(origin, depth))
            return;
        runtime::Node node{runtime::behaviourOf(origin.node().type)};
        node.memory = std::exchange(m_out.cellCount, m_out.cellCount + node.behaviour.memoryCells);
        node.firstSetting = sizeOf(m_out.settings);
        const GraphSource* nested = addSettings(origin, context);

        const std::vector<Origin> children =
            nested ? std::vector<Origin>{{nested, nested->shape.root}} : childrenOf(origin);
        node.childCount = sizeOf(children);
        node.firstChild = addNodes(children.size());
        m_out.nodes[index] = node;
        m_out.sources[index] = {origin.source->graph->name, origin.node().id};
        if (nested) {
            context = {};
            m_path.push_back(nested);
        }
        for (std::uint32_t i = 0; i < node.childCount; ++i)
            build(node.firstChild + i, children[i], context, depth + 1);
        if (nested)
            m_path.pop_back();
    }

    // Grouped in the order of the descriptor's ports.
    static std::vector<Origin> childrenOf(const Origin& origin) {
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

    // Gives the graph that the node runs, if it runs one.
    const GraphSource* addSettings(const Origin& origin, expr::Context& context) {
        if (!origin.entry().descriptor)
            return nullptr;
        const GraphSource* nested = nullptr;
        const expr::Signature* action = nullptr;
        for (const Setting& setting : origin.entry().descriptor->settings) {
            const Json& json = origin.node().settings[setting.name];
            const std::string text = settingText(json);
            const Place place = origin.place().at(std::string(setting.name));
            NodeSetting compiled{.given = !trim(text).empty()};
            if (setting.kind == SettingKind::arguments) {
                compiled.index = action ? addArguments(*action, json, context, place) : 0;
            } else if (setting.kind == SettingKind::option) {
                compiled.index = option(setting, compiled.given ? text : std::string(setting.initial), place);
            } else if (!compiled.given) {
                // The graph's shape has reported it, if it is required.
            } else if (setting.kind == SettingKind::expression) {
                compiled.expression =
                    expression(text, {setting.type == "bool" ? Type::boolean : Type::number}, context, place);
            } else if (setting.kind == SettingKind::rows) {
                compiled.index = addRows(text, context, place);
            } else if (setting.kind == SettingKind::graph) {
                nested = graphNamed(text, place);
            } else if ((action = findNamed(m_builder.schema.actions, text))) {
                compiled.index = static_cast<std::uint32_t>(action - m_builder.schema.actions.data());
            } else {
                report(place, noSuch("action", text, namesOf(m_builder.schema.actions)));
            }
            m_out.settings.push_back(compiled);
        }
        return nested;
    }

    expr::Expression expression(const std::string& text, Type type, const expr::Context& context, const Place& place) {
        const expr::Compiled compiled = expr::compile(text, type, m_builder.brain.scope, context, m_out.code);
        if (compiled.error)
            report(expr::locate(place, text, compiled.error->span), compiled.error->message);
        return compiled.expression;
    }

    std::uint32_t option(const Setting& setting, const std::string& text, const Place& place) {
        const auto found = std::find(setting.options.begin(), setting.options.end(), text);
        if (found == setting.options.end())
            report(place, noSuch("option", text, {setting.options.begin(), setting.options.end()}));
        return static_cast<std::uint32_t>(found - setting.options.begin());
    }

    std::uint32_t addRows(const std::string& text, expr::Context& context, const Place& place) {
        const expr::Scope& scope = m_builder.brain.scope;
        const std::uint32_t cell = m_out.cellCount++;
        const expr::CompiledRows compiled =
            expr::compileRows(text, address(expr::Space::agent, cell), scope, context, m_out.code);
        if (compiled.error)
            report(expr::locate(place, text, compiled.error->span), compiled.error->message);
        // Even after a mistake in the filter, so that the nodes below do not all report the row's name as unknown.
        if (compiled.rows.stride > 0)
            context.rows.push_back(compiled.binding);
        m_out.rows.push_back({compiled.rows, cell, scope.tables[compiled.binding.table].base == expr::propsTable});
        return sizeOf(m_out.rows) - 1;
    }

    std::uint32_t addArguments(const expr::Signature& action, const Json& given, const expr::Context& context,
                               const Place& place) {
        if (!given.isObject() && !given.isNull())
            report(place, "the arguments are an object, as in {\"target\": \"threat.target\"}");
        for (const std::string& name : given.keys())
            if (!findNamed(action.parameters, name))
                report(place.at(place.field + "." + name), "for the action " + quote(action.name) + " " +
                                                               noSuch("parameter", name, namesOf(action.parameters)));
        const std::uint32_t first = sizeOf(m_out.arguments);
        for (const expr::Argument& parameter : action.parameters) {
            const Place here = place.at(place.field + "." + parameter.name);
            const std::string text = settingText(given[parameter.name]);
            if (!trim(text).empty()) {
                m_out.arguments.push_back(expression(text, parameter.type, context, here));
            } else if (parameter.initial) {
                std::vector<expr::Cell>& constants = m_out.code.constants;
                m_out.arguments.push_back({0, address(expr::Space::constants, sizeOf(constants))});
                constants.insert(constants.end(), parameter.initial->begin(), parameter.initial->end());
            } else {
                report(here, "the action " + quote(action.name) + " needs " +
                                 m_builder.schema.scope.describe(parameter.type) + " for " + quote(parameter.name));
            }
        }
        return first;
    }

    const GraphSource* graphNamed(const std::string& name, const Place& place) {
        const auto found = m_sources.find(name);
        if (found == m_sources.end()) {
            report(place, noSuch("graph", name, namesOf(m_builder.project.graphs)));
            return nullptr;
        }
        const GraphSource* source = &found->second;
        if (m_loose)
            return nullptr;
        m_reached.insert(name);
        if (auto again = std::find(m_path.begin(), m_path.end(), source); again != m_path.end()) {
            std::string cycle;
            for (; again != m_path.end(); ++again)
                cycle += (*again)->graph->name + " -> ";
            report(place, "these graphs run each other in a cycle: " + cycle + name);
            return nullptr;
        }
        return source->shape.root < 0 ? nullptr : source;
    }

    BrainBuilder& m_builder;
    runtime::Brain& m_out;
    const GraphSources& m_sources;
    bool m_loose;
    bool m_overLimit = false;
    std::vector<const GraphSource*> m_path;
    std::set<std::string> m_reached;
};

} // namespace

void compileGraphs(BrainBuilder& builder, const GraphSources& sources, const std::vector<const GraphSource*>& roots,
                   std::set<std::string>& used) {
    GraphCompiler compiler(builder, builder.brain, sources, false);
    std::set<std::string> reached;
    for (const GraphSource* source : roots) {
        reached.insert(source->graph->name);
        if (source->shape.root >= 0)
            builder.brain.roots.push_back(compiler.addBranch(*source, source->shape.root));
    }
    reached.insert(compiler.graphsReached().begin(), compiler.graphsReached().end());

    runtime::Brain discarded;
    GraphCompiler looseCompiler(builder, discarded, sources, true);
    for (const std::string& name : reached) {
        const GraphSource& source = sources.find(name)->second;
        if (!used.insert(name).second)
            continue;
        for (int i = 0; i < static_cast<int>(source.shape.nodes.size()); ++i)
            if (source.shape.nodes[i].parent < 0 && i != source.shape.root)
                looseCompiler.addBranch(source, i);
    }
}

} // namespace nerve::compile
