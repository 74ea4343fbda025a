// What the debugger's tests share: the example, stopped at its first emergency.
#pragma once

#include "tests/widgets/editor_driver.h"

#include <QDialog>

#include <functional>

class QTreeWidgetItem;

namespace nerve::test {

class StoppedEditor : public EditorDriver {
public:
    StoppedEditor();

    void trigger(const char* action);
    // Presses the key and waits for the playhead.
    void go(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    QString text(const QString& label);
    // The lines of the Why panel that are in sight or can be scrolled to, each "title | detail".
    QString reasons();
    void openReason(const QString& titleStart);
    double parameterOf(const std::string& agent, const std::string& name);
    // The dialog that `open` shows is handed to `fill`, which must end it.
    void inDialog(const std::function<void()>& open, const std::function<void(QDialog&)>& fill);
};

} // namespace nerve::test
