// What every panel looks at: the document, the selection and the playhead, kept consistent with each other.
#pragma once

#include "widgets/debugger/playhead.h"
#include "widgets/document/document.h"
#include "widgets/document/selection.h"

namespace nerve::ui {

class Workspace : public QObject {
    Q_OBJECT
public:
    Workspace();

    Document& document() { return m_document; }
    Selection& selection() { return m_selection; }
    Playhead& playhead() { return m_playhead; }
    const Project& project() const { return m_document.project(); }

    // The graph on the canvas, or null.
    const Graph* graph() const;
    // The selected agent and subject as indices into the run's entities, or -1.
    int agent() const;
    int subject() const;
    // What the selected agent knew at the playhead. Null before the run begins, and for the dead and the absent.
    const debug::Mind* mind() const;
    // What to tell the user while mind() is null.
    QString whyNoMind() const;
    QString entityName(int entity) const;
    // What the selected agent's kind has in the slot; empty for nothing.
    std::string graphInSlot(const std::string& slot) const;
    // Those that the selected agent runs, its brain's own first.
    std::vector<std::string> agentsGraphs() const;

    // An entity with a brain becomes the selected agent; any other, the subject.
    void selectEntity(int entity);
    // Selects it as soon as a run has it.
    void awaitAgent(const std::string& name);

    // Each also brings its panel forward. The key is that of a series, or an expression.
    void plot(const std::string& key);
    void watch(const std::string& expression);

signals:
    // The playhead moved, or another agent was selected.
    void mindChanged();
    // By its object name.
    void pageWanted(const QString& page);
    // The user asks to change this parameter, variable or attribute at the playhead.
    void changeWanted(const QString& name);

private:
    void keepSelectionValid(const Change& change);
    // Nobody should have to guess what an undo did.
    void reveal(const Change& change);
    void keepAgentValid();
    void resumeAwaitedAgent();
    void openAgentsGraph();

    Document m_document;
    Selection m_selection;
    Playhead m_playhead{m_document};
    std::string m_scenario;     // of the last run
    std::string m_awaitedAgent; // was selected in the last run, and is again once this one spawns it
    bool m_isAwaitedInNextRun = false;
};

} // namespace nerve::ui
