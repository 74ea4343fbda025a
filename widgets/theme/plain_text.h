// Shows users' text as it is. Left alone, Qt would take a name such as "<b>" for markup and "&" for a shortcut.
#pragma once

#include <QString>

#include <string_view>

class QLabel;
class QWidget;

namespace nerve::ui {

inline QString toQt(std::string_view utf8) {
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

// Three significant digits or so, for tables and score bars.
QString shortNumber(double value);

QString plainToolTip(const QString& text);
// For a button, a tab or a menu entry.
QString plainCaption(QString text);
// A label that wraps, and never makes its panel wider. The tones are those of style.qss.
QLabel* plainLabel(const QString& text, const char* tone, QWidget* parent = nullptr);
void setTone(QWidget& widget, const char* tone);
void nameWidget(QWidget& widget, const QString& objectName, const QString& accessibleName);

// A modal message that something could not be done. Only the first lines of a long reason are shown at once.
void showFailure(QWidget* parent, const QString& what, const QString& why);

} // namespace nerve::ui
