#include "widgets/inspector/row_widget.h"

#include "widgets/inspector/text_field.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QSlider>
#include <QWheelEvent>

#include <cmath>

namespace nerve::ui {
namespace {

constexpr int sliderSteps = 200;

// Ranges such as 0 to 100 around a value of 0.75 are usual, so a wide range gives its low end more of the travel.
double taper(const Row& row) {
    return row.least >= 0 && row.most - row.least > 10 ? 3 : 1;
}

// Keeps the wheel for scrolling the inspector, so that it changes no value on the way.
template <class Widget>
class Wheelless : public Widget {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

const char* titleTone(Row::Kind kind) {
    return kind == Row::Kind::title ? "title" : kind == Row::Kind::heading ? "heading" : "muted";
}

} // namespace

RowWidget::RowWidget(Workspace& workspace, Row row)
    : m_workspace(workspace), m_row(std::move(row)), m_title(plainLabel({}, titleTone(m_row.kind), this)),
      m_message(plainLabel({}, "error", this)) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(3);
    column->addWidget(m_title);
    m_editor = makeEditor();
    if (m_editor) {
        m_editor->setObjectName("field:" + toQt(m_row.key));
        m_editor->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        column->addWidget(m_editor);
    }
    m_message->setObjectName("message:" + toQt(m_row.key));
    column->addWidget(m_message);
    present(m_row);
}

QWidget* RowWidget::makeEditor() {
    const auto enterOnce = [this](const QString& value) {
        enter(value);
        emit finished();
    };
    switch (m_row.kind) {
    case Row::Kind::text:
    case Row::Kind::code:
        m_field = new TextField;
        m_field->setFont(m_row.kind == Row::Kind::code ? codeFont(12) : textFont(13));
        connect(m_field, &TextField::edited, this, &RowWidget::enter);
        connect(m_field, &TextField::finished, this, [this] {
            present(m_row);
            emit finished();
        });
        return m_field;
    case Row::Kind::option:
        m_options = new Wheelless<QComboBox>;
        connect(m_options, &QComboBox::activated, this,
                [this, enterOnce](int index) { enterOnce(m_options->itemData(index).toString()); });
        return m_options;
    case Row::Kind::toggle:
        m_button = new QCheckBox;
        connect(m_button, &QAbstractButton::clicked, this, [enterOnce](bool on) { enterOnce(on ? "true" : ""); });
        return m_button;
    case Row::Kind::link:
        m_button = new QPushButton;
        m_button->setProperty("tone", "link");
        m_button->setCursor(Qt::PointingHandCursor);
        connect(m_button, &QAbstractButton::clicked, this, [enterOnce] { enterOnce({}); });
        return m_button;
    case Row::Kind::slider:
        m_slider = new Wheelless<QSlider>;
        m_slider->setOrientation(Qt::Horizontal);
        m_slider->setRange(0, sliderSteps);
        connect(m_slider, &QSlider::valueChanged, this, [this](int step) {
            const double share = std::pow(static_cast<double>(step) / sliderSteps, taper(m_row));
            const double rounded = QString::number(m_row.least + share * (m_row.most - m_row.least), 'g', 2).toDouble();
            enter(QString::number(std::clamp(rounded, m_row.least, m_row.most), 'g', 15));
        });
        connect(m_slider, &QSlider::sliderReleased, this, &RowWidget::finished);
        return m_slider;
    case Row::Kind::view:
        return m_row.makeView();
    default:
        return nullptr;
    }
}

void RowWidget::present(Row row) {
    m_row = std::move(row);
    // A zero-width space lets a long name wrap at its underscores.
    m_title->setText(m_row.kind == Row::Kind::title ? QString(m_row.title).replace('_', QStringLiteral("_\u200b"))
                                                    : m_row.title);
    m_title->setVisible(!m_row.title.isEmpty() && !m_button && !m_slider);
    setToolTip(plainToolTip(m_row.help));
    if (m_editor) {
        m_editor->setAccessibleName(m_row.title);
        m_editor->setAccessibleDescription(m_row.help);
    }
    if (!m_entering) {
        m_refusal.clear();
        showValue();
    }
    showMessages();
}

void RowWidget::showValue() {
    if (m_field) {
        m_field->showText(m_row.value);
        if (m_row.kind == Row::Kind::code && m_row.place)
            m_field->standAt(m_workspace, *m_row.place);
        m_field->setPlaceholderText(m_row.placeholder);
    } else if (m_options) {
        m_options->clear();
        if (!m_row.options.contains(m_row.value))
            m_options->addItem(m_row.value.isEmpty() ? m_row.placeholder : m_row.value, m_row.value);
        for (int i = 0; i < m_row.options.size(); ++i) {
            const QString& option = m_row.options.at(i);
            m_options->addItem(option.isEmpty() ? m_row.placeholder : m_row.captions.value(i, option), option);
        }
        m_options->setCurrentIndex(std::max(0, static_cast<int>(m_row.options.indexOf(m_row.value))));
    } else if (m_button) {
        m_button->setText(plainCaption(m_row.title));
        m_button->setChecked(!m_row.value.isEmpty());
    } else if (m_slider) {
        const QSignalBlocker quiet(m_slider);
        const double share = std::clamp((m_row.value.toDouble() - m_row.least) / (m_row.most - m_row.least), 0.0, 1.0);
        m_slider->setValue(qRound(std::pow(share, 1 / taper(m_row)) * sliderSteps));
    }
}

void RowWidget::showMessages() {
    std::vector<Diagnostic> problems = m_row.problems;
    if (!m_refusal.isEmpty())
        problems = {{Severity::error, m_refusal.toStdString()}};
    QStringList lines;
    bool hasError = false;
    for (const Diagnostic& problem : problems) {
        hasError = hasError || problem.severity == Severity::error;
        const int column = problem.place.column;
        lines << (column > 0 && m_field ? tr("Column %1: ").arg(column) : QString()) + toQt(problem.message);
    }
    if (!m_row.caution.isEmpty())
        lines << m_row.caution;
    m_message->setText(lines.join('\n'));
    m_message->setVisible(!lines.isEmpty());
    setTone(*m_message, hasError ? "error" : "warning");
    if (m_field)
        m_field->showProblems(problems);
}

void RowWidget::enter(const QString& value) {
    // Applying it replaces m_row, and with it the function that is running.
    const auto apply = m_row.apply;
    m_entering = true;
    m_refusal = apply(QString(value));
    m_entering = false;
    showMessages();
}

void RowWidget::focusAt(int column) {
    if (m_editor)
        m_editor->setFocus();
    if (m_field && column > 0)
        m_field->goToColumn(column);
    else if (m_field)
        m_field->selectAll();
}

} // namespace nerve::ui
