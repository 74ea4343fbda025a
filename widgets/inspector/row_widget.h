// Shows one Row, and passes what the user enters to it.
#pragma once

#include "widgets/inspector/row.h"

#include <QWidget>

class QAbstractButton;
class QComboBox;
class QLabel;
class QSlider;

namespace nerve::ui {

class TextField;
class Workspace;

class RowWidget : public QWidget {
    Q_OBJECT
public:
    RowWidget(Workspace& workspace, Row row);

    const Row& row() const { return m_row; }
    // Null for a row that is only read.
    QWidget* editor() const { return m_editor; }
    bool canShow(const Row& row) const { return row.kind == m_row.kind && row.key == m_row.key; }
    void present(Row row);
    void focusAt(int column);

signals:
    // What follows is a separate step to undo.
    void finished();

private:
    QWidget* makeEditor();
    void enter(const QString& value);
    void showValue();
    void showMessages();

    Workspace& m_workspace;
    Row m_row;
    bool m_entering = false; // the user's own spelling stays in the field meanwhile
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
