// The colours and fonts of the editor, dark or light.
#pragma once

#include "core/nodes/descriptor.h"

#include <QColor>
#include <QFont>
#include <QObject>

namespace nerve::ui {

struct Colours {
    QColor bar;    // behind the menus
    QColor panel;  // behind lists and forms
    QColor canvas; // behind graphs, the arena, plots and fields
    QColor card;
    QColor line;
    QColor wire;
    QColor wall;
    QColor selection;
    QColor text;
    QColor muted;
    QColor accent;
    QColor onAccent; // text on the accent, and on a category's colour
    QColor success;
    QColor running; // also warnings
    QColor failure; // also errors and emergencies
    QColor alarm;   // behind the text of an emergency
    QColor water;
    QColor energy;
    QColor fire;
    QColor hazard;
};

class Theme : public QObject {
    Q_OBJECT
public:
    static Theme& instance();

    bool isDark() const { return m_dark; }
    // Restyles the whole application.
    void apply(bool dark);

signals:
    void changed();

private:
    bool m_dark = true;
};

const Colours& colours();
QColor categoryColour(Category category);
// The one colour of a run's entity, by its index; muted for -1.
QColor entityColour(int entity);
// By its index among the project's teams; muted for -1.
QColor teamColour(int team);
QColor withAlpha(QColor colour, int alpha);

QFont textFont(int pixels, QFont::Weight weight = QFont::Normal);
QFont codeFont(int pixels);

} // namespace nerve::ui
