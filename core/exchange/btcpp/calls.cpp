#include "core/exchange/btcpp/calls.h"

#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/exchange/btcpp/built_ins.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace nerve::btcpp {
namespace {

// Gives which trees are run by another.
std::vector<bool> findCallees(Document& document) {
    std::map<std::string, int> indices;
    for (const Tree& tree : document.trees)
        indices.emplace(tree.name, static_cast<int>(indices.size()));
    std::vector<bool> called(document.trees.size());
    for (Tree& tree : document.trees) {
        forEachElement(tree.roots, [&](Element& element) {
            const auto found = indices.find(element.type);
            if (found == indices.end())
                return;
            // A tree's name as a tag runs it, unless a node has that name: a tree is often named after its action.
            const Model* model = findNamed(document.models, element.type);
            const bool byTag = element.tag == element.type && element.type != tree.name && element.children.empty() &&
                               !findBuiltIn(element, model) && (!model || model->category == "SubTree");
            if (element.isSubTree() || byTag) {
                element.callee = found->second;
                called[found->second] = true;
            }
        });
    }
    return called;
}

void addInOrder(Document& document, int tree, std::vector<int>& chain, std::vector<bool>& added) {
    if (added[tree])
        return;
    chain.push_back(tree);
    forEachElement(document.trees[tree].roots, [&](const Element& element) {
        if (element.callee < 0)
            return;
        if (auto link = std::find(chain.begin(), chain.end(), element.callee); link != chain.end()) {
            std::string cycle;
            for (; link != chain.end(); ++link)
                cycle += quote(document.trees[*link].name) + " runs ";
            throw Refusal{element.place, "subtrees cannot be recursive: " + cycle + quote(element.type)};
        }
        if (chain.size() >= static_cast<std::size_t>(compile::maxNodeDepth))
            throw Refusal{element.place,
                          fmt::format("subtrees are nested deeper than the limit of {}", compile::maxNodeDepth)};
        addInOrder(document, element.callee, chain, added);
    });
    chain.pop_back();
    added[tree] = true;
    document.calleesFirst.push_back(tree);
}

int chooseEntry(const Document& document, const std::vector<MainTree>& mainTrees, const std::vector<bool>& called,
                Diagnostics& diagnostics) {
    const MainTree* named = mainTrees.empty() || mainTrees[0].included ? nullptr : mainTrees.data();
    if (const int index = named ? indexOfNamed(document.trees, named->name) : -1; index >= 0)
        return index;
    const auto merit = [&](const Tree& tree) {
        return std::tuple(!tree.replaced, !called[&tree - document.trees.data()], tree.place.file == document.files[0],
                          findNamed(mainTrees, tree.name) != nullptr, lowerCase(tree.name).starts_with("main"));
    };
    const auto best = std::max_element(document.trees.begin(), document.trees.end(),
                                       [&](const Tree& a, const Tree& b) { return merit(a) < merit(b); });
    if (named)
        diagnostics.warning(named->place, fmt::format("the brain runs {}, as {}", quote(best->name),
                                                      noSuch("tree", named->name, namesOf(document.trees))));
    else if (document.trees.size() > 1)
        diagnostics.warning(best->place, fmt::format("no main_tree_to_execute says which of the {} trees to start "
                                                     "with; the brain runs {}",
                                                     document.trees.size(), quote(best->name)));
    return static_cast<int>(best - document.trees.begin());
}

// The entry's keys are the agent's variables. A tree that is also a subtree needs ports instead, so another runs it.
void wrapEntry(Document& document) {
    const Tree& entry = document.trees[document.entry];
    Element call{"SubTree", entry.name, {{"__shared_blackboard", "true"}}, {}, {}, entry.place, true, document.entry};
    Tree wrapper{entry.name + " (entry)", {std::move(call)}, {}, entry.place};
    document.entry = static_cast<int>(document.trees.size());
    document.calleesFirst.push_back(document.entry);
    document.trees.push_back(std::move(wrapper));
}

} // namespace

void resolveCalls(Document& document, const std::vector<MainTree>& mainTrees, Diagnostics& diagnostics) {
    if (document.trees.empty())
        return;
    const std::vector<bool> called = findCallees(document);
    std::vector<int> chain;
    std::vector<bool> added(document.trees.size());
    for (std::size_t tree = 0; tree < document.trees.size(); ++tree)
        addInOrder(document, static_cast<int>(tree), chain, added);
    document.entry = chooseEntry(document, mainTrees, called, diagnostics);
    if (called[document.entry])
        wrapEntry(document);
}

} // namespace nerve::btcpp
