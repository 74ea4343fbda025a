// Changes a value at the playhead, and lists the changes that the run has.
#pragma once

#include "core/debug/frame.h"
#include "core/debug/script.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QTreeWidget;

namespace nerve::ui {

class ValueSlider;
class Workspace;

class WhatIfPanel : public QWidget {
    Q_OBJECT
public:
    explicit WhatIfPanel(Workspace& workspace);

    // Offers to change that value, or with an empty name the last.
    void choose(const QString& name);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void layOut();
    const debug::Reading* reading() const;
    void apply(const QString& value);
    void removeCurrent();
    // Of a parameter; null for any other row.
    const debug::Alteration* keepable() const;
    void keepCurrent();
    void refresh();
    void refreshNames();
    void refreshChanges();

    Workspace& m_workspace;
    QComboBox* m_name;
    QComboBox* m_whom;
    QComboBox* m_when;
    ValueSlider* m_slider;
    QLineEdit* m_value;
    QPushButton* m_apply;
    QTreeWidget* m_changes;
    QLabel* m_note;
    QPushButton* m_goOn;
    QPushButton* m_keep;
    QPushButton* m_remove;
    QPushButton* m_discard;
};

} // namespace nerve::ui
