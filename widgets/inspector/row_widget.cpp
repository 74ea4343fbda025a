#include "widgets/inspector/row_widget.h"

#include "widgets/inspector/text_field.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QSlider>
#include <QStylePainter>
#include <QToolButton>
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

// A caption that does not fit ends in dots; the tool tip has all of it.
template <class Button, QStyle::ControlElement element, int margin>
class Eliding : public Button {
protected:
    void paintEvent(QPaintEvent*) override {
        QStyleOptionButton option;
        this->initStyleOption(&option);
        const int room = this->width() - margin - (option.icon.isNull() ? 0 : option.iconSize.width() + 4);
        option.text = option.fontMetrics.elidedText(option.text, Qt::ElideRight, room, Qt::TextShowMnemonic);
        QStylePainter(this).drawControl(element, option);
    }
};

class Chooser : public Wheelless<QComboBox> {
public:
    void showPopup() override {
        view()->setMinimumWidth(std::min(view()->sizeHintForColumn(0) + 24, 480));
        QComboBox::showPopup();
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QStyleOptionComboBox option;
        initStyleOption(&option);
        const QRect room = style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this);
        QStylePainter painter(this);
        painter.drawComplexControl(QStyle::CC_ComboBox, option);
        // As a text field's placeholder is.
        painter.setPen(currentData().toString().isEmpty() ? colours().muted : colours().text);
        painter.drawText(room, Qt::AlignVCenter, fontMetrics().elidedText(currentText(), Qt::ElideRight, room.width()));
    }
};

const char* titleTone(Row::Kind kind) {
    return kind == Row::Kind::title ? "title" : kind == Row::Kind::heading ? "heading" : "muted";
}

} // namespace

RowWidget::RowWidget(Workspace& workspace, Row row, std::vector<Row> tools)
    : m_workspace(workspace), m_row(std::move(row)), m_line(new QHBoxLayout),
      m_title(plainLabel({}, titleTone(m_row.kind), this)), m_message(plainLabel({}, "error", this)) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(3);
    column->addLayout(m_line);
    m_line->setSpacing(2);
    m_line->addWidget(m_title, 2);
    m_editor = makeEditor();
    if (m_editor) {
        m_editor->setObjectName("field:" + toQt(m_row.key));
        m_editor->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        if (m_button || m_row.label != Row::Label::above) {
            m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
            m_line->addWidget(m_editor, 3);
        } else {
            column->addWidget(m_editor);
        }
    }
    m_message->setObjectName("message:" + toQt(m_row.key));
    column->addWidget(m_message);
    present(m_row, std::move(tools));
}

QWidgetList RowWidget::controls() const {
    QWidgetList all(m_toolButtons.begin(), m_toolButtons.end());
    if (m_editor)
        all.prepend(m_editor);
    return all;
}

