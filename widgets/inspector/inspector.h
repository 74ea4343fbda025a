// The form for whatever is selected. It keeps its widgets across edits, so that typing is never interrupted.
#pragma once

#include <QScrollArea>

class QVBoxLayout;

namespace nerve::ui {

class RowWidget;
class Workspace;

class Inspector : public QScrollArea {
    Q_OBJECT
public:
    explicit Inspector(Workspace& workspace);

    void focusFirstField();

signals:
    void escaped();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void showSelection();
    void refresh();
    void discard(RowWidget* row);

    Workspace& m_workspace;
    QVBoxLayout* m_column;
    std::vector<RowWidget*> m_rows;
    std::string m_subject;  // whose page it is
    std::string m_scenario; // whose overrides it shows
};

} // namespace nerve::ui
