// A BehaviorTree element for each graph, and the SubTree nodes that run them.
#pragma once

#include "core/exchange/btcpp_export/expressions.h"

#include <memory>

namespace nerve::btcpp_export {

// The most that the library loads.
inline constexpr int maxElementDepth = 256;

struct TooDeep {
    Place place;
};

struct Tree {
    Tree(Shared& shared, bool isTop) : blackboard(shared.agent, isTop), expressions(shared, blackboard) {}

    std::string id;
    std::string help;
    Place place;
    Blackboard blackboard;
    Expressions expressions;
    std::optional<Element> root;
    std::map<std::string, int> subtreeNames; // the library refuses two alike

    // Puts a script that gives its own keys their first values, and these statements, before the first tick.
    Element finish(Shared& shared, std::vector<std::string> statements);
};

class Forest {
public:
    // `top` is the graph, if any, whose blackboard is the root.
    Forest(Shared& shared, const Graph* top);

    // Translates it at the first call. Null within that call: slots that different kinds fill can form a cycle.
    Tree* treeOf(const std::string& graph);
    // None where treeOf() gives null.
    std::optional<Element> subtree(Tree& caller, const std::string& graph, const Json& ports, const Place& place);

    Shared& shared;
    int depth = 0; // of the node that is being translated, through subtrees

private:
    void bind(Tree& caller, Element& call, const Key& port, Value value);

    std::map<std::string, std::unique_ptr<Tree>> m_trees; // by graph
    std::set<std::string> m_begun;
};

} // namespace nerve::btcpp_export
