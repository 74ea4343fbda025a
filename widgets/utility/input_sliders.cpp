#include "widgets/utility/input_sliders.h"

#include "core/base/text.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>
#include <QWheelEvent>

#include <algorithm>

namespace nerve::ui {
namespace {

constexpr int sliderSteps = 100;
constexpr int captionWidth = 132;

// Keeps the wheel for scrolling the list.
class InputSlider : public QSlider {
public:
    InputSlider() : QSlider(Qt::Horizontal) {}

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

QString fieldText(std::optional<double> value) {
    return value ? QString::number(*value, 'g', 6) : QString();
}

} // namespace

InputSliders::InputSliders() {
    nameWidget(*this, "previewInputs", tr("Inputs"));
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    setMinimumHeight(24);
}

void InputSliders::present(std::vector<Entry> entries) {
    const bool isSame =
        widget() && std::equal(entries.begin(), entries.end(), m_entries.begin(), m_entries.end(),
                               [](const Entry& a, const Entry& b) {
                                   return a.name == b.name && a.group == b.group && a.isBool == b.isBool;
                               });
    m_entries = std::move(entries);
    if (!isSame)
        rebuild();
    for (std::size_t i = 0; i < m_entries.size(); ++i) {
        const Entry& entry = m_entries[i];
        const Controls& controls = m_controls[i];
        if (controls.box) {
            controls.box->setChecked(entry.value.value_or(0) != 0);
            continue;
        }
        const QSignalBlocker quiet(controls.slider);
        const double share = (entry.value.value_or(entry.least) - entry.least) / (entry.most - entry.least);
        controls.slider->setValue(share > 0 ? qRound(std::min(share, 1.0) * sliderSteps) : 0);
        controls.slider->setToolTip(tr("From %1 to %2. Type a value beyond that to go further.")
                                        .arg(shortNumber(entry.least), shortNumber(entry.most)));
        controls.field->setText(fieldText(entry.value));
        controls.field->setCursorPosition(0);
    }
}

InputSliders::Controls InputSliders::makeControls(int input) {
    const QString& name = m_entries[input].name;
    if (m_entries[input].isBool) {
        auto* box = new QCheckBox;
        nameWidget(*box, "input:" + name, name);
        connect(box, &QCheckBox::clicked, this, [this, input](bool on) { emit entered(input, on ? 1 : 0); });
        return {.box = box};
    }
    auto* slider = new InputSlider;
    nameWidget(*slider, "input:" + name, name);
    slider->setRange(0, sliderSteps);
    connect(slider, &QSlider::valueChanged, this, [this, input](int step) {
        const Entry& entry = m_entries[input];
        emit entered(input, fieldText(entry.least + (entry.most - entry.least) * step / sliderSteps).toDouble());
    });
    auto* field = new QLineEdit;
    nameWidget(*field, "value:" + name, tr("Value of %1").arg(name));
    field->setFont(textFont(12));
    field->setStyleSheet("QLineEdit { padding: 1px 3px; }");
    field->setFixedWidth(52);
    field->setPlaceholderText(tr("none"));
    connect(field, &QLineEdit::editingFinished, this, [this, input, field] {
        if (!field->isModified())
            return;
        const QString text = field->text().trimmed().replace(',', '.');
        const std::optional<double> value = parseNumber(text.toStdString());
        emit entered(input, value || text.isEmpty() || text == "none" ? value : m_entries[input].value);
    });
    return {slider, field};
}

void InputSliders::rebuild() {
    // A field that loses the focus with its form would report to an input that may be gone.
    for (const Controls& controls : std::exchange(m_controls, {}))
        if (controls.field)
            controls.field->disconnect(this);
    auto* form = new QWidget;
    auto* grid = new QGridLayout(form);
    grid->setContentsMargins(0, 0, 4, 0);
    grid->setHorizontalSpacing(6);
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(1, 1);
    int row = 0;
    if (m_entries.empty())
        grid->addWidget(
            plainLabel(tr("No consideration reads anything yet. Add a curve, and give it an input."), "muted"), row++,
            0, 1, 3);
    for (int i = 0; i < std::ssize(m_entries); ++i) {
        const Entry& entry = m_entries[i];
        if (!entry.group.isEmpty() && (i == 0 || entry.group != m_entries[i - 1].group))
            grid->addWidget(plainLabel(entry.group, "muted"), row++, 0, 1, 3);
        QLabel* caption =
            plainLabel(QFontMetrics(textFont(12)).elidedText(entry.caption, Qt::ElideMiddle, captionWidth), "");
        caption->setFont(textFont(12));
        caption->setWordWrap(false);
        caption->setMinimumWidth(0);
        caption->setToolTip(plainToolTip(entry.name));
        grid->addWidget(caption, row, 0);
        const Controls& controls = m_controls.emplace_back(makeControls(i));
        grid->addWidget(controls.box ? static_cast<QWidget*>(controls.box) : controls.slider, row, 1);
        if (controls.field)
            grid->addWidget(controls.field, row, 2);
        ++row;
    }
    grid->setRowStretch(row, 1);
    setWidget(form);
}

} // namespace nerve::ui
