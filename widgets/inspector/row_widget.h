// Shows one Row, and passes what the user enters to it.
#pragma once

#include "widgets/inspector/row.h"

#include <QWidget>

class QAbstractButton;
class QBoxLayout;
class QComboBox;
class QLabel;
class QSlider;
class QToolButton;

namespace nerve::ui {

class TextField;
class Workspace;

class RowWidget : public QWidget {
    Q_OBJECT
public:
    RowWidget(Workspace& workspace, Row row, std::vector<Row> tools);

    const Row& row() const { return m_row; }
    // Null for a row that is only read.
    QWidget* editor() const { return m_editor; }
    // The editor and the tools, in the order of the Tab key.
    QWidgetList controls() const;
    bool canShow(const Row& row) const;
    void present(Row row, std::vector<Row> tools);
    void focusAt(int column);
    // Applies the text that waits for Enter, which the row then forgets. Empty if there is none.
    std::function<void()> takeWaiting();

signals:
    // What follows is a separate step to undo.
    void finished();
    // Before and after a text that waited for Enter is applied.
    void committing(bool isUnderWay);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QWidget* makeEditor();
    void enter(const QString& value);
    void finishText();
    void showValue();
    void showOptions();
    void showTools();
    void showMessages();

    Workspace& m_workspace;
    Row m_row;
    std::vector<Row> m_tools;
    std::vector<QToolButton*> m_toolButtons;
    QBoxLayout* m_line;
    QStringList m_listed;     // the captions and values that m_options has
    bool m_entering = false;  // the user's own spelling stays in the field meanwhile
    bool m_isWaiting = false; // for Enter
    QString m_refusal;
    QLabel* m_title = nullptr;
    QLabel* m_message = nullptr;
    QWidget* m_editor = nullptr; // one of the following, if any
    TextField* m_field = nullptr;
    QComboBox* m_options = nullptr;
    QAbstractButton* m_button = nullptr;
    QSlider* m_slider = nullptr;
};

} // namespace nerve::ui
