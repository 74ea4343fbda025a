// Draws charts one above the other on one time axis, for the window and for image files alike.
#pragma once

#include "widgets/plots/chart_data.h"

#include <QCoreApplication>
#include <QImage>

#include <functional>
#include <set>

class QCPLayerable;
class QCustomPlot;
class QWidget;

namespace nerve::ui {

class ChartArea;

class ChartView {
    Q_DECLARE_TR_FUNCTIONS(ChartView)
public:
    using ValueText = std::function<QString(const Chart&, const ChartLine&)>;
    // The lines that are switched off in the legends, each by its chart's source and title and its own name.
    using Hidden = std::set<QString>;

    // The widget belongs to the parent.
    explicit ChartView(QWidget& parent);
    ChartView(const ChartView&) = delete;
    ChartView& operator=(const ChartView&) = delete;

    QWidget& widget() const;
    const ChartData& data() const { return m_data; }
    // There must be at least one chart. The legends are fitted to the size.
    void show(ChartData data, double firstTick, double lastTick, QSize size, const QString& title = {});
    // These two count from the next show(). With the first, the legends have room for a value of each line.
    void showValues(ValueText textOf) { m_textOf = std::move(textOf); }
    Hidden& hidden() { return m_hidden; }
    const Hidden& hidden() const { return m_hidden; }
    static QString keyOf(const Chart& chart, const ChartLine& line) {
        return chart.source + '\n' + chart.title + '\n' + line.name;
    }

    // The cursor is a fainter line, where the pointer is.
    void setPlayhead(int tick, std::optional<int> cursor = std::nullopt);
    int playhead() const { return m_playhead.value_or(0); }
    QImage image(QSize size) const;
    bool writePdf(QIODevice& device, QSize size, const QString& title) const;

    // These go by the widget's pixels.
    QPoint pointAt(int tick) const;
    // The left and right end of the time axis.
    std::pair<int, int> timeAxis() const;
    // None off the axis.
    std::optional<int> tickAt(double x) const;
    // The line whose legend entry is there, and its chart; nulls for none.
    std::pair<const Chart*, const ChartLine*> legendEntryAt(QPoint point) const;
    QRect legendEntryOf(std::size_t chart, int line) const;

private:
    class Overlay;

    void makeAreas();

    QCustomPlot* m_plot;
    QCPLayerable* m_overlay;
    std::vector<ChartArea*> m_areas;
    std::optional<int> m_playhead;
    std::optional<int> m_cursor;
    ValueText m_textOf;
    Hidden m_hidden;
    ChartData m_data;
};

// The nearest round number that is no smaller.
double roundedUp(double value);

} // namespace nerve::ui
