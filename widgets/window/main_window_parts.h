// The panels of the window, for the files that it is made in.
#pragma once

#include "widgets/window/arranger.h"
#include "widgets/window/main_window.h"

namespace nerve::ui {

class ArenaPanel;
class BreakpointsPanel;
class GameMenu;
class Inspector;
class Outline;
class OverridesBar;
class PlotsPanel;
class RunOpener;
class Stage;
class TransportBar;
class WhatIfPanel;

inline constexpr const char* darkThemeKey = "darkTheme";

struct MainWindow::Parts : Docks {
    Arranger* arranger = nullptr;
    TransportBar* transport = nullptr;
    RunOpener* opener = nullptr;
    OverridesBar* overrides = nullptr;
    Stage* stage = nullptr;
    Outline* projectOutline = nullptr;
    Inspector* form = nullptr;
    ArenaPanel* arenaPanel = nullptr;
    PlotsPanel* plots = nullptr;
    QWidget* timeline = nullptr;
    QWidget* events = nullptr;
    BreakpointsPanel* breakpoints = nullptr;
    QWidget* problems = nullptr;
    QWidget* search = nullptr;
    QWidget* preview = nullptr;
    QWidget* why = nullptr;
    WhatIfPanel* whatIf = nullptr;
    LiveLink* link = nullptr;
    GameMenu* game = nullptr;

    // What leads into the lab, and out of it.
    void wireLab(MainWindow& window);
    QMenu* makeLabMenu(MainWindow& window);
};

} // namespace nerve::ui
