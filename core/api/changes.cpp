// Adds and removes considerations while a game runs. They have no state, so the agents' blocks fit the new program as
// they are.
#include "core/api/objects.h"
#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/project/project_file.h"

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
    *changed = new NerveProgram{std::move(*compiled), program->fingerprint, std::move(project)};
    return api::fail(NERVE_OK, {}, error);
}

bool hasRole(const Node* node, Role role) {
    const NodeDescriptor* descriptor = node ? findDescriptor(node->type) : nullptr;
    return descriptor && descriptor->role == role;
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
        // A game has no list of warnings in which a misspelt setting would show.
        const std::vector<Setting>& settings = findDescriptor(node->type)->settings;
        for (const std::string& key : node->settings.keys())
            if (!findNamed(settings, key))
                return noSuch("setting", key, namesOf(settings));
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

NerveStatus nerve_world_swap_program(NerveWorld* world, const NerveProgram* program) {
    if (const NerveStatus status = program ? admit(world, api::Access::change) : NERVE_ERROR_ARGUMENT;
        status != NERVE_OK)
        return status;
    if (program->fingerprint != world->program->fingerprint)
        return NERVE_ERROR_INVALID;
    world->program = program;
    world->state.population.adopt(program->compiled);
    return NERVE_OK;
}
