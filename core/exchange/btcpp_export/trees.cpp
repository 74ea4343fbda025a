#include "core/exchange/btcpp_export/trees.h"

#include "core/base/text.h"
#include "core/compile/facts.h"
#include "core/exchange/btcpp_export/nodes.h"
#include "core/expr/syntax.h"

namespace nerve::btcpp_export {
namespace {

using expr::Type;

void declareKeys(Shared& shared, const Graph& graph, Blackboard& blackboard) {
    Diagnostics alreadyReported;
    compile::FactReader reader(shared.schema, alreadyReported);
    const auto declare = [&](const auto& field, std::string direction) -> Key& {
        const Type type = reader.type(field.type, {});
        return blackboard.declare({field.name,
                                   {},
                                   type,
                                   literalOf(field.initial, type, shared.schema),
                                   field.help,
                                   "graph " + graph.name,
                                   std::move(direction)});
    };
    for (const GraphPort& port : graph.ports)
        declare(port, port.direction);
    for (const Field& variable : graph.variables)
        if (const Key& key = declare(variable, {}); !key.initial)
            shared.absences.add(key);
}

// The library guesses the type of a subtree's literal, and then holds every port inside to that guess.
bool keepsItsType(const std::string& literal, Type type) {
    if (type.kind != Type::enumeration || !scriptOf(literal, type))
        return type.kind != Type::boolean;
    const std::string word = lowerCase(literal);
    return expr::isIdentifier(word) && word != "nan" && word != "inf" && word != "infinity";
}

} // namespace

Element Tree::finish(Shared& shared, std::vector<std::string> statements) {
    std::vector<Element> ports;
    for (const Key& key : blackboard.own()) {
        if (!key.direction.empty())
            ports.push_back(portElement(key.direction, {key.name, key.id, key.type, key.initial}, key.help));
        else if (const auto value = scriptOf(key.initial, key.type); value && (key.initial || key.read))
            statements.push_back(key.id + " := " + *value);
        else if (key.initial)
            shared.diagnostics.warning(place.in("variable", key.name),
                                       "a script cannot spell text with an apostrophe, so this starts unset");
    }
    for (const auto& [key, port] : blackboard.borrowed())
        ports.push_back(portElement("inout", {key->name, port, key->type}, "The root blackboard's " + key->id + "."));
    shared.model.declareTree(id, std::move(ports));

    constexpr std::size_t lineLength = 100;
    std::vector<Element> scripts;
    for (const std::string& statement : statements) {
        if (scripts.empty() || scripts.back().attributes[0].second.size() + statement.size() > lineLength)
            scripts.push_back(script(statement));
        else
            scripts.back().attributes[0].second += "; " + statement;
    }
    Element body = std::move(*root);
    if (!scripts.empty())
        body = provided(
            parentOf("RunOnce", listOf(inTurn(std::move(scripts))), {{"name", "first values"}, {"then_skip", "false"}}),
            std::move(body), false);
    if (body.depth() > maxElementDepth)
        throw TooDeep{place};
    Element tree = parentOf("BehaviorTree", listOf(std::move(body)));
    tree.add("ID", id).describe(help);
    return tree;
}

Forest::Forest(Shared& sharedByAll, const Graph* top) : shared(sharedByAll) {
    for (const Graph& graph : shared.project.graphs) {
        Tree& tree = *(m_trees[graph.name] = std::make_unique<Tree>(shared, &graph == top));
        tree.place = {"graph", graph.name};
        tree.id = shared.model.idFor(graph.name, tree.place);
        tree.help = graph.help;
    }
}

Tree* Forest::treeOf(const std::string& graph) {
    Tree& tree = *m_trees.at(graph);
    if (m_begun.insert(graph).second) {
        const Graph& source = *findNamed(shared.project.graphs, graph);
        declareKeys(shared, source, tree.blackboard);
        tree.root = translateGraph(*this, tree, source);
    }
    return tree.root ? &tree : nullptr;
}

// Every port is given something, as the library refuses to leave out one that has no default.
void Forest::bind(Tree& caller, Element& call, const Key& port, Value value) {
    if (value.mayBeAbsent)
        shared.absences.add(port);
    if (value.literal && port.direction == "in" && keepsItsType(*value.literal, port.type)) {
        call.attributes.emplace_back(port.id, *value.literal);
        return;
    }
    if (!value.key) {
        value.key = &caller.blackboard.temporary(port.id, port.type);
        value.key->initial = value.literal;
    }
    Key& key = *value.key;
    key.passed = true;
    key.read |= port.read;
    key.written |= port.written;
    if (port.written && shared.absences.has(port))
        shared.absences.add(key);
    call.add(port.id, "{" + caller.blackboard.spellForSubtree(key) + "}");
}

std::optional<Element> Forest::subtree(Tree& caller, const std::string& graph, const Json& ports, const Place& place) {
    const Tree* callee = treeOf(graph);
    if (!callee)
        return std::nullopt;
    Element call{"SubTree", {{"ID", callee->id}}, {}, callee->root->traits};
    std::vector<Element> steps;
    for (const Key& port : callee->blackboard.own()) {
        if (port.direction.empty())
            continue;
        const std::string text(trim(settingText(ports[port.name])));
        bind(caller, call, port,
             text.empty() ? Value{nullptr, port.initial, !port.initial}
                          : caller.expressions.value(text, port.type, callee->id + "_" + port.id,
                                                     place.at("ports." + port.name), steps));
    }
    for (const auto& [key, port] : callee->blackboard.borrowed())
        call.add(port, "{" + caller.blackboard.spellForSubtree(*key) + "}");
    return prepared(std::move(steps), std::move(call));
}

} // namespace nerve::btcpp_export
