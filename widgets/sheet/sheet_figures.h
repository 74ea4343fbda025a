// The figures that the sheet shows for an assessment: the playhead's, or those of a pasted table.
#pragma once

#include "core/preview/pasted_table.h"

#include <QObject>

#include <map>

namespace nerve::ui {

class Workspace;

class SheetFigures : public QObject {
    Q_OBJECT
public:
    explicit SheetFigures(Workspace& workspace, QObject* parent);

    // Empty while the sheet is out of sight. Otherwise an edit that drops the run brings it back to the same tick.
    void follow(const std::string& assessment);

    bool hasPasted() const { return m_pasted.contains(m_assessment); }
    bool usesPasted() const { return hasPasted() && m_pasted.at(m_assessment).isUsed; }
    void usePasted(bool use);
    // A table that cannot be read changes nothing but the status.
    void paste(const std::string& text);

    // From the playhead, only its table is filled.
    const preview::PastedResult& result() const { return m_result; }
    // They are the last that could be computed.
    bool areStale() const { return m_stale; }
    // Where they come from, or what to do to get some.
    const QString& status() const { return m_status; }
    const char* tone() const { return m_tone; }

signals:
    void changed();

private:
    struct Pasted {
        std::string text;
        bool isUsed = true;
    };

    void refresh();
    void readPlayhead();
    void take(Checked<preview::PastedResult> computed);
    void say(const char* tone, const QString& status);
    void resumeRun();

    Workspace& m_workspace;
    std::string m_assessment;
    std::map<std::string, Pasted> m_pasted; // by assessment
    preview::PastedResult m_result;
    bool m_stale = false;
    QString m_status;
    const char* m_tone = "muted";
    int m_tick = 0;          // where the playhead last stood
    bool m_resuming = false; // the run is on its way back to that tick
};

} // namespace nerve::ui
