#include "widgets/why/value_slider.h"

#include "widgets/plots/chart_view.h"
#include "widgets/theme/theme.h"

#include <QPainter>
#include <QWheelEvent>

namespace nerve::ui {
namespace {

constexpr int steps = 200;
constexpr int handleWidth = 14;

} // namespace

ValueSlider::ValueSlider() : QSlider(Qt::Horizontal) {
    setRange(0, steps);
    setPageStep(steps / 20);
    connect(this, &QSlider::valueChanged, this, [this](int step) {
        emit moved(QString::number(m_least + (m_most - m_least) * step / steps, 'g', 6).toDouble());
    });
}

int ValueSlider::stepOf(double value) const {
    return qRound(std::clamp((value - m_least) / (m_most - m_least), 0.0, 1.0) * steps);
}

void ValueSlider::present(double value, std::optional<double> mark, std::optional<double> least,
                          std::optional<double> most) {
    if (isSliderDown())
        return;
    const double low = std::min(value, mark.value_or(value));
    const double high = std::max(value, mark.value_or(value));
    if (!hasFocus() || low < m_least || high > m_most) {
        const double size = std::max(-low, high);
        const double reach = size > 0 ? roundedUp(2 * size) : std::min(10.0, most.value_or(10));
        m_least = std::min(low, std::max(low < 0 || least < 0.0 ? -reach : 0, least.value_or(-reach)));
        m_most = std::max(high, std::min(reach, most.value_or(reach)));
        m_most = m_most > m_least ? m_most : m_least + 1;
    }
    m_mark = mark;
    const QSignalBlocker quiet(this);
    setValue(stepOf(value));
    setToolTip(tr("From %1 to %2").arg(m_least).arg(m_most));
    update();
}

void ValueSlider::paintEvent(QPaintEvent* event) {
    QSlider::paintEvent(event);
    if (!m_mark)
        return;
    const int x = handleWidth / 2 + (width() - handleWidth) * stepOf(*m_mark) / steps;
    QPainter(this).fillRect(x - 1, height() / 2 - 8, 2, 16, colours().running);
}

// A wheel that was meant for the panel must not change the run.
void ValueSlider::wheelEvent(QWheelEvent* event) {
    event->ignore();
}

} // namespace nerve::ui
