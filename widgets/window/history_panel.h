// The list of edits. Choosing one undoes or redoes up to it.
#pragma once

#include "widgets/theme/panel.h"

class QUndoStack;

namespace nerve::ui {

class HistoryPanel : public HintedPanel {
    Q_OBJECT
public:
    explicit HistoryPanel(QUndoStack& stack);
};

} // namespace nerve::ui
