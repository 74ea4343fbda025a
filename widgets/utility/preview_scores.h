// The figures that the preview of a reasoner shows, for the cards on the canvas.
#pragma once

#include "core/debug/frame.h"

#include <QObject>

#include <map>

namespace nerve::ui {

class Workspace;

class PreviewScores : public QObject {
    Q_OBJECT
public:
    using Values = std::map<std::string, debug::Reading, std::less<>>;
    // By a node's id and the name of its setting.
    using Settings = std::map<std::pair<std::string, std::string>, std::optional<double>>;

    static PreviewScores& of(Workspace& workspace);

    // A mind that has nothing but `scores`. Null unless a reasoner of that graph is being previewed.
    const debug::Mind* mind(const std::string& graph) const;
    // The value of an input, or of a consideration's whole setting, by its text as written. Null if it has none,
    // or differs from choice to choice.
    const debug::Reading* valueOf(const std::string& graph, std::string_view expression) const;
    // Null unless it is previewed; empty if it is absent.
    const std::optional<double>* settingOf(const std::string& graph, const std::string& node,
                                           const std::string& setting) const;

    // No scores end the preview.
    void publish(std::vector<debug::Score> scores, Values values, Settings settings);

signals:
    void changed();
    // The user asks to see the preview.
    void wanted();

private:
    explicit PreviewScores(QObject* parent) : QObject(parent) {}

    debug::Mind m_mind;
    Values m_values;
    Settings m_settings;
};

} // namespace nerve::ui
