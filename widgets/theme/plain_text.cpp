#include "widgets/theme/plain_text.h"

#include <QLabel>
#include <QMessageBox>
#include <QStyle>

#include <cmath>

namespace nerve::ui {

QString shortNumber(double value) {
    const double size = std::abs(value);
    if (size >= 1e5 || (size > 0 && size < 1e-4))
        return QString::number(value, 'g', 2);
    if (size >= 100 || value == std::round(value))
        return QString::number(value, 'f', 0);
    return QString::number(value, 'f', size >= 10 ? 1 : size >= 0.1 ? 2 : 4);
}

QString plainToolTip(const QString& text) {
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QString plainCaption(QString text) {
    return text.replace('&', "&&").replace('\n', ' ');
}

QLabel* plainLabel(const QString& text, const char* tone, QWidget* parent) {
    auto* label = new QLabel(parent);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    label->setIndent(0);
    label->setProperty("tone", QString::fromLatin1(tone));
    return label;
}

void setTone(QWidget& widget, const char* tone) {
    const QString name = QString::fromLatin1(tone);
    if (widget.property("tone").toString() == name)
        return;
    widget.setProperty("tone", name);
    widget.style()->unpolish(&widget);
    widget.style()->polish(&widget);
}

void nameWidget(QWidget& widget, const QString& objectName, const QString& accessibleName) {
    widget.setObjectName(objectName);
    widget.setAccessibleName(accessibleName);
}

void showFailure(QWidget* parent, const QString& what, const QString& why) {
    constexpr int linesShown = 8;
    QMessageBox box(parent);
    box.setObjectName("failureBox");
    box.setWindowTitle("Nerve");
    box.setIcon(QMessageBox::Warning);
    box.setTextFormat(Qt::PlainText);
    box.setText(what + "\n\n" + why.section('\n', 0, linesShown - 1));
    if (why.count('\n') >= linesShown)
        box.setDetailedText(why);
    box.exec();
}

} // namespace nerve::ui
