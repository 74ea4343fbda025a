// The TreeNodesModel: every node that the game must register, with its typed ports.
#pragma once

#include "core/exchange/btcpp_export/blackboard.h"
#include "core/exchange/btcpp_export/element.h"

namespace nerve::btcpp_export {

struct Port {
    std::string name; // in the project
    std::string id;   // in the file
    expr::Type type;
    Literal initial;
};

// An action or a query of the vocabulary.
struct Leaf {
    std::string id;
    std::vector<Port> inputs;
    std::vector<Port> outputs;
};

// `direction` is "in", "out" or "inout".
Element portElement(std::string_view direction, const Port& port, const std::string& help);

class Model {
public:
    Model(const Project& project, const runtime::Schema& schema, Diagnostics& diagnostics);

    // Null if there is none.
    const Leaf* action(std::string_view name) const;
    // Only one that gives a bool at once is a Condition.
    const Leaf* condition(std::string_view name) const;

    // An ID for a tree or a node that the user has named. It warns if that name cannot be kept.
    std::string idFor(const std::string& name, const Place& place);
    // Declares a node of the export's own making, unless just the same one is declared, and gives its ID.
    std::string declare(std::string category, const std::string& wish, const std::string& description,
                        std::vector<Element> ports);
    void declareTree(const std::string& id, std::vector<Element> ports);

    Element finish() { return {"TreeNodesModel", {}, std::move(m_entries)}; }

private:
    Leaf declareLeaf(const char* category, const Action& action, const Place& place);

    const runtime::Schema& m_schema;
    Diagnostics& m_diagnostics;
    NamePool m_ids = NamePool::forNodes();
    std::map<std::string, Leaf, std::less<>> m_actions;
    std::map<std::string, Leaf, std::less<>> m_conditions;
    std::set<std::pair<std::string, std::string>> m_parted; // the outputs that cannot share a parameter's port
    std::map<std::string, std::string> m_made;              // IDs, by all that is declared of them
    std::vector<Element> m_entries;
};

} // namespace nerve::btcpp_export
