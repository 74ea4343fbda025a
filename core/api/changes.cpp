// Adds and removes considerations and rules while a game runs. Considerations have no state, so the agents' blocks fit
// the new program as they are. Rules have, so a director's state is carried over by ids.
#include "core/api/objects.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/project/project_file.h"
#include "core/runtime/save/save.h"

using namespace nerve;

namespace {

// `edit(graph)` gives what is wrong, if anything.
template <class Edit>
NerveStatus derive(const NerveProgram* program, const char* graphName, bool hasArguments, NerveProgram** changed,
                   NerveError* error, Edit edit) {
    if (changed)
        *changed = nullptr;
    if (!program || !graphName || !hasArguments || !changed)
        return api::fail(NERVE_ERROR_ARGUMENT, nerve_status_text(NERVE_ERROR_ARGUMENT), error);
    Project project = program->source;
    Graph* graph = findNamed(project.graphs, graphName);
    if (const std::string fault = graph ? edit(*graph) : noSuch("graph", graphName, namesOf(project.graphs));
        !fault.empty())
        return api::fail(NERVE_ERROR_INVALID, fault, error);
    Checked<runtime::Program> compiled = compile::compileProject(project);
    if (!compiled)
        return api::fail(NERVE_ERROR_INVALID, compiled.diagnostics.errorText(), error);
    *changed = new NerveProgram{std::move(*compiled), program->fingerprint, std::move(project), program->family};
    return api::fail(NERVE_OK, {}, error);
}

bool hasRole(const Node* node, Role role) {
    const NodeDescriptor* descriptor = node ? findDescriptor(node->type) : nullptr;
    return descriptor && descriptor->role == role;
}

// A game has no list of warnings in which a misspelt setting would show.
std::string misspelling(const Node& node) {
    const NodeDescriptor* descriptor = findDescriptor(node.type);
    for (const std::string& key : node.settings.keys())
        if (descriptor && !findNamed(descriptor->settings, key))
            return noSuch("setting", key, namesOf(descriptor->settings));
    return {};
}

template <class Edit>
NerveStatus deriveRules(const NerveProgram* program, const char* graph, bool hasArguments, NerveProgram** changed,
                        NerveError* error, Edit edit) {
    const NerveStatus status = derive(program, graph, hasArguments, changed, error, [&](Graph& edited) -> std::string {
        for (const runtime::Brain& brain : program->compiled.brains)
            for (const runtime::GraphUse& use : brain.uses)
                if (!brain.isDirector && use.graph == graph)
                    return "only a director's rules can be added and removed, and an agent's brain uses this graph";
        return edit(edited);
    });
    if (status == NERVE_OK) {
        Hash fingerprint;
        fingerprint.add(program->fingerprint);
        fingerprint.addText(writeProject({.graphs = {*findNamed((*changed)->source.graphs, graph)}}));
        (*changed)->fingerprint = fingerprint.value();
    }
    return status;
}

} // namespace

NerveStatus nerve_program_add_consideration(const NerveProgram* program, const char* graph, const char* choice,
                                            const char* consideration, NerveProgram** changed, NerveError* error) {
    return derive(program, graph, choice && consideration, changed, error, [&](Graph& edited) -> std::string {
        const Checked<Node> node = readNode(consideration);
        if (!node)
            return node.diagnostics.errorText();
        if (!hasRole(&*node, Role::consideration))
            return quote(node->type) + " is no kind of consideration";
        if (std::string fault = misspelling(*node); !fault.empty())
            return fault;
        if (!hasRole(edited.find(choice), Role::choice))
            return "the graph has no choice with the id " + quote(choice);
        edited.find(choice)->children.push_back(node->id);
        edited.nodes.push_back(*node);
        return {};
    });
}

