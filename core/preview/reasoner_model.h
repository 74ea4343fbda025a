// A reasoner taken out of its graph: its choices, their considerations, and the inputs that those read.
#pragma once

#include "core/preview/terms.h"

namespace nerve::preview {

// A term of the reasoner's expressions.
struct ReasonerInput {
    std::string text;
    int choice = -1; // whose row it is read from; -1 if all share it
    bool isBool = false;
    bool isParameter = false;
    // What the project suggests.
    double start = 0;
    double least = 0;
    double most = 1;
};

// By input. A bool is 0 or 1, and an absent value is empty.
using InputValues = std::vector<std::optional<double>>;

class ReasonerModel {
public:
    struct Choice {
        Node node;
        std::vector<Node> considerations; // each `use` is resolved
    };

    // Choices and considerations that are switched off are left out.
    ReasonerModel(const Project& project, const Graph& graph, const Node& reasoner);

    const std::string& graph() const { return m_graph; }
    const Node& reasoner() const { return m_reasoner; }
    // As a reasoner's `select`, for the selectors too.
    const std::string& selection() const { return m_selection; }
    const std::vector<Choice>& choices() const { return m_choices; }
    // The shared ones, those of rows, and then the parameters.
    const std::vector<ReasonerInput>& inputs() const { return m_inputs; }
    InputValues startValues() const;

    // The expression of one of that choice's nodes, or for -1 of the reasoner, with the inputs under these names.
    std::string rewrite(const std::string& expression, int choice, const std::vector<std::string>& names) const;
    std::optional<double> evaluate(const std::string& expression, int choice, const InputValues& values) const;

private:
    ReasonerInput inputFor(const Term& term, int choice) const;
    int indexOf(const Term& term, int choice) const;
    void findInputs(const Project& project);
    void suggestValues(const Project& project);
    template <class Visit>
    void forEachNode(Visit visit) const;

    TermFinder m_terms;
    std::string m_graph;
    Node m_reasoner;
    std::string m_selection;
    std::vector<Choice> m_choices;
    std::vector<std::set<std::string>> m_rowNames; // by choice: the bare names that mean its row, or a field of it
    std::vector<ReasonerInput> m_inputs;
};

// The node that has choices at or above the given one, else the graph's first. Null if it has none.
const Node* reasonerAround(const Graph& graph, const std::string& id);
// The consideration that a `use` names, under the id and with the settings of the `use`. Any other node as it is.
Node resolveUse(const Project& project, const Node& node);
// The names of the node's number settings that are given and bear on a score.
std::vector<std::string> scoredSettings(const Node& node);

} // namespace nerve::preview
