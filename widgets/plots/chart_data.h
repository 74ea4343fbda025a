// What the three charts show for the selected agent, as plain values.
#pragma once

#include <QList>
#include <QString>

#include <array>

namespace nerve::ui {

class Workspace;

struct ChartLine {
    QString name;
    int entity = -1;
    bool emphasised = false;
    QList<double> ticks;
    QList<double> values; // NaN marks a gap, where the value did not exist
};

struct ChartData {
    enum Chart { danger, priority, salience, count };

    // Danger has a line for each agent; the others, for each of the selected agent's subjects.
    std::array<std::vector<ChartLine>, count> lines;
    ChartLine threshold;
    std::vector<std::pair<int, int>> emergencies; // the first and last tick of each
};

ChartData chartData(Workspace& workspace);

} // namespace nerve::ui
