#include "widgets/utility/preview_scores.h"

#include "core/base/text.h"
#include "widgets/debugger/workspace.h"

namespace nerve::ui {

PreviewScores& PreviewScores::of(Workspace& workspace) {
    auto* found = workspace.findChild<PreviewScores*>(QString(), Qt::FindDirectChildrenOnly);
    return found ? *found : *new PreviewScores(&workspace);
}

const debug::Mind* PreviewScores::mind(const std::string& graph) const {
    return !m_mind.scores.empty() && m_mind.scores.front().graph == graph ? &m_mind : nullptr;
}

const debug::Reading* PreviewScores::valueOf(const std::string& graph, std::string_view expression) const {
    const auto found = m_values.find(trim(expression));
    return mind(graph) && found != m_values.end() ? &found->second : nullptr;
}

const std::optional<double>* PreviewScores::settingOf(const std::string& graph, const std::string& node,
                                                      const std::string& setting) const {
    const auto found = m_settings.find({node, setting});
    return mind(graph) && found != m_settings.end() ? &found->second : nullptr;
}

void PreviewScores::publish(std::vector<debug::Score> scores, Values values, Settings settings) {
    if (scores == m_mind.scores && values == m_values && settings == m_settings)
        return;
    m_mind.scores = std::move(scores);
    m_values = std::move(values);
    m_settings = std::move(settings);
    emit changed();
}

} // namespace nerve::ui
