#include "core/exchange/btcpp_export/model.h"

#include "core/base/text.h"
#include "core/compile/facts.h"
#include "core/expr/syntax.h"

#include <fmt/format.h>

namespace nerve::btcpp_export {
namespace {

// One port has one key, so a parameter and an output of one name can be one port only if no use tells them apart.
std::set<std::pair<std::string, std::string>> partedOutputs(const Project& project) {
    std::set<std::pair<std::string, std::string>> parted;
    for (const Graph& graph : project.graphs) {
        for (const Node& node : graph.nodes) {
            const Json& arguments = node.settings["arguments"];
            const Json& outputs = node.settings["outputs"];
            for (const Json* given : {&arguments, &outputs}) {
                for (const std::string& name : given->keys()) {
                    const std::string in(trim(settingText(arguments[name])));
                    const std::string out(trim(settingText(outputs[name])));
                    const bool mayBeKey = in.starts_with("self.") || expr::isIdentifier(in);
                    if (in != out && (!out.empty() || mayBeKey))
                        parted.emplace(trim(settingText(node.settings["action"])), name);
                }
            }
        }
    }
    return parted;
}

const Leaf* findIn(const std::map<std::string, Leaf, std::less<>>& leaves, std::string_view name) {
    const auto found = leaves.find(name);
    return found == leaves.end() ? nullptr : &found->second;
}

} // namespace

Element portElement(std::string_view direction, const Port& port, const std::string& help) {
    Element element{direction == "in" ? "input_port" : direction == "out" ? "output_port" : "inout_port"};
    element.add("name", port.id).add("type", cppTypeOf(port.type)).add("default", port.initial.value_or(""));
    element.text = help;
    return element;
}

Model::Model(const Project& project, const runtime::Schema& schema, Diagnostics& diagnostics)
    : m_schema(schema), m_diagnostics(diagnostics), m_parted(partedOutputs(project)) {
    for (const Action& action : project.vocabulary.actions)
        m_actions[action.name] = declareLeaf("Action", action, {"action", action.name});
    for (const Query& query : project.vocabulary.queries)
        if (query.type == "bool" && !query.slow)
            m_conditions[query.name] =
                declareLeaf("Condition", {query.name, query.parameters, query.help}, {"query", query.name});
}

const Leaf* Model::action(std::string_view name) const {
    return findIn(m_actions, name);
}

const Leaf* Model::condition(std::string_view name) const {
    return findIn(m_conditions, name);
}

std::string Model::idFor(const std::string& name, const Place& place) {
    std::string id = m_ids.take(name);
    if (id != name)
        m_diagnostics.warning(
            place, fmt::format("this name is taken or not allowed in BehaviorTree.CPP, so it is {} there", quote(id)));
    return id;
}

Leaf Model::declareLeaf(const char* category, const Action& action, const Place& place) {
    Leaf leaf{idFor(action.name, place)};
    Element entry{category};
    entry.add("ID", leaf.id).add("description", action.help);
    NamePool ids = NamePool::forPorts();
    Diagnostics alreadyReported;
    compile::FactReader reader(m_schema, alreadyReported);
    const auto add = [&](std::vector<Port>& ports, std::string_view direction, const Field& field) {
        const expr::Type type = reader.type(field.type, {});
        const Port& port =
            ports.emplace_back(Port{field.name, ids.take(field.name), type, literalOf(field.initial, type, m_schema)});
        entry.children.push_back(portElement(direction, port, field.help));
        if (port.id != port.name)
            m_diagnostics.warning(place, fmt::format("in BehaviorTree.CPP the {} {} is the port {}",
                                                     direction == "in" ? "parameter" : "output", quote(port.name),
                                                     quote(port.id)));
    };
    for (const Field& parameter : action.parameters)
        add(leaf.inputs, "in", parameter);
    for (const Field& output : action.outputs) {
        const int twin = indexOfNamed(action.parameters, output.name);
        if (twin < 0 || action.parameters[twin].type != output.type || m_parted.contains({action.name, output.name})) {
            add(leaf.outputs, "out", output);
        } else {
            leaf.outputs.push_back(leaf.inputs[twin]);
            entry.children[twin].tag = "inout_port";
        }
    }
    m_entries.push_back(std::move(entry));
    return leaf;
}

std::string Model::declare(std::string category, const std::string& wish, const std::string& description,
                           std::vector<Element> ports) {
    std::string signature = join({category, wish, description}, "\n");
    for (const Element& port : ports)
        for (const auto& [name, value] : port.attributes)
            signature += "\n" + value;
    std::string& id = m_made[signature];
    if (id.empty()) {
        id = m_ids.take(wish);
        m_entries.push_back({std::move(category), {{"ID", id}, {"description", description}}, std::move(ports)});
    }
    return id;
}

void Model::declareTree(const std::string& id, std::vector<Element> ports) {
    if (!ports.empty())
        m_entries.push_back({"SubTree", {{"ID", id}}, std::move(ports)});
}

} // namespace nerve::btcpp_export
