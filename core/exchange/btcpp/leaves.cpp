#include "core/exchange/btcpp/leaves.h"

#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/exchange/btcpp/built_ins.h"
#include "core/expr/functions.h"
#include "core/expr/lexer.h"
#include "core/runtime/layout.h"

#include <fmt/format.h>

#include <algorithm>

namespace nerve::btcpp {
namespace {

bool canNameQuery(const std::string& name) {
    const std::vector<std::string>& functions = expr::functionNames();
    return expr::isIdentifier(name) && name != "line_of_sight" && name != "walls_between" &&
           std::find(functions.begin(), functions.end(), name) == functions.end();
}

bool isKey(const std::optional<std::string>& value) {
    return value && !keyIn(*value, "port").empty();
}

} // namespace

Leaves::Leaves(const Document& document, Types& types, Blackboards& blackboards, Translator& translator,
               Diagnostics& diagnostics)
    : m_types(types), m_blackboards(blackboards), m_translator(translator), m_diagnostics(diagnostics) {
    for (const Model& model : document.models) {
        if ((model.category != "Action" && model.category != "Condition") || findBuiltIn(model))
            continue;
        Leaf& leaf = leafFor(model.name, model.place);
        leaf.model = &model;
        leaf.isQuery = model.category == "Condition";
        for (const PortModel& port : model.ports)
            addPort(leaf, port);
    }
}

bool Leaves::isPort(const std::string& attribute) {
    return attribute != "name" && !attribute.starts_with('_');
}

Leaves::Leaf& Leaves::leafFor(const std::string& name, const Place& place) {
    if (Leaf* leaf = findNamed(m_leaves, name))
        return *leaf;
    if (m_leaves.size() == compile::maxDeclarations)
        throw Refusal{place,
                      fmt::format("there are more kinds of leaf than the limit of {}", compile::maxDeclarations)};
    return m_leaves.emplace_back(Leaf{name, nullptr, place, true});
}

void Leaves::addPort(Leaf& leaf, const PortModel& model) {
    if (leaf.ports.size() == compile::maxDeclarations)
        throw Refusal{leaf.place,
                      fmt::format("this leaf has more ports than the limit of {}", compile::maxDeclarations)};
    const LeafPort& port = leaf.ports.emplace_back(LeafPort{model.name, model, m_types.add()});
    m_types.require(port.slot, sortOfCppType(model.type));
    if (model.initial && model.in)
        noteLiteral(port, *model.initial);
}

// Text at a port is firm, so that a number which another use gives it does not turn that text into a mistake.
void Leaves::noteLiteral(const LeafPort& port, const std::string& value) {
    if (value.empty() || isKey(value) || sortOfCppType(port.model.type) > Sort::opaque)
        return;
    if (const Sort sort = sortOfLiteral(value); sort == Sort::text)
        m_types.require(port.slot, sort);
    else
        m_types.hint(port.slot, sort);
}

void Leaves::connect(int tree, const LeafPort& port, const std::string& value, Json& arguments, Json& outputs) {
    const Syntax given = parsePort(value, port.name);
    if (port.model.out && !value.empty() && (given.form == Syntax::key || !port.model.in)) {
        const Blackboards::Reference target = m_blackboards.write(tree, given.spelling);
        if (!m_types.solved())
            m_types.link(port.slot, target.slot, true);
        else if (const Sort sort = m_types.sortOf(target.slot); sort != m_types.sortOf(port.slot))
            throw NoEqual{fmt::format("it gives {}, but {} is {}", describe(m_types.sortOf(port.slot)),
                                      quote(given.spelling), describe(sort))};
        outputs.set(port.name, target.expression);
    }
    if (!port.model.in)
        return;
    if (!m_types.solved() && given.form == Syntax::untyped)
        noteLiteral(port, value);
    else if (!value.empty() || m_types.sortOf(port.slot) == Sort::text)
        arguments.set(port.name, m_translator.value(given, port.slot));
}

Node Leaves::call(int tree, const Element& element, std::vector<std::string>& problems) {
    Leaf& leaf = leafFor(element.type, element.place);
    if (!m_types.solved()) {
        leaf.isQuery &= leaf.model || element.tag == "Condition";
        for (const Property& attribute : element.attributes)
            if (isPort(attribute.name) && !findNamed(leaf.ports, attribute.name))
                addPort(leaf, {attribute.name});
    }
    Json arguments;
    Json outputs;
    for (LeafPort& port : leaf.ports) {
        const std::string* value = isPort(port.name) ? element.find(port.name) : nullptr;
        if (!value && !isKey(port.model.initial))
            continue;
        port.used = true;
        try {
            if (!port.kept)
                throw NoEqual{fmt::format("a leaf can have only {} of each direction", runtime::maxArguments)};
            connect(tree, port, value ? *value : *port.model.initial, arguments, outputs);
        } catch (const NoEqual& failure) {
            problems.push_back(fmt::format("the port {} is not connected: {}", quote(port.name), failure.cause));
        }
    }
    if (!m_types.solved())
        return {};
    if (!leaf.isQuery) {
        Node node{.type = "action", .settings = Json().set("action", leaf.name)};
        if (!arguments.isNull())
            node.settings.set("arguments", std::move(arguments));
        if (!outputs.isNull())
            node.settings.set("outputs", std::move(outputs));
        return node;
    }
    // A query's arguments go by position, and only those at the end can be left out.
    std::vector<std::string> list;
    std::size_t needed = 0;
    for (const LeafPort& port : leaf.ports) {
        if (!port.kept || !port.model.in)
            continue;
        const Json* given = arguments.find(port.name);
        const bool hasDefault = port.model.initial && !isKey(port.model.initial);
        list.push_back(given ? given->asText()
                       : hasDefault
                           ? m_types.expression(*port.model.initial, m_types.sortOf(port.slot)).value_or("none")
                           : "none");
        needed = given ? list.size() : needed;
    }
    list.resize(needed);
    return {.type = "condition", .settings = Json().set("test", fmt::format("{}({})", leaf.name, join(list, ", ")))};
}

void Leaves::settle() {
    for (Leaf& leaf : m_leaves) {
        // An action can have outputs and any name, and one that ends at once is as good as a condition.
        leaf.isQuery &= canNameQuery(leaf.name) && std::none_of(leaf.ports.begin(), leaf.ports.end(),
                                                                [](const LeafPort& port) { return port.model.out; });
        std::size_t inputs = 0;
        std::size_t outputs = 0;
        for (const bool used : {true, false}) {
            for (LeafPort& port : leaf.ports) {
                if (port.used != used)
                    continue;
                port.kept = (!port.model.in || ++inputs <= runtime::maxArguments) &&
                            (!port.model.out || ++outputs <= runtime::maxArguments);
            }
        }
    }
}

Field Leaves::fieldFor(const LeafPort& port) {
    const Sort sort = m_types.sortOf(port.slot);
    // In brackets for text, where a bare word would be the member of that name.
    Field field{port.name, typeName(sort), sort == Sort::text ? "(none)" : "none", false, port.model.notes};
    if (const std::optional<std::string>& initial = port.model.initial) {
        if (const auto value = isKey(initial) || !port.model.in ? std::nullopt : m_types.constant(*initial, sort))
            field.initial = *value;
        else
            addLine(field.help, "Default: " + *initial);
    }
    if (!port.model.type.empty() && port.model.type != field.type)
        addLine(field.help, "In C++: " + port.model.type);
    return field;
}

void Leaves::declare(Vocabulary& vocabulary) {
    const std::vector<std::string> builtIn = builtInNames();
    for (const Leaf& leaf : m_leaves) {
        Action action{.name = leaf.name, .help = leaf.model ? leaf.model->notes : "", .standIn = StandIn()};
        if (!leaf.model)
            m_diagnostics.warning(leaf.place, fmt::format("no model declares {}, so it becomes {} that succeeds{}",
                                                          quote(leaf.name), leaf.isQuery ? "a query" : "an action",
                                                          suggest(leaf.name, builtIn)));
        for (const LeafPort& port : leaf.ports) {
            if (!port.kept) {
                addLine(action.help, fmt::format("Left out: the port {}. {}", port.name, port.model.notes));
                m_diagnostics.warning(leaf.place,
                                      fmt::format("{} has more than {} ports, so {} is left out", quote(leaf.name),
                                                  runtime::maxArguments, quote(port.name)));
                continue;
            }
            Field field = fieldFor(port);
            if (port.model.in)
                action.parameters.push_back(field);
            field.initial = {};
            if (port.model.out)
                action.outputs.push_back(std::move(field));
        }
        if (leaf.isQuery)
            vocabulary.queries.push_back({leaf.name, "bool", std::move(action.parameters), true, action.help});
        else
            vocabulary.actions.push_back(std::move(action));
    }
}

} // namespace nerve::btcpp
