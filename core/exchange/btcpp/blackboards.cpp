#include "core/exchange/btcpp/blackboards.h"

#include "core/base/text.h"
#include "core/compile/built_ins.h"
#include "core/compile/compile.h"
#include "core/exchange/btcpp/script.h"
#include "core/expr/lexer.h"

#include <fmt/format.h>

#include <algorithm>

namespace nerve::btcpp {
namespace {

bool isOn(const Element& element, std::string_view attribute) {
    const std::string* value = element.find(attribute);
    return value && boolIn(*value).value_or(false);
}

bool isFree(const std::string& name) {
    const std::initializer_list<std::string_view> reserved{"position", "facing",   "team",     "alive", "props",
                                                           "friends",  "hostiles", "neutrals", "Text"};
    return expr::isIdentifier(name) && !compile::builtInNames().contains(name) &&
           std::find(reserved.begin(), reserved.end(), name) == reserved.end();
}

} // namespace

Blackboards::Blackboards(const Document& document, Types& types, Diagnostics& diagnostics)
    : m_document(document), m_types(types), m_diagnostics(diagnostics), m_boards(document.trees.size()) {
    for (const Model& model : document.models) {
        const int tree = model.category == "SubTree" ? indexOfNamed(document.trees, model.name) : -1;
        if (tree < 0)
            continue;
        for (const PortModel& port : model.ports) {
            Key& key = keyOf(tree, port.name);
            key.model = &port;
            key.isPort = true;
            key.needsVariable = port.out;
            types.hint(key.slot, sortOfCppType(port.type));
            if (port.initial && keyIn(*port.initial, port.name).empty())
                types.hint(key.slot, sortOfLiteral(*port.initial));
        }
    }
}

Blackboards::Key& Blackboards::keyOf(int tree, const std::string& key) {
    const bool atRoot = key.starts_with('@');
    const int owner = atRoot ? m_document.entry : tree;
    const auto [found, isNew] = m_boards[owner].keys.try_emplace(key.substr(atRoot ? 1 : 0));
    if (isNew)
        found->second.slot = m_types.add();
    if (m_boards[owner].keys.size() > compile::maxDeclarations)
        throw Refusal{m_document.trees[owner].place,
                      fmt::format("this tree has more keys than the limit of {}", compile::maxDeclarations)};
    return found->second;
}

Blackboards::Reference Blackboards::read(int tree, const std::string& key) {
    const Types::Slot slot = keyOf(tree, key).slot;
    if (!m_types.solved())
        return {{}, slot};
    if (!key.starts_with('@'))
        return {nameOf(key), slot};
    return {(tree == m_document.entry ? "" : "self.") + nameOf(key.substr(1)), slot};
}

Blackboards::Reference Blackboards::write(int tree, const std::string& key) {
    keyOf(tree, key).needsVariable = true;
    return read(tree, key);
}

bool Blackboards::remaps(const std::string& attribute) {
    return attribute == "_autoremap" || attribute == "__autoremap" || attribute == "__shared_blackboard" ||
           (attribute != "name" && !attribute.starts_with('_'));
}

Blackboards::Call Blackboards::callFor(const Element& element) const {
    Call call{element.callee};
    if (isOn(element, "__shared_blackboard"))
        call.shares = Call::all;
    else if (isOn(element, "_autoremap") || isOn(element, "__autoremap"))
        call.shares = element.find("_autoremap") ? Call::allButPrivate : Call::all;
    const bool bareIsKey = element.format3 && element.tag != "SubTreePlus" && !element.find("_autoremap");
    for (const Property& attribute : element.attributes) {
        if (attribute.name == "name" || attribute.name.starts_with('_') || isOn(element, "__shared_blackboard"))
            continue;
        const std::string key = keyIn(attribute.value, attribute.name);
        call.bindings.push_back({attribute.name, key.empty() && bareIsKey ? attribute.value : key, attribute.value});
    }
    if (call.shares == Call::none)
        for (const auto& [name, key] : m_boards[element.callee].keys)
            if (key.model && key.model->initial && !element.find(name))
                call.bindings.push_back({name, keyIn(*key.model->initial, name), *key.model->initial});
    return call;
}

void Blackboards::bind(int tree, int callee, const Binding& binding) {
    if (++m_bindings > compile::maxProgramNodes)
        throw Refusal{m_document.trees[tree].place,
                      fmt::format("more keys are remapped than the limit of {}", compile::maxProgramNodes)};
    Key& port = keyOf(callee, binding.port);
    port.isPort = true;
    if (!binding.key.empty()) {
        port.needsVariable = true;
        m_types.link(write(tree, binding.key).slot, port.slot);
    } else if (!binding.literal.empty()) {
        m_types.hint(port.slot, sortOfLiteral(binding.literal));
    }
}

Json Blackboards::remap(int tree, const Element& call, std::vector<std::string>& problems) {
    Board& board = m_boards[tree];
    if (!m_types.solved()) {
        board.callOf[&call] = board.calls.size();
        board.calls.push_back(callFor(call));
        for (const Binding& binding : board.calls.back().bindings)
            bind(tree, call.callee, binding);
        return {};
    }
    for (const Property& attribute : call.attributes) {
        if (!remaps(attribute.name))
            continue;
        if (attribute.name.starts_with('_') && !boolIn(attribute.value))
            problems.push_back(fmt::format("{} is taken as false; it must be true or false, not {}", attribute.name,
                                           quote(attribute.value)));
        else if (!attribute.name.starts_with('_') && isOn(call, "__shared_blackboard"))
            problems.push_back(
                fmt::format("the port {} has no effect beside __shared_blackboard", quote(attribute.name)));
    }
    Json ports;
    for (const Binding& binding : board.calls[board.callOf.at(&call)].bindings) {
        const Key& port = keyOf(call.callee, binding.port);
        const std::string name = nameOf(binding.port);
        const Sort sort = m_types.sortOf(port.slot);
        const auto lose = [&](const std::string& what) {
            problems.push_back(
                fmt::format("the port {} is {}, and cannot be given {}", quote(binding.port), describe(sort), what));
        };
        if (!binding.key.empty()) {
            const Reference outer = read(tree, binding.key);
            if (const Sort given = m_types.sortOf(outer.slot); given == sort)
                ports.set(name, outer.expression);
            else
                lose(fmt::format("{}, which is {}", quote(binding.key), describe(given)));
            continue;
        }
        const std::optional<Json> value = m_types.constant(binding.literal, sort);
        if (!value && !binding.literal.empty())
            lose(quote(binding.literal));
        if (!value || *value == initialOf(port))
            continue;
        if (port.needsVariable) {
            board.holders.push_back({unusedName(name), typeName(sort), *value, false,
                                     fmt::format("The {} of one use of {}.", binding.port, call.type)});
            ports.set(name, board.holders.back().name);
        } else {
            ports.set(name, *m_types.expression(binding.literal, sort));
        }
    }
    return ports;
}

void Blackboards::remapTheRest() {
    for (const int tree : m_document.calleesFirst) {
        for (Call& call : m_boards[tree].calls) {
            if (call.shares == Call::none)
                continue;
            std::set<std::string> given;
            for (const Binding& binding : call.bindings)
                given.insert(binding.port);
            for (const auto& entry : m_boards[call.callee].keys) {
                const std::string& key = entry.first;
                if (!given.contains(key) && (call.shares == Call::all || !key.starts_with('_')))
                    bind(tree, call.callee, call.bindings.emplace_back(Binding{key, key}));
            }
        }
    }
    // Keys that can keep their names get them first.
    for (const Board& board : m_boards)
        for (const auto& entry : board.keys)
            if (isFree(entry.first))
                nameOf(entry.first);
}

Json Blackboards::initialOf(const Key& key) {
    if (!key.model || !key.model->initial || !keyIn(*key.model->initial, key.model->name).empty())
        return {};
    return m_types.constant(*key.model->initial, m_types.sortOf(key.slot)).value_or(Json());
}

std::string Blackboards::unusedName(const std::string& wish) {
    std::string stem;
    for (const char c : wish)
        stem += expr::isIdentifier(std::string("_") + c) ? c : '_';
    if (!expr::isIdentifier(stem) && !expr::isKeyword(stem))
        stem.insert(0, "key_");
    if (!isFree(stem))
        stem += '_';
    std::string name = stem;
    while (!m_taken.emplace(name, 1).second)
        name = fmt::format("{}_{}", stem, ++m_taken[stem]);
    return name;
}

const std::string& Blackboards::nameOf(const std::string& key) {
    std::string& name = m_names[key];
    if (name.empty())
        name = unusedName(key);
    return name;
}

void Blackboards::declare(int tree, Graph& graph, Project& project) {
    for (const auto& [original, key] : m_boards[tree].keys) {
        Field field{nameOf(original), typeName(m_types.sortOf(key.slot)), initialOf(key)};
        if (key.model) {
            field.help = key.model->notes;
            if (key.model->initial && field.initial.isNull())
                addLine(field.help, "Default: " + *key.model->initial);
        }
        if (field.name != original) {
            addLine(field.help, "The key " + original + ".");
            m_diagnostics.warning(m_document.trees[tree].place,
                                  fmt::format("the key {} cannot be a name in expressions; it is now {}",
                                              quote(original), quote(field.name)));
        }
        if (tree == m_document.entry)
            project.variables.push_back({field.name, field.type, field.initial, "agent", field.help});
        else if (key.isPort)
            graph.ports.push_back(
                {field.name, field.type, key.needsVariable ? "inout" : "in", field.initial, field.help});
        else
            graph.variables.push_back(std::move(field));
    }
    graph.variables.insert(graph.variables.end(), m_boards[tree].holders.begin(), m_boards[tree].holders.end());
}

} // namespace nerve::btcpp
