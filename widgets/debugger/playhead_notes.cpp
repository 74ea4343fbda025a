// The part of the playhead that holds what is watched: breakpoints, watches, series and coverage.
#include "widgets/debugger/playhead.h"

#include "core/base/text.h"
#include "core/debug/usual_names.h"
#include "widgets/document/document.h"

namespace nerve::ui {

void Playhead::setNotes(debug::Notes notes) {
    if (notes.breakpoints.empty() || notes.breakpoints.front().trigger != debug::Trigger::emergencyBegins)
        notes.breakpoints.insert(notes.breakpoints.begin(), {.trigger = debug::Trigger::emergencyBegins});
    if (notes == m_notes)
        return;
    m_notes = std::move(notes);
    reorder();
    emit notesChanged();
    emit notesEdited();
}

void Playhead::setBreakpoints(std::vector<debug::Breakpoint> breakpoints) {
    debug::Notes notes = m_notes;
    notes.breakpoints = std::move(breakpoints);
    setNotes(std::move(notes));
}

bool Playhead::hasEmergencies() const {
    return std::ranges::any_of(m_document.resolved().assessments, debug::emergencyOf);
}

std::string Playhead::refusal(const std::string& key) const {
    const auto found = m_watched.refusals.find(key);
    return found == m_watched.refusals.end() ? std::string() : found->second;
}

void Playhead::setSeries(SeriesChoice choice) {
    debug::Notes notes = m_notes;
    notes.series = std::move(choice);
    setNotes(std::move(notes));
}

void Playhead::setPlotted(const std::string& key, bool plotted) {
    std::vector<std::string> keys;
    for (const debug::SeriesInfo& each : series())
        keys.push_back(seriesKey(availableSeries(), each));
    // The worker may not have answered for the last yet.
    for (const std::string& other : unknownKeys(availableSeries(), seriesChoice()))
        if (refusal(other).empty())
            keys.push_back(other);
    if (!plotted)
        std::erase(keys, key);
    else if (std::ranges::count(keys, key) == 0)
        keys.push_back(key);
    setSeries(std::move(keys));
}

void Playhead::setPlottedAgents(std::vector<std::string> names) {
    m_plottedAgents = std::move(names);
    reorder();
    emit plottedAgentsChanged();
}

void Playhead::setSelectedAgent(const std::string& name) {
    m_selectedAgent = name;
    const int entity = indexOfNamed(info().entities, name);
    if (entity >= 0 && !debug::isAlwaysRead(info(), entity))
        reorder();
}

void Playhead::setCoverageWanted(bool wanted) {
    if (wanted == m_coverage.has_value())
        return;
    m_coverage = wanted ? std::optional(debug::Coverage()) : std::nullopt;
    reorder();
    emit notesChanged();
}

} // namespace nerve::ui
