#include "core/runtime/places/searches.h"

#include "core/runtime/assessment/assess.h"
#include "core/runtime/families.h"
#include "core/runtime/places/place_list.h"
#include "core/runtime/places/questions.h"

namespace nerve::runtime {
namespace {

using expr::absent;
using expr::Cell;

enum FindSetting { assessmentSetting, focusSetting };

// A place's member cell is absent until it has passed or failed. The node's memory is whether it has its places.
class Searcher {
public:
    Searcher(Thought& thought, const Node& node)
        : m_thought(thought), m_node(node),
          m_assessment(thought.brain.assessments[thought.setting(node, assessmentSetting).index]),
          m_search(*m_assessment.search),
          m_list(thought.cells, m_assessment.table,
                 m_search.source.query == nowhere ? std::span<const expr::Argument>()
                                                  : thought.schema.scope.queries[m_search.source.query].outputs) {}

    Result tick() {
        if (m_thought.state(m_node) == 0) {
            if (isUnderWay(m_thought.agent, m_search))
                return Result::running;
            begin();
        }
        if (!m_thought.memory(m_node).isTrue() && !fetch())
            return m_thought.finish(m_node, Result::running);
        m_thought.memory(m_node) = expr::boolCell(true);
        bool complete = true;
        bool found = false;
        for (std::uint32_t i = 0; i < size(); ++i) {
            complete = (row(i)[m_assessment.memberCell].exists() || advance(i)) && complete;
            found = found || row(i)[m_assessment.memberCell].isTrue();
        }
        if (!complete)
            return m_thought.finish(m_node, Result::running);
        m_thought.memory(m_node) = absent;
        summarise(m_thought, m_assessment);
        return m_thought.finish(m_node, found ? Result::success : Result::failure);
    }

    void abort() {
        m_thought.memory(m_node) = absent;
        withdraw(m_thought, m_search.source, m_thought.cells + m_node.prepared);
        for (std::uint32_t i = 0; i < size(); ++i)
            for (const Search::Step& step : m_search.steps)
                withdraw(m_thought, step.slow, row(i) + step.askingCell);
    }

private:
    std::uint32_t size() const { return static_cast<std::uint32_t>(m_thought.cells[m_assessment.table.cell].bits); }
    Cell* row(std::uint32_t index) const { return m_thought.cells + m_assessment.table.row(index); }

    void begin() {
        m_thought.memory(m_node) = absent;
        if (m_search.source.query != nowhere)
            m_thought.cells[m_node.prepared] = absent;
        std::array<Cell, 3> focus{};
        std::copy_n(m_thought.machine.evaluate(m_thought.setting(m_node, focusSetting).expression), 3, focus.begin());
        std::copy_n(focus.begin(), 3, m_thought.cells + m_search.focusCell);
    }

    bool fetch() {
        m_list.clear();
        if (m_search.source.form != Call::ofQuery) {
            m_list.generate(m_thought, m_search.source);
            return true;
        }
        std::array<Cell, 3> ignored{};
        const Reply reply =
            pursue(m_thought, m_search.source, m_thought.cells + m_node.prepared, ignored.data(), &m_list);
        if (reply == Reply::waiting)
            m_list.clear();
        else if (reply == Reply::unanswered && m_search.standIn)
            m_list.generate(m_thought, *m_search.standIn);
        return reply != Reply::waiting;
    }

    // False if the place has to wait.
    bool advance(std::uint32_t index) {
        Cell* const cells = row(index);
        m_thought.machine.setRow(address(expr::Space::agent, m_assessment.table.row(index)));
        const double done = std::clamp(countIn(cells[placeStepCell]), 0.0, static_cast<double>(m_search.steps.size()));
        bool passes = true;
        for (auto i = static_cast<std::size_t>(done); passes && i < m_search.steps.size(); ++i) {
            const Formula& column = m_assessment.columns[i];
            if (!compute(m_search.steps[i], column, cells)) {
                cells[placeStepCell] = expr::numberCell(static_cast<double>(i));
                return false;
            }
            if (m_search.steps[i].isFilter) {
                passes = cells[column.cell].isTrue();
                cells[column.cell] = expr::boolCell(passes);
            }
        }
        cells[placeStepCell] = absent;
        cells[m_assessment.memberCell] = expr::boolCell(passes);
        return true;
    }

    bool compute(const Search::Step& step, const Formula& column, Cell* cells) {
        std::array<Cell, 3> value{};
        if (step.slow.query != nowhere) {
            if (pursue(m_thought, step.slow, cells + step.askingCell, value.data()) == Reply::waiting)
                return false;
        } else {
            if (!canAfford(m_thought, step.calls))
                return false;
            const std::uint32_t before = m_thought.queriesAsked;
            std::copy_n(m_thought.machine.evaluate(column.expression), column.width, value.begin());
            m_thought.budgetSpent += m_thought.queriesAsked - before;
        }
        std::copy_n(value.begin(), column.width, cells + column.cell);
        return true;
    }

    Thought& m_thought;
    const Node& m_node;
    const Assessment& m_assessment;
    const Search& m_search;
    PlaceList m_list;
};

void enlistSearch(const Schema& schema, Brain& brain, Node& node) {
    Search& search = *brain.assessments[brain.settings[node.firstSetting + assessmentSetting].index].search;
    search.nodes.push_back(brain.indexOf(node));
    node.prepared = keepQuestion(schema, brain, node, search.source);
}

} // namespace

bool isUnderWay(const Agent& agent, const Search& search) {
    return std::any_of(search.nodes.begin(), search.nodes.end(),
                       [&](std::uint32_t node) { return agent.states[agent.brain->nodes[node].state] != 0; });
}

Family searches() {
    static constexpr Memory listed[] = {{"has_places", Memory::flag}};
    static constexpr NamedBehaviour family[] = {
        {"find_places",
         {.tick = [](Thought& thought, const Node& node) { return Searcher(thought, node).tick(); },
          .abort = [](Thought& thought, const Node& node) { Searcher(thought, node).abort(); },
          .memory = listed,
          .enlist = enlistSearch,
          .endsOnPause = true}}};
    return family;
}

} // namespace nerve::runtime
