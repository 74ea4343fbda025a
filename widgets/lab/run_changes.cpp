#include "widgets/lab/run_changes.h"

#include "core/base/text.h"
#include "core/lab/command_words.h"
#include "widgets/theme/plain_text.h"

#include <QObject>
#include <QRegularExpression>

namespace nerve::ui {

QStringList changesOf(const sim::RunSetup& setup) {
    QStringList lines;
    for (const std::string& change : lab::changesInWords(setup, "preset {} = {}", "off {}"))
        lines << toQt(change);
    if (setup.ticks)
        lines << "ticks " + QString::number(*setup.ticks);
    return lines;
}

Checked<sim::RunSetup> withChanges(sim::RunSetup setup, const QStringList& lines) {
    static const QRegularExpression assignment(R"(^(preset\s+)?([^=\s][^=]*?)\s*=\s*(\S.*)$)");
    static const QRegularExpression switchedOff(R"(^off\s+(\S.*)$)");
    static const QRegularExpression limit(R"(^ticks\s+([1-9]\d{0,5})$)");
    for (const QString& line : lines) {
        if (const QRegularExpressionMatch set = assignment.match(line); set.hasMatch()) {
            std::vector<sim::Override>& list = set.captured(1).isEmpty() ? setup.overrides : setup.presets;
            const std::string name = set.captured(2).toStdString();
            if (findNamed(list, name))
                return Checked<sim::RunSetup>::failure(
                    {}, QObject::tr("%1 is given twice").arg(toQt(quote(name))).toStdString());
            list.push_back({name, set.captured(3).toStdString()});
        } else if (const QRegularExpressionMatch off = switchedOff.match(line); off.hasMatch()) {
            setup.off.push_back(off.captured(1).toStdString());
        } else if (const QRegularExpressionMatch ticks = limit.match(line); ticks.hasMatch()) {
            setup.ticks = ticks.captured(1).toInt();
        } else {
            return Checked<sim::RunSetup>::failure(
                {}, QObject::tr("%1 is none of: NAME = VALUE, preset ASSESSMENT = PRESET, off NODE, ticks NUMBER")
                        .arg(toQt(quote(line.toStdString())))
                        .toStdString());
        }
    }
    return {std::move(setup)};
}

} // namespace nerve::ui