NerveStatus nerve_program_remove_consideration(const NerveProgram* program, const char* graph, const char* id,
                                               NerveProgram** changed, NerveError* error) {
    return derive(program, graph, id != nullptr, changed, error, [&](Graph& edited) -> std::string {
        if (!hasRole(edited.find(id), Role::consideration))
            return "the graph has no consideration with the id " + quote(id);
        std::erase_if(edited.nodes, [&](const Node& node) { return node.id == id; });
        for (Node& node : edited.nodes)
            std::erase(node.children, id);
        return {};
    });
}

NerveStatus nerve_program_add_rule(const NerveProgram* program, const char* graph, const char* rules,
                                   const char* before, const char* nodes, NerveProgram** changed, NerveError* error) {
    return deriveRules(program, graph, rules && nodes, changed, error, [&](Graph& edited) -> std::string {
        const Checked<std::vector<Node>> added = readNodes(nodes);
        if (!added)
            return added.diagnostics.errorText();
        if (added->empty() || !hasRole(&added->front(), Role::rule))
            return "the first of the nodes must be a rule";
        for (const Node& node : *added)
            if (std::string fault = misspelling(node); !fault.empty())
                return fault;
        Node* const parent = edited.find(rules);
        if (!parent || parent->type != "rules")
            return "the graph has no rules node with the id " + quote(rules);
        std::vector<std::string>& children = parent->children;
        const auto at = before ? std::find(children.begin(), children.end(), before) : children.end();
        if (before && at == children.end())
            return noSuch("rule", before, children);
        children.insert(at, added->front().id);
        edited.nodes.insert(edited.nodes.end(), added->begin(), added->end());
        return {};
    });
}

NerveStatus nerve_program_remove_rule(const NerveProgram* program, const char* graph, const char* id,
                                      NerveProgram** changed, NerveError* error) {
    return deriveRules(program, graph, id != nullptr, changed, error, [&](Graph& edited) -> std::string {
        if (!hasRole(edited.find(id), Role::rule))
            return "the graph has no rule with the id " + quote(id);
        std::vector<std::string> gone{id};
        for (std::size_t i = 0; i < gone.size(); ++i)
            for (const std::string& child : edited.find(gone[i])->children)
                gone.push_back(child);
        std::erase_if(edited.nodes,
                      [&](const Node& node) { return std::count(gone.begin(), gone.end(), node.id) > 0; });
        for (Node& node : edited.nodes)
            std::erase(node.children, id);
        return {};
    });
}

NerveStatus nerve_program_declare(const NerveProgram* program, const char* declarations, NerveProgram** changed,
                                  NerveError* error) {
    if (changed)
        *changed = nullptr;
    if (!program || !declarations || !changed)
        return api::fail(NERVE_ERROR_ARGUMENT, nerve_status_text(NERVE_ERROR_ARGUMENT), error);
    const Checked<Declarations> added = readDeclarations(declarations);
    if (!added)
        return api::fail(NERVE_ERROR_INVALID, added.diagnostics.errorText(), error);
    for (const Node& node : added->considerations)
        if (const std::string fault = misspelling(node); !fault.empty())
            return api::fail(NERVE_ERROR_INVALID, fault, error);
    Project project = program->source;
    std::vector<Query>& queries = project.vocabulary.queries;
    queries.insert(queries.end(), added->queries.begin(), added->queries.end());
    project.considerations.insert(project.considerations.end(), added->considerations.begin(),
                                  added->considerations.end());
    const std::string text = writeProject(project, FileKind::runtimeExport);
    return nerve_program_load(text.data(), text.size(), changed, error);
}

NerveStatus nerve_world_swap_program(NerveWorld* world, const NerveProgram* program) {
    if (const NerveStatus status = program ? admit(world, api::Access::change) : NERVE_ERROR_ARGUMENT;
        status != NERVE_OK)
        return status;
    if (program->family != world->program->family)
        return NERVE_ERROR_INVALID;
    if (program->fingerprint != world->program->fingerprint &&
        !runtime::moveToOtherRules(world->state, program->compiled))
        return NERVE_ERROR_MEMORY;
    world->program = program;
    world->state.population.adopt(program->compiled);
    if (world->tap)
        world->tap->replaced(nullptr, true);
    return NERVE_OK;
}
