// Searches the project, lists the usages of a name, and renames it everywhere.
#pragma once

#include "core/refactor/searchable.h"

#include <QPointer>
#include <QTimer>
#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace nerve::ui {

class ResultList;
class Workspace;
struct Change;
struct SearchResult;

class SearchPanel : public QWidget {
    Q_OBJECT
public:
    explicit SearchPanel(Workspace& workspace);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    enum class Mode { search, usages, rename };

    void addCommands();
    void showMode(Mode mode);
    // Also brings the panel to the front, with the focus.
    void enter(Mode mode);
    // Gives the focus back to where the user came from.
    void leave();
    // What the user is on: a field of the inspector with its cursor, or else the selection.
    Place placeAtHand() const;
    void takeSubjects(Mode mode);
    const Referent* subject() const;
    void showSubjects(int current);
    void followSubject();
    void followChange(const Change& change);
    void readProject();
    void refresh();
    std::vector<SearchResult> matches() const;
    std::vector<SearchResult> usagesOfSubject() const;
    void rename();
    void refuse(const QString& why);

    Workspace& m_workspace;
    Mode m_mode = Mode::search;
    QLineEdit* m_text;
    QLabel* m_lead;
    QComboBox* m_chooser;
    QLineEdit* m_newName;
    QLabel* m_summary;
    QPushButton* m_rename;
    QPushButton* m_back;
    QLabel* m_refusal;
    ResultList* m_results;
    QLabel* m_hint;
    QPointer<QWidget> m_focusBefore;
    QTimer m_afterEdits;

    std::vector<Referent> m_subjects; // what the user may have meant
    int m_revision = -1;              // of the document, when the next two were made
    std::vector<refactor::Usage> m_usages;
    std::vector<refactor::Searchable> m_texts;
};

} // namespace nerve::ui
