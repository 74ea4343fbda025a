// Plots the choices' utilities against one input, or maps the winners over two.
#pragma once

#include "core/preview/reasoner_bench.h"

#include <QWidget>

namespace nerve::ui {

class ScoreChart : public QWidget {
    Q_OBJECT
public:
    struct Subject {
        std::shared_ptr<const preview::ReasonerBench> bench;
        QStringList choices;
        int nodeCount = 1; // what one scoring costs
        preview::InputValues values;
        preview::Axis x;
        preview::Axis y; // without an input for a plot
    };

    ScoreChart();

    void present(Subject subject);
    // Where the data is drawn.
    QRectF area() const;
    // The inputs and the winner at a point of the area.
    QString describe(QPointF position);

signals:
    // A press or a drag sets the inputs of the axes.
    void entered(int input, std::optional<double> value);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    bool isMap() const { return m_subject.y.input >= 0; }
    void sweepIfStale();
    QPointF sharesAt(QPointF position) const;
    QString titleOf(const std::vector<int>& winners) const;
    QColor colourOf(const std::vector<int>& winners) const;
    void paintWinners(QPainter& painter, const QRectF& box) const;
    void paintUtilities(QPainter& painter, double highest) const;
    void paintScales(QPainter& painter, double highest) const;
    void paintLegend(QPainter& painter) const;
    void paintPresent(QPainter& painter) const;

    Subject m_subject;
    int m_columns = 1;
    int m_rows = 1;
    std::vector<preview::Verdict> m_verdicts; // empty while stale
    std::vector<std::vector<int>> m_outcomes; // the distinct winners among them
};

} // namespace nerve::ui
