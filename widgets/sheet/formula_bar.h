// The name and the formula of the sheet's current input, column or summary, with its mistakes.
#pragma once

#include "widgets/sheet/sheet_grid.h"

class QLabel;
class QLineEdit;

namespace nerve::ui {

class TextField;
class Workspace;

class FormulaBar : public QWidget {
    Q_OBJECT
public:
    // The tools stand beside the name.
    FormulaBar(Workspace& workspace, const QList<QAction*>& tools);

    void present(const SheetGrid::Entry& entry);
    void editName();
    // As when typing into a spreadsheet's cell, `typed` replaces the formula unless it is empty.
    void editFormula(const QString& typed);

signals:
    void renamed(const nerve::Place& formula);
    // Enter or Esc was pressed.
    void left();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    bool rename();
    void setFormula(const QString& text);

    Workspace& m_workspace;
    QLineEdit* m_name;
    QLabel* m_origin;
    TextField* m_formula;
    QLabel* m_message;
    Place m_place;
    QString m_text;
    std::optional<QString> m_textBefore; // of the keystrokes that Esc takes back
};

} // namespace nerve::ui
