// A study's estimates as curves with their bands or as a heat map. A click on one opens its run.
#pragma once

#include "core/batch/statistics.h"

#include <QWidget>

#include <functional>

class QCPColorScale;
class QCustomPlot;

namespace nerve::ui {

struct StudyFigures {
    struct Point {
        batch::Estimate estimate;
        QString words; // for its tooltip
        std::function<void()> open;
    };

    QString metric;
    batch::Unit unit = batch::Unit::number;
    QString across; // what changes from left to right
    QStringList steps;
    QString apart; // what tells the curves, or the rows of a heat map, apart
    QStringList series{QString()};
    std::vector<Point> points; // by step, and then by series
    std::optional<double> goal;
};

class StudyChart : public QWidget {
    Q_OBJECT
public:
    enum class Form { curves, dots, heatMap };

    StudyChart(const QString& name, const QString& title, Form form);

    // A heat map needs two steps and two series at least.
    void setFigures(StudyFigures figures);
    const StudyFigures& figures() const { return m_figures; }
    QPoint positionOf(std::size_t point) const;

protected:
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void draw();
    void drawCurves();
    void drawHeatMap();
    const StudyFigures::Point* pointAt(QPoint position) const;

    Form m_form;
    QCustomPlot* m_plot;
    QCPColorScale* m_scale = nullptr;
    StudyFigures m_figures;
    std::vector<double> m_keys; // where each step lies
};

} // namespace nerve::ui
