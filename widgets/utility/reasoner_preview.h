// Tries the selected reasoner on inputs that the user sets.
#pragma once

#include "widgets/theme/panel.h"

#include <map>
#include <memory>
#include <optional>

class QComboBox;

namespace nerve::debug {
struct Score;
}

namespace nerve::preview {
class ReasonerBench;
class ReasonerModel;
struct Axis;
} // namespace nerve::preview

namespace nerve::ui {

class InputSliders;
class ScoreChart;
class ScoreList;
class Workspace;

// It works, and tells PreviewScores, only while it shows.
class ReasonerPreview : public HintedPanel {
    Q_OBJECT
public:
    explicit ReasonerPreview(Workspace& workspace);
    ~ReasonerPreview() override;

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    enum View { scoresView, plotView, mapView };

    // What the user did to an input. It outlasts edits, and is never saved.
    struct Setting {
        std::optional<double> value;
        double lowest = 0; // so far, which the slider's range keeps taking in
        double highest = 0;
    };

    QWidget* makeInputSide();
    QWidget* makeResultSide();
    void makeRoom();
    // Each of these three ends with the next.
    void rebuild();
    void compile();
    void refresh();
    void stop(const QString& hint);
    void fillLists();
    void showView(const std::vector<std::optional<double>>& values);
    void publish(const std::vector<debug::Score>& scores, const std::vector<std::optional<double>>& values);

    std::string keyOf(int input) const;
    QString nameOf(int input) const;
    preview::Axis axisOf(int input) const;
    void set(int input, std::optional<double> value);
    void takePlayhead();

    Workspace& m_workspace;
    InputSliders* m_sliders;
    QComboBox* m_running;
    QTabBar* m_views;
    QComboBox* m_xInput;
    QComboBox* m_yInput;
    QLabel* m_verdict;
    QStackedWidget* m_results;
    ScoreList* m_list;
    ScoreChart* m_chart;
    QLabel* m_noChart;
    QAction* m_takePlayhead;
    QAction* m_reset;

    std::unique_ptr<preview::ReasonerModel> m_model;
    std::shared_ptr<const preview::ReasonerBench> m_bench; // null while a hint shows
    std::map<std::string, Setting> m_settings;             // by keyOf()
    QString m_remark;                                      // follows the verdict until an input is set
};

} // namespace nerve::ui
