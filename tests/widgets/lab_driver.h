// The window with a small project whose figures can be worked out by hand, and ways to work the lab.
#pragma once

#include "tests/widgets/editor_driver.h"

namespace nerve::test {

// In the scenario `yard`, `ann` rests until tick `limit` (4) and then works, and never gets to the node `spare`. Each
// seed draws her `luck` from 0 to 1. The metrics are `score`, which is twice `limit` plus the number of agents,
// `lucky`, and `gain`, which is `limit` times `luck`. The graph and `limit` are in an included file.
class LabDriver : public EditorDriver {
public:
    LabDriver();

    // Goes to the lab, and to that tab.
    void study(const QString& tab);
    // Replaces the text of one of the form's fields.
    void enter(const QString& field, const QString& text);
    // Presses the study's button, and waits for its end.
    [[nodiscard]] bool runStudy();
    [[nodiscard]] bool awaitStudy();

    // Empty while it is hidden.
    QString label(const QString& name);
    // The row is the first that has a cell with exactly that text.
    QString cell(const QString& table, const QString& row, int column);
    void clickCell(const QString& table, const QString& row, int column);
    void clickPoint(const QString& chart, std::size_t point);
    void setLimit(double limit);
    // As the selected agent has it at the playhead, once that has settled.
    double parameter(const std::string& name);
    bool isIn(const QString& arrangement);
};

} // namespace nerve::test
