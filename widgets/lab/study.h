// What all studies share: a form and a Run button on the left, and on the right progress and then the results.
#pragma once

#include "widgets/lab/background_job.h"
#include "widgets/lab/form_fields.h"
#include "widgets/lab/run_opener.h"

#include <QElapsedTimer>
#include <QWidget>

class QHBoxLayout;
class QLabel;
class QProgressBar;
class QPushButton;
class QScrollArea;
class QSpinBox;
class QStackedWidget;
class QVBoxLayout;

namespace nerve::ui {

class Study : public QWidget {
    Q_OBJECT
public:
    struct Words {
        QString title;
        QString purpose; // above the form
        QString run;     // on the button
        QString hint;    // in place of results
    };

    // Its widgets' object names start with `name`.
    Study(RunOpener& opener, const QString& name, const Words& words);

    bool isRunning() const { return m_job.isRunning(); }
    // Explains in the form why it cannot.
    void run();

protected:
    // Reads the form, and calls launch() if all is well.
    virtual void start() = 0;
    // Another project was opened, so the results and the form's names mean nothing.
    virtual void forget() = 0;
    // The project or the chosen scenario may be another. A hidden study hears of it when it is shown.
    virtual void followProject() {}
    // Whether it is running, or its results are outdated, may have changed.
    virtual void followState() {}
    // Whether an error at that place keeps it from running.
    virtual bool minds(const Place& place) const;

    Workspace& workspace() const { return m_opener.workspace(); }
    const std::string& scenario() const;
    std::function<void()> opening(RunLink link) const;

    template <class Field>
    Field* addField(Field* field) {
        addToForm(field);
        return field;
    }
    void addToForm(QWidget* widget);
    // A field of overrides, for withChanges().
    LinesField* addChanges(const QString& name, const QString& caption);
    // Side by side.
    std::pair<QSpinBox*, QSpinBox*> addSeeds(const QString& caption, int runs);
    QSpinBox* makeNumber(int least, int most, int value);
    // Beside the results' title.
    void addTool(QWidget* tool);
    QVBoxLayout& results() const { return *m_results; }

    // Below the button.
    void refuse(const QString& why);
    void launch(BackgroundJob::Work work);
    void setProgress(std::uint64_t done, std::uint64_t total);
    // The results show in place of the hint. They are of that scenario, or with none of all.
    void setSubject(const Project& project, const std::string& scenario);
    void setTitle(const QString& title);
    void showResults(bool shown);
    bool isOutdated() const { return m_isOutdated; }
    // In place of the usual words, until the project changes again.
    void setNotice(const QString& notice);

    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeForm();
    QWidget* makeResults();
    void refresh();
    void refreshState();
    void finish();

    RunOpener& m_opener;
    Words m_words;
    QScrollArea* m_scroll = nullptr;
    QVBoxLayout* m_form = nullptr;
    QPushButton* m_run = nullptr;
    QLabel* m_refusal = nullptr;
    QStackedWidget* m_pages = nullptr;
    QLabel* m_hint = nullptr;
    QLabel* m_title = nullptr;
    QHBoxLayout* m_tools = nullptr;
    QProgressBar* m_progress = nullptr;
    QLabel* m_status = nullptr;
    QLabel* m_notice = nullptr;
    QVBoxLayout* m_results = nullptr;

    std::optional<Project> m_essence; // of the project that the results are of
    std::string m_scenario;
    bool m_isOutdated = false;
    int m_noticeRevision = -1;
    std::optional<std::uint64_t> m_done; // none until the work has told of any
    QString m_lastStatus;                // of the results that show until then
    QElapsedTimer m_clock;
    BackgroundJob m_job;
};

} // namespace nerve::ui
