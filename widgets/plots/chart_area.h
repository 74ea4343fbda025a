// One chart. It draws its title, bands and legend itself, in its margins, so that they have no say in its size.
#pragma once

#include "widgets/plots/chart_view.h"

#include <qcustomplot.h>

namespace nerve::ui {

class ChartArea : public QCPAxisRect {
public:
    static constexpr int titleWidth = 84;
    static constexpr int headHeight = 17;
    static constexpr int footHeight = 16;
    static constexpr int entryHeight = 14;

    struct LegendShape {
        int rows = 1;
        int columns = 1;
        int entryWidth = 0;
        int valueWidth = 0; // of that
    };

    ChartArea(QCustomPlot* plot, const ChartData& data, std::size_t index);

    const Chart& chart() const { return m_data.charts[m_index]; }
    QCPAxis& time() const { return *axis(QCPAxis::atBottom); }
    QCPAxis& values() const { return *axis(QCPAxis::atLeft); }

    // Lines beyond what the legend can name are drawn in grey.
    void fill(const std::vector<int>& ranked, const std::set<int>& hidden, LegendShape shape, const QString& heading,
              int pixels);
    const ChartLine* entryAt(QPoint point) const;
    // Null unless the legend names it.
    QRect entryOf(int line) const;
    // Beside the legend's names.
    void drawValues(QPainter& painter, const ChartView::ValueText& textOf) const;

protected:
    void draw(QCPPainter* painter) override;

private:
    QPen penOf(int line, double width) const;
    QCPGraph* addLine(const QList<double>& ticks, const QList<double>& figures, const QPen& pen);
    void scaleValues(const QCPRange& extent, int pixels);
    void drawBands(QPainter& painter) const;
    void drawStatuses(QPainter& painter) const;
    void drawTitle(QPainter& painter) const;
    QRect entryBox(int entry) const;
    void drawLegend(QPainter& painter) const;
    void drawHead(QPainter& painter) const;

    const ChartData& m_data;
    std::size_t m_index;
    LegendShape m_shape;
    QString m_heading;
    std::vector<int> m_named; // indices of lines
    std::set<int> m_hidden;
    int m_unnamed = 0;
};

} // namespace nerve::ui