bool RowWidget::canShow(const Row& row) const {
    return row.kind == m_row.kind && row.key == m_row.key && row.label == m_row.label;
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
        connect(m_field, &TextField::edited, this, [this](const QString& text) {
            if (m_row.waitsForEnter)
                m_isWaiting = text != m_row.value;
            else
                enter(text);
        });
        connect(m_field, &TextField::finished, this, &RowWidget::finishText);
        return m_field;
    case Row::Kind::option:
        m_options = new Chooser;
        m_options->setMaxVisibleItems(20);
        connect(m_options, &QComboBox::activated, this,
                [this, enterOnce](int index) { enterOnce(m_options->itemData(index).toString()); });
        return m_options;
    case Row::Kind::toggle:
        m_button = new Eliding<QCheckBox, QStyle::CE_CheckBox, 22>;
        connect(m_button, &QAbstractButton::clicked, this, [enterOnce](bool on) { enterOnce(on ? "true" : ""); });
        return m_button;
    case Row::Kind::link:
        m_button = new Eliding<QPushButton, QStyle::CE_PushButton, 4>;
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

void RowWidget::present(Row row, std::vector<Row> tools) {
    m_isWaiting = m_isWaiting && row.value == m_row.value;
    m_row = std::move(row);
    m_tools = std::move(tools);
    // A zero-width space lets a long name wrap at its underscores.
    const bool wraps = m_row.kind == Row::Kind::title || m_row.label == Row::Label::beside;
    m_title->setText(wraps ? QString(m_row.title).replace('_', QStringLiteral("_\u200b")) : m_row.title);
    m_title->setVisible(!m_row.title.isEmpty() && !m_button && !m_slider && m_row.label != Row::Label::hidden);
    const bool mayBeCut = m_button || m_row.label != Row::Label::above;
    setToolTip(plainToolTip(mayBeCut ? (m_row.title + '\n' + m_row.help).trimmed() : m_row.help));
    if (m_editor) {
        m_editor->setAccessibleName(m_row.title);
        m_editor->setAccessibleDescription(m_row.help);
    }
    if (!m_entering && !m_isWaiting) {
        m_refusal.clear();
        showValue();
    }
    showTools();
    showMessages();
}

void RowWidget::showTools() {
    while (m_toolButtons.size() > m_tools.size()) {
        m_toolButtons.back()->setObjectName(QString());
        m_toolButtons.back()->hide();
        m_toolButtons.back()->deleteLater();
        m_toolButtons.pop_back();
    }
    for (std::size_t i = 0; i < m_tools.size(); ++i) {
        if (i == m_toolButtons.size()) {
            auto* added = m_toolButtons.emplace_back(new QToolButton(this));
            added->setProperty("tone", "tool");
            added->setFocusPolicy(Qt::StrongFocus);
            added->setIconSize({14, 14});
            connect(added, &QToolButton::clicked, this, [this, i] {
                // A copy, as applying it replaces m_tools.
                if (const auto apply = i < m_tools.size() ? m_tools[i].apply : nullptr)
                    apply({});
                emit finished();
            });
            m_line->addWidget(added);
            added->show();
        }
        QToolButton& button = *m_toolButtons[i];
        const Row& tool = m_tools[i];
        if (const QString name = "field:" + toQt(tool.key); button.objectName() != name) {
            nameWidget(button, name, tool.title);
            button.setIcon(icon(tool.icon, &Colours::muted));
        }
        button.setToolTip(plainToolTip(tool.title));
        button.setEnabled(tool.isEnabled);
    }
}

void RowWidget::showOptions() {
    QStringList listed;
    if (!m_row.options.contains(m_row.value))
        listed << (m_row.value.isEmpty() ? m_row.placeholder : m_row.value) << m_row.value;
    for (int i = 0; i < m_row.options.size(); ++i) {
        const QString& option = m_row.options.at(i);
        listed << (option.isEmpty() ? m_row.placeholder : m_row.captions.value(i, option)) << option;
    }
    if (listed != m_listed) {
        m_listed = listed;
        m_options->clear();
        for (int i = 0; i < listed.size(); i += 2)
            m_options->addItem(listed.at(i), listed.at(i + 1));
    }
    m_options->setCurrentIndex(std::max(0, static_cast<int>(m_row.options.indexOf(m_row.value))));
}

void RowWidget::showValue() {
    if (m_field) {
        m_field->showText(m_row.value);
        if (m_row.kind == Row::Kind::code && m_row.place)
            m_field->standAt(m_workspace, *m_row.place);
        m_field->setPlaceholderText(m_row.placeholder);
    } else if (m_options) {
        showOptions();
    } else if (m_button) {
        m_button->setText(plainCaption(m_row.title));
        if (m_button->icon().isNull() != m_row.icon.isEmpty())
            m_button->setIcon(m_row.icon.isEmpty() ? QIcon() : icon(m_row.icon, &Colours::accent));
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
    // What was chosen need not be what the row now holds, as with a list that adds an entry.
    if (m_options || m_button)
        showValue();
    showMessages();
}

void RowWidget::finishText() {
    if (std::exchange(m_isWaiting, false)) {
        emit committing(true);
        enter(m_field->text());
        const QString refusal = m_refusal;
        // A refused text stays to be mended, unless the user has left.
        m_isWaiting = !refusal.isEmpty() && m_field->hasFocus();
        emit committing(false);
        m_refusal = refusal;
        showMessages();
    } else {
        present(m_row, m_tools);
    }
    emit finished();
}

std::function<void()> RowWidget::takeWaiting() {
    if (!std::exchange(m_isWaiting, false))
        return {};
    return [apply = m_row.apply, text = m_field->text()] { apply(text); };
}

// Saving or running must not leave out a name that stands typed in its field.
bool RowWidget::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && m_isWaiting) {
        const auto* key = static_cast<const QKeyEvent*>(event);
        const bool runs = key->key() >= Qt::Key_F5 && key->key() <= Qt::Key_F11;
        const bool writes =
            key->modifiers().testFlag(Qt::ControlModifier) && (key->key() == Qt::Key_S || key->key() == Qt::Key_E);
        if (runs || writes)
            finishText();
    }
    return QWidget::event(event);
}

void RowWidget::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && std::exchange(m_isWaiting, false))
        present(m_row, m_tools);
    else
        QWidget::keyPressEvent(event);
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
