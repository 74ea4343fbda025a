#include "core/project/advice.h"

#include "core/base/text.h"

#include <algorithm>
#include <set>
#include <utility>

namespace nerve {
namespace {

class Adviser {
public:
    Adviser(const Graph& graph, const GraphShape& shape, int index, Diagnostics& diagnostics)
        : m_graph(graph), m_shape(shape), m_index(index), m_node(graph.nodes[index]), m_diagnostics(diagnostics) {}

    void run() {
        const std::string& type = m_node.type;
        if (type == "placeholder")
            warn("", "this placeholder always fails" +
                         (m_node.help.empty() ? "" : "; it stands for " + quote(m_node.help)));
        checkGuard();
        checkUtility();
        checkStates();
        for (const char* share : {"probability", "chance", "within"})
            if (const double number = literal(share).value_or(0); number < 0 || number > 1)
                warn(share, "this is a share from 0 to 1, not a percentage");
        if (type == "case" && !has("equals") && parent() && m_shape.nodes[entry().parent].children.back() != m_index)
            warn("equals", "this case takes every value, so those after it never run");
    }

private:
    static std::string textOf(const Node& node, const char* setting) {
        return std::string(trim(settingText(node.settings[setting])));
    }
    std::string text(const char* setting) const { return textOf(m_node, setting); }
    bool has(const char* setting) const { return !text(setting).empty(); }
    std::optional<double> literal(const char* setting) const { return parseNumber(text(setting)); }
    const GraphShape::Entry& entry() const { return m_shape.nodes[m_index]; }
    const Node* parent() const { return entry().parent < 0 ? nullptr : &m_graph.nodes[entry().parent]; }
    bool isBelow(std::string_view type) const { return parent() && parent()->type == type; }
    void warn(const char* setting, std::string message) {
        m_diagnostics.warning(placeOf(m_graph, m_node).at(setting), std::move(message));
    }

    // It stands last more often than not.
    bool hasBehaviour(int index) const {
        const std::vector<int>& children = m_shape.nodes[index].children;
        return std::any_of(children.rbegin(), children.rend(), [&](int child) {
            return !m_shape.nodes[child].descriptor || m_shape.nodes[child].descriptor->role == Role::behaviour;
        });
    }

    void checkGuard() {
        const std::string aborts = text("guard_aborts");
        if (!aborts.empty() && aborts != "nothing" && !has("guard"))
            warn("guard_aborts", "there is no guard, so this does nothing");
        else if ((aborts == "lower" || aborts == "both") && !isBelow("selector") && !isBelow("reactive_selector"))
            warn("guard_aborts", "only a child of a selector has lower branches to abort");
    }

    void checkUtility() {
        const std::string& type = m_node.type;
        if (type == "reasoner" && has("budget") && text("select") != "allocation")
            warn("budget", "a budget counts only when select is allocation");
        if (type == "reasoner" && has("within") && text("select") != "weighted")
            warn("within", "this counts only when select is weighted");
        if (type == "choice" && has("cost") && parent() && textOf(*parent(), "select") != "allocation")
            warn("cost", "a cost counts only in a reasoner whose select is allocation");
        if (type == "choice" && literal("cost").value_or(0) < 0)
            warn("cost", "a negative cost counts as 0");
        if (type == "curve" && has("points") != (text("shape") == "points"))
            warn("points", has("points") ? "points count only when the shape is points"
                                         : "without points this curve is a straight line");
        if (type == "range" && literal("low") && literal("high") && *literal("low") > *literal("high"))
            warn("low", "low is above high, so no input is inside");
    }

    void checkWaysIn() {
        std::set<std::string> entered;
        const auto noteTransition = [&](int index) {
            if (m_graph.nodes[index].type == "transition")
                entered.insert(textOf(m_graph.nodes[index], "to"));
        };
        for (const int child : entry().children) {
            noteTransition(child);
            std::ranges::for_each(m_shape.nodes[child].children, noteTransition);
        }
        bool isFirst = true;
        for (const int child : entry().children)
            if (const Node& state = m_graph.nodes[child];
                state.type == "state" && !std::exchange(isFirst, false) && !entered.contains(state.id))
                m_diagnostics.warning(placeOf(m_graph, state), "no transition leads to this state, so it never runs");
    }

    void checkStates() {
        if (m_node.type == "state_machine")
            checkWaysIn();
        if (m_node.type == "state" && has("ends") && text("ends") != "no" && hasBehaviour(m_index))
            warn("ends",
                 "this state ends the machine at once, so its behaviour never runs; put that below an on enter");
        if (m_node.type == "transition" && has("after") && text("after") != "any_time" && isBelow("state") &&
            !hasBehaviour(entry().parent))
            warn("after", "the state has no behaviour that could end, so this is never taken");
    }

    const Graph& m_graph;
    const GraphShape& m_shape;
    int m_index;
    const Node& m_node;
    Diagnostics& m_diagnostics;
};

} // namespace

void advise(const Graph& graph, const GraphShape& shape, Diagnostics& diagnostics) {
    for (int i = 0; i < static_cast<int>(graph.nodes.size()); ++i)
        if (shape.nodes[i].descriptor)
            Adviser(graph, shape, i, diagnostics).run();
}

} // namespace nerve
