#include "widgets/utility/curve_row.h"

#include "core/preview/curve_handles.h"
#include "core/preview/mind_values.h"
#include "core/preview/reasoner_model.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/record_edits.h"
#include "widgets/inspector/page.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"
#include "widgets/utility/curve_plot.h"
#include "widgets/utility/preview_scores.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPainter>
#include <QWheelEvent>

#include <algorithm>

namespace nerve::ui {
namespace {

using preview::CurveForm;
using preview::Shape;
using Settings = std::vector<std::pair<std::string, std::string>>;

// For a project that is const, or one that is not.
template <class AnyProject>
auto nodeAt(AnyProject& project, const Place& place) -> decltype(project.considerations.data()) {
    if (place.section == "graph") {
        auto* graph = findNamed(project.graphs, place.item);
        return graph ? graph->find(place.partId) : nullptr;
    }
    for (auto& named : project.considerations)
        if (named.id == place.item)
            return &named;
    return nullptr;
}

std::string textOf(const Node& node, const std::string& setting) {
    return std::string(trim(settingText(node.settings[setting])));
}

// Its low and high; nothing if one of them is not known.
std::optional<std::pair<double, double>> rangeOf(const Node& node, const preview::SettingValue& valueOf) {
    const auto end = [&](const char* setting, double otherwise) {
        return textOf(node, setting).empty() ? otherwise : valueOf(setting);
    };
    const std::optional<double> low = end("low", 0), high = end("high", 1);
    return low && high ? std::optional(std::pair(*low, *high)) : std::nullopt;
}

Command setCurve(const Project& project, const Place& place, const Settings& settings) {
    const bool inGraph = place.section == "graph";
    Command command =
        fieldCommand({inGraph ? Change::Kind::node : Change::Kind::declaration, place.item}, place.partId + " curve");
    command.text = QCoreApplication::translate("CurveRow", "shape the curve");
    const Node& old = *nodeAt(project, place);
    Node changed = old;
    for (const auto& [name, text] : settings)
        setOrErase(changed.settings, name, text.empty() ? Json() : name == "points" ? valueFromText(text) : Json(text));
    if (!(changed == old))
        command.replace([place](Project& p) -> Node& { return *nodeAt(p, place); }, std::move(changed));
    return command;
}

struct Preset {
    QString title;
    QString mirroredTitle; // where low is above high
    CurveForm form;
};

QIcon pictureOf(const CurveForm& form, bool isMirrored) {
    QPixmap picture(48, 48);
    picture.fill(Qt::transparent);
    QPolygonF line;
    for (const preview::CurvePoint& point : preview::outlineOf(form))
        line << QPointF(4 + 40 * (isMirrored ? 1 - point.x : point.x), 42 - 36 * point.y);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(categoryColour(Category::utility), 4.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(line);
    painter.end();
    return picture;
}

// Keeps the wheel for scrolling the inspector.
class PresetList : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

class CurveEditor : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(CurveRow)
public:
    CurveEditor(Workspace& workspace, Place place, bool editable)
        : m_workspace(workspace), m_place(std::move(place)), m_plot(new CurvePlot(editable)),
          m_presetList(new PresetList), m_atPlayhead(plainLabel({}, "warning")), m_inPreview(plainLabel({}, "muted")),
          m_refusal(plainLabel({}, "error")) {
        nameWidget(*m_presetList, "curvePresets", tr("Curve to start from"));
        nameWidget(*m_atPlayhead, "curveAtPlayhead", tr("The curve's input at the playhead"));
        nameWidget(*m_inPreview, "curveInPreview", tr("The curve's input in the preview"));
        nameWidget(*m_refusal, "curveRefusal", tr("Why the handle does not move"));
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(4);
        for (QWidget* part :
             std::initializer_list<QWidget*>{m_plot, m_presetList, m_atPlayhead, m_inPreview, m_refusal})
            column->addWidget(part);
        setFocusProxy(m_plot);
        m_refusal->hide();
        m_presetList->setVisible(editable);
        m_presetList->setMaxVisibleItems(12);
        m_presetList->setPlaceholderText(tr("Start from a preset…"));

        Document& document = workspace.document();
        connect(m_plot, &CurvePlot::edited, this, &CurveEditor::reshape);
        connect(m_plot, &CurvePlot::finished, this, [&document] { document.endMerging(); });
        connect(m_presetList, &QComboBox::activated, this, &CurveEditor::takePreset);
        connect(&document, &Document::changed, this, &CurveEditor::refresh);
        connect(&workspace, &Workspace::mindChanged, this, &CurveEditor::refresh);
        connect(&PreviewScores::of(workspace), &PreviewScores::changed, this, &CurveEditor::refresh);
        connect(&Theme::instance(), &Theme::changed, this, &CurveEditor::refresh);
        refresh();
    }

private:
    void reshape(const CurveForm& form) {
        const Node* node = nodeAt(m_workspace.project(), m_place);
        if (!node)
            return;
        const Settings changes = preview::settingsThatDiffer(m_form, form);
        for (const auto& change : changes) {
            const std::string text = textOf(*node, change.first);
            if (change.first != "points" && change.first != "shape" && !text.empty() && !parseNumber(text)) {
                m_refusal->setText(tr("This would replace the expression %1. Edit that below.").arg(toQt(text)));
                return m_refusal->show();
            }
        }
        m_refusal->hide();
        m_workspace.document().apply(setCurve(m_workspace.project(), m_place, changes));
    }

    void takePreset(int index) {
        const CurveForm& preset = m_presets[index].form;
        Command command =
            setCurve(m_workspace.project(), m_place,
                     preview::settingsOf(preset.shape == Shape::points ? preview::asPoints(m_form) : preset));
        command.mergeKey.clear();
        m_refusal->hide();
        m_workspace.document().apply(std::move(command));
    }

    // The agent as it was when it last scored the choice. An edit drops the run, and the mark must outlast a drag.
    void rememberPlayhead(const Node& node) {
        const debug::Mind* mind = m_workspace.mind();
        if (!mind && m_workspace.playhead().wasOutdated())
            return m_tracedResult.reset();
        m_mind.reset();
        m_tracedResult.reset();
        const Graph* graph =
            m_place.section == "graph" ? findNamed(m_workspace.project().graphs, m_place.item) : nullptr;
        if (!mind || !graph)
            return;
        for (const Node& choice : graph->nodes) {
            const debug::Score* score = std::count(choice.children.begin(), choice.children.end(), node.id) > 0
                                            ? preview::bestScoreOf(*mind, graph->name, choice.id)
                                            : nullptr;
            if (!score)
                continue;
            m_mind = *mind;
            m_rows = preview::rowSourceOf(textOf(choice, "each"));
            m_row = score->row;
            m_moment =
                tr("%1 at tick %2")
                    .arg(m_workspace.entityName(m_workspace.agent()), QString::number(m_workspace.playhead().tick()));
            for (const debug::Appraisal& said : score->appraisals)
                if (said.node == node.id && textOf(node, "weight").empty())
                    m_tracedResult = said.multiplier ? said.multiplier : said.base ? said.base : said.priority;
        }
    }

    // With the agent's terms if there is one, else with the project's parameters. Empty if some term is not known.
    std::optional<double> knownValue(const std::string& expression) const {
        bool known = true;
        const auto valueOf = [&](const preview::Term& term) -> std::optional<double> {
            if (const auto reading = m_mind ? preview::readingIn(*m_mind, term.text, m_rows, m_row) : std::nullopt)
                return reading->number;
            const Parameter* parameter = findNamed(m_workspace.document().resolved().parameters, term.text);
            const bool isPlain = !m_mind && parameter && (parameter->value.isNumber() || parameter->value.isBool());
            known = known && isPlain;
            return isPlain ? std::optional(parameter->value.asNumber()) : std::nullopt;
        };
        const std::optional<double> value = preview::TermFinder(m_workspace.project()).evaluate(expression, valueOf);
        return known ? value : std::nullopt;
    }

    // Adds the mark, and gives its words; nothing if the input or its range is not known.
    QString mark(const Node& node, const preview::SettingValue& valueOf, const QColor& colour) {
        const std::optional<double> input = valueOf("input");
        const auto range = rangeOf(node, valueOf);
        if (!input || !range)
            return {};
        const double x = runtime::normalise({range->first, range->second}, *input);
        const double y = preview::curveOf(node, valueOf)->heightAt(x);
        if (std::isnan(y))
            return {};
        m_marks.push_back({x, y, colour});
        return tr("%1 gives %2").arg(shortNumber(*input), shortNumber(y));
    }

    void refresh() {
        const Node* written = nodeAt(m_workspace.project(), m_place);
        const Node node = written ? preview::resolveUse(m_workspace.project(), *written) : Node();
        if (node.type != "curve")
            return;
        rememberPlayhead(node);
        const preview::SettingValue known = [&](const std::string& setting) {
            return knownValue(textOf(node, setting));
        };
        const preview::SettingValue previewed = [&](const std::string& setting) {
            const std::optional<double>* value =
                PreviewScores::of(m_workspace).settingOf(m_place.item, m_place.partId, setting);
            return value ? *value : std::nullopt;
        };
        const preview::SettingValue shown = [&](const std::string& setting) {
            const std::optional<double> value = m_mind ? std::nullopt : previewed(setting);
            return value ? value : known(setting);
        };
        m_form = *preview::curveOf(node, shown);

        m_marks.clear();
        QString atPlayhead = m_mind ? mark(node, known, colours().running) : QString();
        if (atPlayhead.isEmpty() && m_tracedResult) {
            m_marks.push_back({std::nullopt, *m_tracedResult, colours().running});
            atPlayhead = tr("it gives %1").arg(shortNumber(*m_tracedResult));
        }
        const QString inPreview = mark(node, previewed, colours().muted);
        m_atPlayhead->setText(m_moment + ": " + atPlayhead);
        m_atPlayhead->setVisible(!atPlayhead.isEmpty());
        m_inPreview->setText(tr("In the preview: %1").arg(inPreview));
        m_inPreview->setVisible(!inPreview.isEmpty());

        const auto end = [&](const char* setting, const char* otherwise) {
            const std::optional<double> value = shown(setting);
            return value                           ? shortNumber(*value)
                   : textOf(node, setting).empty() ? otherwise
                                                   : toQt(textOf(node, setting));
        };
        const auto range = rangeOf(node, shown);
        const bool isMirrored = range && range->first > range->second;
        m_plot->present(m_form, {end("low", "0"), end("high", "1"), isMirrored}, m_marks);
        listPresets(isMirrored);
        const auto same = std::find_if(m_presets.begin(), m_presets.end(), [&](const auto& preset) {
            return preset.form.shape == m_form.shape &&
                   (m_form.shape == Shape::points || preview::settingsThatDiffer(preset.form, m_form).empty());
        });
        m_presetList->setCurrentIndex(same == m_presets.end() ? -1 : static_cast<int>(same - m_presets.begin()));
    }

    void listPresets(bool isMirrored) {
        if (std::exchange(m_isMirrored, isMirrored) == isMirrored)
            return;
        m_presetList->clear();
        for (const Preset& preset : m_presets)
            m_presetList->addItem(pictureOf(preset.form, isMirrored), isMirrored ? preset.mirroredTitle : preset.title);
    }

    const std::vector<Preset> m_presets{
        {tr("Rising"), tr("Falling"), {}},
        {tr("Falling"), tr("Rising"), {Shape::linear, {.slope = -1, .yShift = 1}}},
        {tr("Rising late"), tr("Falling early"), {Shape::polynomial, {.exponent = 2}}},
        {tr("Rising early"), tr("Falling late"), {Shape::polynomial, {.exponent = 0.5}}},
        {tr("Falling late"), tr("Rising early"), {Shape::polynomial, {.slope = -1, .exponent = 2, .yShift = 1}}},
        {tr("Falling early"), tr("Rising late"), {Shape::polynomial, {.exponent = 2, .xShift = 1}}},
        {tr("Rising S"), tr("Falling S"), {Shape::logistic}},
        {tr("Falling S"), tr("Rising S"), {Shape::logistic, {.slope = -1, .yShift = 1}}},
        {tr("Bell"), tr("Bell"), {Shape::bell}},
        {tr("Valley"), tr("Valley"), {Shape::bell, {.slope = -1, .yShift = 1}}},
        {tr("Step"), tr("Step down"), {Shape::step}},
        {tr("Through points"), tr("Through points"), {Shape::points, {}, {{0, 0}, {0.35, 0.8}, {0.65, 0.35}, {1, 1}}}}};

    Workspace& m_workspace;
    Place m_place;
    CurvePlot* m_plot;
    QComboBox* m_presetList;
    QLabel* m_atPlayhead;
    QLabel* m_inPreview;
    QLabel* m_refusal;
    CurveForm m_form;
    std::optional<bool> m_isMirrored; // as the presets are listed
    std::vector<CurvePlot::Mark> m_marks;

    std::optional<debug::Mind> m_mind;
    preview::RowSource m_rows;
    int m_row = -1;
    QString m_moment;
    std::optional<double> m_tracedResult;
};

} // namespace

void addCurveRow(Page& page, const Place& place) {
    Workspace* const workspace = &page.workspace();
    const Node* node = nodeAt(page.project(), place);
    const NodeDescriptor* descriptor = node ? findDescriptor(node->type) : nullptr;
    if (!descriptor)
        return;
    if (const bool isOwn = node->type == "curve"; preview::resolveUse(page.project(), *node).type == "curve")
        page.field(Row::Kind::view, isOwn ? "curve" : "namedCurve", Page::tr("Curve"), {}, {}).makeView = [=] {
            return new CurveEditor(*workspace, place, isOwn);
        };
    const bool isScored = descriptor->role == Role::consideration || descriptor->role == Role::choice;
    if (place.section != "graph" || !(isScored || descriptor->port(Role::choice)))
        return;
    page.field(Row::Kind::link, "preview", Page::tr("Try it in the preview"), {}, {}).apply =
        [workspace](const QString&) {
            emit PreviewScores::of(*workspace).wanted();
            return QString();
        };
}

} // namespace nerve::ui
