#include "core/exchange/btcpp/convert.h"

#include "core/base/file.h"
#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/exchange/btcpp/built_ins.h"
#include "core/exchange/btcpp/nodes.h"
#include "core/project/project_file.h"

#include <fmt/format.h>

namespace nerve::btcpp {
namespace {

class Converter {
public:
    Converter(const Document& document, Diagnostics& diagnostics)
        : m_document(document), m_diagnostics(diagnostics), m_translation(document, diagnostics) {}

    Project run() {
        const int trees = static_cast<int>(m_document.trees.size());
        for (int tree = 0; tree < trees; ++tree)
            for (const Element& root : m_document.trees[tree].roots)
                draftOf(m_translation, tree, root);
        m_translation.blackboards.remapTheRest();
        m_translation.leaves.settle();
        m_translation.types.solve();

        m_project = {
            .name = m_document.name, .help = m_document.notes, .timeUnit = "millisecond", .takeover = "abort_last"};
        for (int tree = 0; tree < trees; ++tree)
            addGraph(tree);
        for (int tree = 0; tree < trees; ++tree)
            m_translation.blackboards.declare(tree, m_project.graphs[tree], m_project);
        m_translation.leaves.declare(m_project.vocabulary);
        if (std::optional<Enumeration> texts = m_translation.types.enumeration())
            m_project.vocabulary.enumerations.push_back(std::move(*texts));
        noteOtherModels();
        if (m_document.entry >= 0) {
            m_project.brains.push_back({.name = "main", .graphs = {m_document.trees[m_document.entry].name}});
            m_project.kinds.push_back({"agent", "main"});
            m_project.scenarios.push_back({.name = "alone",
                                           .help = "One agent, whose leaves are played by their stand-ins.",
                                           .map = {"...", "...", "..."},
                                           .agents = {{.name = "agent", .kind = "agent", .at = {1, 1}}}});
            // The editor opens on the first graph.
            const auto entry = m_project.graphs.begin() + m_document.entry;
            std::rotate(m_project.graphs.begin(), entry, entry + 1);
        }
        makeItCompile();
        if (writeProject(m_project).size() > maxFileBytes)
            throw Refusal{{}, fmt::format("the project would be larger than the limit of {} MiB", maxFileBytes >> 20U)};
        return std::move(m_project);
    }

private:
    void addGraph(int index) {
        const Tree& tree = m_document.trees[index];
        Draft top{{.type = "placeholder"}};
        for (const Element& root : tree.roots)
            top.children.push_back(draftOf(m_translation, index, root));
        if (tree.roots.size() != 1) {
            top.node.help = fmt::format("the tree {} has {} nodes at its top, but needs exactly one", quote(tree.name),
                                        tree.roots.size());
            m_diagnostics.warning(tree.place, top.node.help + "; a placeholder stands there");
        }
        Graph& graph = m_project.graphs.emplace_back(Graph{.name = tree.name, .help = tree.notes});
        std::map<std::string, int> counts;
        graph.root = add(graph, tree.roots.size() == 1 ? top.children[0] : top, counts);
    }

    // Gives the node's id.
    std::string add(Graph& graph, Draft& draft, std::map<std::string, int>& counts) {
        std::string id = fmt::format("{}_{}", draft.node.type, ++counts[draft.node.type]);
        draft.node.id = id;
        m_sources[{graph.name, id}] = draft.source;
        const std::size_t index = graph.nodes.size();
        graph.nodes.push_back(std::move(draft.node));
        for (Draft& child : draft.children) {
            std::string childId = add(graph, child, counts);
            graph.nodes[index].children.push_back(std::move(childId));
        }
        return id;
    }

    // Those that did not become vocabulary.
    void noteOtherModels() {
        for (const Model& model : m_document.models) {
            if (model.category == "Action" || model.category == "Condition" || findBuiltIn(model))
                continue;
            if (Graph* graph = model.category == "SubTree" ? findNamed(m_project.graphs, model.name) : nullptr) {
                addLine(graph->help, model.notes);
                continue;
            }
            m_diagnostics.warning(model.place, fmt::format("the model of the {} {} is kept only in the project's help",
                                                           model.category == "SubTree"
                                                               ? "missing subtree"
                                                               : "custom " + lowerCase(model.category) + " node",
                                                           quote(model.name)));
            addLine(m_project.help, fmt::format("{} {}. {}", model.category, model.name, model.notes));
            for (const PortModel& port : model.ports)
                addLine(m_project.help, fmt::format("- {}{} {}{}{}. {}", port.in ? "in" : "", port.out ? "out" : "",
                                                    port.name, port.type.empty() ? "" : ": " + port.type,
                                                    port.initial ? " = " + *port.initial : "", port.notes));
        }
    }

    const Element* sourceOf(const Place& place) const {
        const auto found = m_sources.find({place.item, place.partId});
        return place.section == "graph" && place.part == "node" && found != m_sources.end() ? found->second : nullptr;
    }

    // The compiler has the last word: a setting that it rejects makes a placeholder, and any other error is a limit.
    void makeItCompile() {
        constexpr int maxRounds = 4;
        for (int round = 1;; ++round) {
            const Diagnostics found = compile::compileProject(m_project).diagnostics;
            if (!found.hasErrors())
                return;
            for (const Diagnostic& diagnostic : found.list()) {
                if (diagnostic.severity != Severity::error)
                    continue;
                const Place& place = diagnostic.place;
                const Element* source = sourceOf(place);
                if (!source)
                    throw Refusal{place, diagnostic.message};
                Node& node = *findNamed(m_project.graphs, place.item)->find(place.partId);
                if (place.field.empty() || node.type == "switch" || node.type == "case" || round == maxRounds)
                    throw Refusal{source->place, diagnostic.message};
                m_diagnostics.warning(source->place, placeholderWarning(*source, diagnostic.message));
                node.type = "placeholder";
                node.settings = {};
                addLine(node.help, source->spelling());
            }
        }
    }

    const Document& m_document;
    Diagnostics& m_diagnostics;
    Translation m_translation;
    Project m_project;
    std::map<std::pair<std::string, std::string>, const Element*> m_sources; // by graph and id
};

} // namespace

Project convert(const Document& document, Diagnostics& diagnostics) {
    return Converter(document, diagnostics).run();
}

} // namespace nerve::btcpp
