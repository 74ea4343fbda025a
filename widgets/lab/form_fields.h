// The fields of a study's form, each with a place below it for what is wrong with it.
#pragma once

#include "core/base/diagnostic.h"

#include <QWidget>

#include <functional>

class QHBoxLayout;
class QLabel;
class QMenu;
class QPlainTextEdit;

namespace nerve::ui {

// The first few errors, or warnings, as sentences on lines of their own.
QString sentencesOf(const Diagnostics& diagnostics, Severity severity = Severity::error);

class FormField : public QWidget {
    Q_OBJECT
public:
    // It names the editor; its message is "NAME:problem".
    FormField(const QString& name, const QString& caption, QWidget* editor);

    // An empty one takes the last away.
    void complain(const QString& problem);
    // Complains unless there is a value.
    template <class T>
    bool accepts(const Checked<T>& read) {
        complain(read ? QString() : sentencesOf(read.diagnostics));
        return read.value.has_value();
    }

protected:
    QWidget* editor() const { return m_editor; }
    QHBoxLayout& captionRow() const { return *m_captionRow; }

private:
    QWidget* m_editor;
    QHBoxLayout* m_captionRow;
    QLabel* m_problem;
};

// A list with an entry on each line, and a menu of lines to start from.
class LinesField : public FormField {
    Q_OBJECT
public:
    struct Offer {
        QString group; // a submenu; empty for none
        QString line;
        QString help;
    };
    using Offers = QList<Offer>;

    LinesField(const QString& name, const QString& caption, const QString& example, std::function<Offers()> offers);

    // Trimmed, and without the empty ones.
    QStringList lines() const;
    // Adds what each line parses to. At the first that does not, it complains and gives false.
    template <class T, class Parse>
    bool readInto(std::vector<T>& list, Parse parse) {
        for (const QString& line : lines()) {
            const Checked<T> read = parse(line.toStdString());
            if (!accepts(read))
                return false;
            list.push_back(*read);
        }
        return true;
    }
    void clear();

private:
    QPlainTextEdit& text() const;
    void fill(QMenu& menu, const Offers& offers);
    void append(const QString& line);
};

} // namespace nerve::ui
