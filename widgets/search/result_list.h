// A list of places in the project, each with a text in which what was looked for is marked.
#pragma once

#include "core/base/diagnostic.h"

#include <QTreeWidget>

namespace nerve::ui {

class Workspace;

struct SearchResult {
    Place place;
    QString text;
    qsizetype begin = 0; // of what is marked
    qsizetype length = 0;
    QString remark;
};

class ResultList : public QTreeWidget {
    Q_OBJECT
public:
    static constexpr int mostRows = 500;

    explicit ResultList(Workspace& workspace);

    // The current result stays so if it is still among them.
    void showResults(std::vector<SearchResult> results);
    // Selects the next or the previous result's place, going round at the ends, and leaves the focus where it is.
    void step(int by);
    // Selects the current result's place, or else the first's, and gives its field the focus.
    void goToCurrent();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void revealCurrent();

    Workspace& m_workspace;
    std::vector<SearchResult> m_results; // one for each row
};

} // namespace nerve::ui
