#include "core/runtime/save/questions.h"

#include "core/runtime/places/searches.h"
#include "core/runtime/save/identity.h"

namespace nerve::runtime::save {
namespace {

void addThoseOfPlaces(std::vector<Question>& list, const Agent& agent, const Assessment& assessment) {
    for (std::uint32_t row = 0; row < agent.cells[assessment.table.cell].bits; ++row)
        for (const Search::Step& step : assessment.search->steps)
            if (expr::Cell* const cells = agent.cells + assessment.table.row(row) + step.askingCell;
                step.slow.query != nowhere && cells->exists())
                list.push_back({step.slow.query, cells});
}

} // namespace

std::vector<Question> questionsOf(const Agent& agent) {
    const Brain& brain = *agent.brain;
    std::vector<Question> list;
    for (std::uint32_t node = 0; node < brain.nodes.size(); ++node)
        for (const Kept& kept : brain.sources[node].kept)
            if (kept.isTicket && agent.cells[kept.cell].exists())
                list.push_back({queryOf(brain, node), agent.cells + kept.cell});
    for (const Assessment& assessment : brain.assessments)
        if (assessment.search)
            addThoseOfPlaces(list, agent, assessment);
    return list;
}

void forgetIdleQuestions(const Schema& schema, const Agent& agent) {
    std::vector<Question> idle;
    for (const Assessment& assessment : agent.brain->assessments)
        if (assessment.search && !isUnderWay(agent, *assessment.search))
            addThoseOfPlaces(idle, agent, assessment);
    for (const Question& question : idle)
        std::fill_n(question.cells, 1 + schema.scope.queries[question.query].width(), expr::absent);
}

} // namespace nerve::runtime::save
