// The form for whatever is selected. It keeps its widgets across edits, so that typing is never interrupted.
#pragma once

#include <QScrollArea>

#include <functional>

class QVBoxLayout;

namespace nerve::ui {

class RowWidget;
class Workspace;
struct Change;

class Inspector : public QScrollArea {
    Q_OBJECT
public:
    explicit Inspector(Workspace& workspace);

    void focusFirstField();

signals:
    void escaped();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void followChange(const Change& change);
    void followName();
    void followCommit(bool isUnderWay);
    void restyle();
    void showSelection();
    void refresh();
    void discard(RowWidget* row);

    Workspace& m_workspace;
    QVBoxLayout* m_column;
    std::vector<RowWidget*> m_rows;
    std::string m_subject;               // whose page it is
    std::vector<std::string> m_siblings; // the names in the selection's section
    std::string m_scenario;              // whose overrides it shows
    bool m_isStale = false;              // the project changed while it was hidden
    bool m_isCommitting = false;         // a name is being changed, and the page stays although its place does not
    std::function<void()> m_lateCommit;  // of a name that was being typed when its page went
};

} // namespace nerve::ui
