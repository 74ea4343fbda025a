// One line of the inspector as a plain value. A page is a list of these, made anew after every edit.
#pragma once

#include "core/base/diagnostic.h"

#include <QStringList>

#include <functional>

class QWidget;

namespace nerve::ui {

struct Row {
    enum class Kind {
        title,
        heading,
        note,
        problem,
        text,
        code, // an expression or a value, in a fixed-width font
        option,
        toggle, // its value is "true" or empty
        slider,
        link,
        view, // a widget that keeps itself up to date
        tool, // a small button with an icon, at the end of the row before it
    };
    // Where a field's title stands.
    enum class Label { above, beside, hidden };

    Kind kind = Kind::note;
    std::string key; // unique in the page; the editor's object name is "field:" and this
    QString title;
    QString value;
    QString help;
    QString placeholder;
    QString caution; // shown below the field, as a warning is
    QStringList options;
    QStringList captions; // of the options, where they differ from the values
    double least = 0;     // of a slider
    double most = 0;
    // The place whose problems this row shows, and those problems.
    std::optional<Place> place;
    std::vector<Diagnostic> problems;
    // Applies what the user entered, or follows a link. It may refuse, and then says why.
    std::function<QString(const QString& value)> apply;
    std::function<QWidget*()> makeView;
    Label label = Label::above;
    QString icon;               // of a tool or a link
    bool isEnabled = true;      // of a tool
    bool waitsForEnter = false; // its text is applied on Enter or on leaving the field, and not at each key
};

} // namespace nerve::ui
