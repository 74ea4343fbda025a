#include "widgets/utility/reasoner_preview.h"

#include "core/base/text.h"
#include "core/debug/probe.h"
#include "core/preview/mind_values.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/graph_structure.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/plain_text.h"
#include "widgets/utility/input_sliders.h"
#include "widgets/utility/preview_scores.h"
#include "widgets/utility/score_chart.h"
#include "widgets/utility/score_list.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QHideEvent>
#include <QLabel>
#include <QMainWindow>
#include <QSplitter>
#include <QTabBar>
#include <QToolButton>

namespace nerve::ui {
namespace {

constexpr const char* parameterKey = "parameter ";

QComboBox* makeChooser(const QString& name, const QString& title) {
    auto* chooser = new QComboBox;
    nameWidget(*chooser, name, title);
    chooser->setToolTip(title);
    chooser->setFont(textFont(12));
    chooser->setStyleSheet("QComboBox { padding: 1px 6px; }");
    chooser->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    chooser->setFixedHeight(24);
    return chooser;
}

// Keeps the current entry by its key, or else takes the one at `first`.
void refill(QComboBox& chooser, const QStringList& texts, const QStringList& keys, int first) {
    const auto kept = static_cast<int>(keys.indexOf(chooser.currentData().toString()));
    chooser.clear();
    for (int i = 0; i < texts.size(); ++i)
        chooser.addItem(texts[i], keys[i]);
    chooser.setCurrentIndex(kept < 0 ? std::min(first, chooser.count() - 1) : kept);
}

preview::RowSource rowsOf(const preview::ReasonerModel& model, int choice) {
    return preview::rowSourceOf(choice < 0 ? "" : settingText(model.choices()[choice].node.settings["each"]));
}

} // namespace

ReasonerPreview::ReasonerPreview(Workspace& workspace) : HintedPanel("preview", tr("Preview")), m_workspace(workspace) {
    auto* sides = new QSplitter;
    sides->addWidget(makeInputSide());
    sides->addWidget(makeResultSide());
    sides->setChildrenCollapsible(false);
    sides->setStretchFactor(1, 1);
    sides->setSizes({250, 400});
    auto* frame = new QHBoxLayout(body());
    frame->setContentsMargins(10, 4, 8, 4);
    frame->addWidget(sides);

    const auto enter = [this](int input, std::optional<double> value) {
        set(input, value);
        m_remark.clear();
        refresh();
    };
    connect(m_sliders, &InputSliders::entered, this, enter);
    connect(m_chart, &ScoreChart::entered, this, enter);
    connect(m_list, &ScoreList::picked, this,
            [this](const std::string& node) { m_workspace.selection().select(nodePlace(m_model->graph(), node)); });
    connect(m_running, &QComboBox::activated, this, &ReasonerPreview::compile);
    connect(m_xInput, &QComboBox::activated, this, &ReasonerPreview::refresh);
    connect(m_yInput, &QComboBox::activated, this, &ReasonerPreview::refresh);
    connect(m_views, &QTabBar::currentChanged, this, &ReasonerPreview::refresh);
    connect(m_takePlayhead, &QAction::triggered, this, &ReasonerPreview::takePlayhead);
    connect(m_reset, &QAction::triggered, this, [this] {
        m_settings.clear();
        m_running->setCurrentIndex(0);
        rebuild();
    });

    connect(&workspace.document(), &Document::changed, this, [this](const Change& change) {
        // A parameter that was tried here would hide the value that it has just been given.
        std::erase_if(m_settings, [&](const auto& setting) {
            return change.kind == Change::Kind::project ||
                   (change.kind == Change::Kind::parameter && setting.first == parameterKey + change.item);
        });
        if (change.kind != Change::Kind::layout)
            rebuild();
    });
    connect(&workspace.selection(), &Selection::placeSelected, this, &ReasonerPreview::rebuild);
    connect(&workspace.selection(), &Selection::graphChanged, this, &ReasonerPreview::rebuild);
    connect(&workspace, &Workspace::mindChanged, this,
            [this] { m_takePlayhead->setEnabled(m_bench && m_workspace.mind()); });
    connect(&Theme::instance(), &Theme::changed, this, &ReasonerPreview::refresh);
    connect(&PreviewScores::of(workspace), &PreviewScores::wanted, this, [this] {
        raisePage(*this);
        makeRoom();
    });
}

ReasonerPreview::~ReasonerPreview() = default;

QWidget* ReasonerPreview::makeInputSide() {
    m_sliders = new InputSliders;
    m_running = makeChooser("previewRunning", tr("What the agent chose last time, which inertia and margins favour"));
    auto* tools = new QHBoxLayout;
    tools->setSpacing(4);
    tools->addWidget(m_running, 1);
    const auto addTool = [&](const char* name, const char* picture, const QString& text) {
        auto* action = new QAction(icon(picture), text, this);
        action->setObjectName(name);
        addAction(action);
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setFixedHeight(24);
        nameWidget(*button, action->objectName() + "Button", text);
        tools->addWidget(button);
        return action;
    };
    m_takePlayhead = addTool("previewPlayhead", "follow", tr("Take the preview's inputs from the playhead"));
    m_reset = addTool("previewReset", "restart", tr("Reset the preview's inputs"));
    auto* side = new QWidget;
    side->setMinimumWidth(220);
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins(0, 0, 4, 0);
    column->setSpacing(4);
    column->addLayout(tools);
    column->addWidget(m_sliders, 1);
    return side;
}

QWidget* ReasonerPreview::makeResultSide() {
    m_views = new QTabBar;
    nameWidget(*m_views, "previewTabs", tr("Scores, plot or map"));
    m_views->setDrawBase(false);
    m_views->setExpanding(false);
    m_views->setUsesScrollButtons(false);
    m_views->setFont(textFont(12));
    for (const QString& title : {tr("Scores"), tr("Plot"), tr("Map")})
        m_views->addTab(title);
    m_xInput = makeChooser("previewAcross", tr("The input that runs across"));
    m_yInput = makeChooser("previewUpwards", tr("The input that runs upwards"));
    auto* tools = new QHBoxLayout;
    tools->setSpacing(4);
    tools->addWidget(m_views);
    for (QComboBox* chooser : {m_xInput, m_yInput}) {
        chooser->setMaximumWidth(190);
        tools->addWidget(chooser, 100);
    }
    tools->addStretch(1);

    m_list = new ScoreList;
    m_chart = new ScoreChart;
    m_noChart = plainLabel({}, "muted");
    m_noChart->setAlignment(Qt::AlignCenter);
    m_results = new QStackedWidget;
    m_results->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    for (QWidget* page : std::initializer_list<QWidget*>{m_list, m_chart, m_noChart})
        m_results->addWidget(page);
    m_verdict = plainLabel({}, "");
    nameWidget(*m_verdict, "previewVerdict", tr("Verdict"));
    m_verdict->setFont(textFont(12, QFont::DemiBold));
    m_verdict->setIndent(8);
    auto* side = new QWidget;
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addLayout(tools);
    column->addWidget(m_results, 1);
    column->addWidget(m_verdict);
    return side;
}

void ReasonerPreview::showEvent(QShowEvent* event) {
    HintedPanel::showEvent(event);
    rebuild();
    QMetaObject::invokeMethod(this, &ReasonerPreview::makeRoom, Qt::QueuedConnection);
}

void ReasonerPreview::hideEvent(QHideEvent* event) {
    HintedPanel::hideEvent(event);
    // A window that closes hides its panels while it is taken apart.
    if (window()->isVisible() && !event->spontaneous())
        stop({});
}

// The dock may be only as high as a few problems need.
void ReasonerPreview::makeRoom() {
    constexpr int usableHeight = 240;
    auto* main = qobject_cast<QMainWindow*>(window());
    if (!main || !isVisible())
        return;
    for (QDockWidget* dock : main->findChildren<QDockWidget*>())
        if (dock->isAncestorOf(this) && dock->height() < usableHeight)
            main->resizeDocks({dock}, {usableHeight}, Qt::Vertical);
}

void ReasonerPreview::stop(const QString& hint) {
    m_bench.reset();
    m_takePlayhead->setEnabled(false);
    m_reset->setEnabled(false);
    setHint(hint);
    PreviewScores::of(m_workspace).publish({}, {}, {});
}

void ReasonerPreview::rebuild() {
    if (!isVisible())
        return;
    const Graph* graph = m_workspace.graph();
    // It stays with its reasoner while no node is selected.
    const std::string around = m_workspace.selection().node().value_or(m_model ? m_model->reasoner().id : "");
    const Node* reasoner = graph ? preview::reasonerAround(*graph, around) : nullptr;
    if (!reasoner)
        return stop(tr("Open a graph that has a reasoner. Here you can then set its inputs and see what it chooses."));
    m_model = std::make_unique<preview::ReasonerModel>(m_workspace.project(), *graph, *reasoner);
    if (m_model->choices().empty())
        return stop(tr("%1 has no choices yet. Select it, press Tab and add a Choice.").arg(nodeTitle(*reasoner)));
    m_remark.clear();
    fillLists();
    compile();
}

void ReasonerPreview::fillLists() {
    QStringList texts{tr("Previous choice: none")};
    QStringList keys{QString()};
    for (const preview::ReasonerModel::Choice& choice : m_model->choices()) {
        texts << tr("Previous choice: %1").arg(nodeTitle(choice.node));
        keys << toQt(m_model->graph() + "/" + choice.node.id);
    }
    refill(*m_running, texts, keys, 0);
    texts.clear();
    keys.clear();
    for (int i = 0; i < std::ssize(m_model->inputs()); ++i) {
        texts << nameOf(i);
        keys << toQt(keyOf(i));
    }
    refill(*m_xInput, texts, keys, 0);
    refill(*m_yInput, texts, keys, m_xInput->currentIndex() == 1 ? 0 : 1);
    if (m_yInput->count() > 1 && m_yInput->currentIndex() == m_xInput->currentIndex())
        m_yInput->setCurrentIndex(m_xInput->currentIndex() == 0 ? 1 : 0);
}

void ReasonerPreview::compile() {
    Checked<preview::ReasonerBench> bench = preview::ReasonerBench::create(*m_model, m_running->currentIndex() - 1);
    for (const Diagnostic& problem : bench.diagnostics.list()) {
        if (problem.severity != Severity::error)
            continue;
        const Node* node = m_workspace.graph()->find(problem.place.partId);
        return stop(tr("The preview waits for a mistake in %1 to be mended: %2")
                        .arg(nodeTitle(node ? *node : m_model->reasoner()), toQt(problem.message)));
    }
    m_bench = std::make_shared<const preview::ReasonerBench>(std::move(*bench));
    setHint({});
    refresh();
}

std::string ReasonerPreview::keyOf(int input) const {
    const preview::ReasonerInput& term = m_model->inputs()[input];
    if (term.isParameter)
        return parameterKey + term.text;
    return term.choice < 0 ? term.text
                           : m_model->graph() + "/" + m_model->choices()[term.choice].node.id + "/" + term.text;
}

QString ReasonerPreview::nameOf(int input) const {
    const preview::ReasonerInput& term = m_model->inputs()[input];
    return (term.choice < 0 ? QString() : nodeTitle(m_model->choices()[term.choice].node) + ": ") + toQt(term.text);
}

preview::Axis ReasonerPreview::axisOf(int input) const {
    const preview::ReasonerInput& term = m_model->inputs()[input];
    const auto found = m_settings.find(keyOf(input));
    const Setting reached = found == m_settings.end() ? Setting{{}, term.start, term.start} : found->second;
    return {input, std::min(term.least, reached.lowest), std::max(term.most, reached.highest), term.isBool};
}

void ReasonerPreview::set(int input, std::optional<double> value) {
    if (!m_bench)
        return;
    const double start = m_model->inputs()[input].start;
    Setting& setting = m_settings.try_emplace(keyOf(input), Setting{{}, start, start}).first->second;
    setting = {value, std::min(setting.lowest, value.value_or(start)),
               std::max(setting.highest, value.value_or(start))};
}

void ReasonerPreview::takePlayhead() {
    const debug::Mind* mind = m_workspace.mind();
    if (!mind || !m_bench)
        return;
    QStringList unknown;
    for (int i = 0; const preview::ReasonerInput& input : m_model->inputs()) {
        const debug::Score* score =
            input.choice < 0 ? nullptr
                             : preview::bestScoreOf(*mind, m_model->graph(), m_model->choices()[input.choice].node.id);
        if (const auto reading =
                preview::readingIn(*mind, input.text, rowsOf(*m_model, input.choice), score ? score->row : -1))
            set(i, reading->number);
        else
            unknown << nameOf(i);
        ++i;
    }
    m_remark =
        unknown.isEmpty()
            ? QString()
            : tr(" The playhead does not show %1.").arg(unknown.mid(0, 3).join(", ") + (unknown.size() > 3 ? "…" : ""));
    refresh();
}

void ReasonerPreview::refresh() {
    if (!m_bench)
        return;
    preview::InputValues values = m_model->startValues();
    std::vector<InputSliders::Entry> entries;
    for (int i = 0; const preview::ReasonerInput& input : m_model->inputs()) {
        if (const auto found = m_settings.find(keyOf(i)); found != m_settings.end())
            values[i] = found->second.value;
        const std::string row = rowsOf(*m_model, input.choice).name;
        const QString group = input.isParameter  ? tr("Parameters, as tried here")
                              : input.choice < 0 ? QString()
                                                 : tr("%1, for one %2")
                                                       .arg(nodeTitle(m_model->choices()[input.choice].node),
                                                            row.empty() ? tr("row") : toQt(row));
        const preview::Axis axis = axisOf(i);
        const std::size_t prefix = input.text.starts_with(row + ".") ? row.size() + 1 : 0;
        entries.push_back(
            {nameOf(i), group, toQt(input.text.substr(prefix)), input.isBool, axis.least, axis.most, values[i]});
        ++i;
    }
    m_sliders->present(std::move(entries));
    const std::vector<debug::Score> scores = m_bench->score(values);
    m_list->present(*m_model, scores);
    m_verdict->setText(ScoreList::verdict(*m_model, scores) + m_remark);
    m_takePlayhead->setEnabled(m_workspace.mind() != nullptr);
    m_reset->setEnabled(!m_settings.empty() || m_running->currentIndex() > 0);
    showView(values);
    publish(scores, values);
}

void ReasonerPreview::showView(const preview::InputValues& values) {
    const int view = m_views->currentIndex();
    const int x = m_xInput->currentIndex();
    const int y = view == mapView ? m_yInput->currentIndex() : -1;
    m_xInput->setVisible(view != scoresView && x >= 0);
    m_yInput->setVisible(y >= 0);
    if (view == scoresView)
        return m_results->setCurrentWidget(m_list);
    if (x < 0 || x == y) {
        m_noChart->setText(view == plotView    ? tr("A plot needs a consideration that reads an input.")
                           : values.size() < 2 ? tr("A map needs two inputs. Plot shows the scores against one.")
                                               : tr("Choose two different inputs above."));
        return m_results->setCurrentWidget(m_noChart);
    }
    ScoreChart::Subject subject{
        .bench = m_bench, .values = values, .x = axisOf(x), .y = y < 0 ? preview::Axis() : axisOf(y)};
    for (const preview::ReasonerModel::Choice& choice : m_model->choices()) {
        subject.choices << nodeTitle(choice.node);
        subject.nodeCount += 1 + static_cast<int>(choice.considerations.size());
    }
    m_chart->present(std::move(subject));
    m_results->setCurrentWidget(m_chart);
}

void ReasonerPreview::publish(const std::vector<debug::Score>& scores, const preview::InputValues& values) {
    PreviewScores::Values byText;
    PreviewScores::Settings bySetting;
    std::set<std::string> ambiguous;
    const auto note = [&](const std::string& text, std::optional<double> value, bool isBool) {
        const debug::Reading reading{!value        ? ""
                                     : !isBool     ? debug::displayNumber(*value)
                                     : *value != 0 ? "true"
                                                   : "false",
                                     value};
        if (byText.try_emplace(text, reading).first->second != reading)
            ambiguous.insert(text);
    };
    for (std::size_t i = 0; i < values.size(); ++i)
        note(m_model->inputs()[i].text, values[i], m_model->inputs()[i].isBool);
    for (int choice = 0; choice < std::ssize(m_model->choices()); ++choice) {
        for (const Node& node : m_model->choices()[choice].considerations) {
            for (const std::string& setting : preview::scoredSettings(node)) {
                const std::string text(trim(settingText(node.settings[setting])));
                note(text, bySetting[{node.id, setting}] = m_model->evaluate(text, choice, values), false);
            }
        }
    }
    std::erase_if(byText, [&](const auto& entry) { return ambiguous.contains(entry.first); });
    PreviewScores::of(m_workspace).publish(scores, std::move(byText), std::move(bySetting));
}

} // namespace nerve::ui
