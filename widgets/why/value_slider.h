// A slider over numbers, with a mark at one of them.
#pragma once

#include <QSlider>

#include <optional>

namespace nerve::ui {

class ValueSlider : public QSlider {
    Q_OBJECT
public:
    ValueSlider();

    // It reaches from about 0 to about twice the larger of the two, within the limits. While the user holds it, or has
    // its focus, its range stays.
    void present(double value, std::optional<double> mark, std::optional<double> least, std::optional<double> most);

signals:
    // By the user.
    void moved(double value);

protected:
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    int stepOf(double value) const;

    double m_least = 0;
    double m_most = 1;
    std::optional<double> m_mark;
};

} // namespace nerve::ui
